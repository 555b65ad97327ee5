import { Link } from '../../components/link';
import { Awaited, Notice } from '../../components/notice';
import { Card, Page } from '../../components/page';
import { Tabs } from '../../components/tabs';
import { client } from '../../services/client';
import { useEvent, useFetched, useStore } from '../../services/hooks';
import { thenTo } from '../../services/onward';
import { amend } from '../../services/query';
import { address, redirect } from '../../services/router';
import { paths, type ScreenProps } from '../../services/routes';
import { errorText } from '../../texts/phrases';
import { act, type ClubProps, manages } from './actions';
import { AddPupils } from './add-pupils';
import { LoginCards, useCards } from './login-cards';
import { Members } from './members';
import { Play } from './play';
import { Pupils } from './pupils';
import { Ranking } from './ranking';
import { Settings } from './settings';
import { words } from './texts';
import * as css from './clubs.module.css';

const PARTS = { play: Play, ranking: Ranking, members: Members, pupils: Pupils, settings: Settings };
type PartName = keyof typeof PARTS;

function Entrance({ club, reload, inviteKey }: ClubProps & { inviteKey: string | null }) {
  const { user } = useStore(client.state);
  const w = words();
  const at = { club_id: club.id };
  // The key leaves the address even if it was refused, and then one may still apply.
  const entered = () => {
    redirect(paths.club(club.id));
    reload();
  };
  const join = () => act(client.request('club.join', { ...at, key: inviteKey ?? undefined }), entered);
  return (
    <Card>
      <p>{w.memberCount(club.members)}</p>
      {user?.guest ? (
        <Link to={thenTo(paths.login, address.value)} class="button primary large">
          {w.logInFirst}
        </Link>
      ) : club.applied && inviteKey === null ? (
        <>
          <p role="status">{w.waiting}</p>
          <button onClick={() => act(client.request('club.leave', at), reload)}>{w.withdraw}</button>
        </>
      ) : (
        <button class="primary large" onClick={join}>
          {inviteKey === null ? w.apply : w.join}
        </button>
      )}
    </Card>
  );
}

function Inside({ club, reload, query }: ClubProps & { query: URLSearchParams }) {
  const names = (Object.keys(PARTS) as PartName[]).slice(0, manages(club) ? undefined : 3);
  const name =
    names.find((each) => each === query.get('tab')) ?? (club.members === 1 && manages(club) ? 'pupils' : 'play');
  const Part = PARTS[name];
  const w = words();
  return (
    <>
      {club.notice && (
        <Card title={w.notice}>
          <p class={css.notice}>{club.notice}</p>
        </Card>
      )}
      <div class={css.tabs}>
        <Tabs
          legend={club.name}
          options={names}
          chosen={name}
          label={(each) => w.tabs[each] + (each === 'members' && club.applications ? ` +${club.applications}` : '')}
          onChoose={(tab) => amend({ tab })}
        />
      </div>
      <Part club={club} reload={reload} />
    </>
  );
}

export function ClubScreen({ id, query }: ScreenProps) {
  const { value, error, reload } = useFetched(() => client.request('club.get', { club_id: id }), [id]);
  const cards = useCards(id);
  useEvent('club.changed', reload);
  if (error !== undefined) return <Notice text={errorText(error, words().errors)} />;
  if (!value) return <Awaited error={error} />;
  const props = { club: value.club, reload };
  const { club } = props;
  if (cards) return <LoginCards club={club} {...cards} />;
  if (query.has('add') && manages(club)) return <AddPupils {...props} />;
  return (
    <Page title={club.name} width="narrow">
      {club.role ? <Inside {...props} query={query} /> : <Entrance {...props} inviteKey={query.get('key')} />}
      {/* Only an admin is told the notice of a club that is not theirs. */}
      {!club.role && club.notice !== undefined && <Settings {...props} />}
    </Page>
  );
}
