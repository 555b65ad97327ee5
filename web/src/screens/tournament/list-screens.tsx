// The list of tournaments, and the way to a new one.
import { Link } from '../../components/link';
import { Notice } from '../../components/notice';
import { Card, Page } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import { Tabs } from '../../components/tabs';
import { TournamentRow } from '../../components/tournament-lines';
import { client } from '../../services/client';
import { useStore } from '../../services/hooks';
import { thenTo } from '../../services/onward';
import { amend } from '../../services/query';
import { paths, type ScreenProps } from '../../services/routes';
import { texts } from '../../texts/texts';
import { tournamentWords } from '../../texts/tournaments';
import { CreateForm } from './settings-form';
import { settingsWords } from './settings-texts';
import { words } from './texts';

const LISTS = ['current', 'own', 'finished'] as const;
const PAGE_SIZE = 20;

export function ListScreen({ query }: ScreenProps) {
  const { user } = useStore(client.state);
  const w = words();
  const lists = LISTS.filter((name) => name !== 'own' || user?.guest === false);
  const list = lists.find((name) => name === query.get('list')) ?? 'current';
  const load = async (from: string | undefined) => {
    const which = list === 'own' ? { user_id: user?.id } : { finished: list === 'finished' };
    const { tournaments, cursor } = await client.request('tournament.list', {
      ...which,
      limit: PAGE_SIZE,
      cursor: from,
    });
    return { items: tournaments, cursor };
  };
  const title = tournamentWords().tournaments;
  return (
    <Page
      title={title}
      width="narrow"
      actions={
        <Link to={paths.newTournament} class="button primary">
          {w.organise}
        </Link>
      }
    >
      <Tabs
        legend={title}
        options={lists}
        chosen={list}
        label={(name) => w.lists[name]}
        onChoose={(name) => amend({ list: name })}
      />
      <Card>
        <PagedList
          key={list}
          class="list"
          load={load}
          show={(tournament) => <TournamentRow key={tournament.id} tournament={tournament} />}
          emptyText={w.none}
        />
      </Card>
    </Page>
  );
}

export function NewScreen({ query }: ScreenProps) {
  if (useStore(client.state).user?.guest) {
    return (
      <Notice text={settingsWords().needsAccount}>
        <Link to={thenTo(paths.login, paths.newTournament)} class="button primary">
          {texts().logIn}
        </Link>
      </Notice>
    );
  }
  return (
    <Page title={words().organise} width="form">
      <Card>
        <CreateForm clubId={query.get('club') ?? undefined} />
      </Card>
    </Page>
  );
}
