import { useState } from 'preact/hooks';
import { Avatar } from '../../components/avatar';
import { Dialog } from '../../components/dialog';
import { Select } from '../../components/field';
import { Form } from '../../components/form';
import { Link } from '../../components/link';
import type { Tournament, TournamentEntry } from '../../protocol/types';
import { client } from '../../services/client';
import { paths } from '../../services/routes';
import { nameOf } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { arbiterWords } from './arbiter-texts';
import { Pending } from './parts';
import { PlayerDialog } from './player-dialog';
import { words } from './texts';
import { isArbiter, useEntries } from './use-hall';

const boardOf = ({ lineup }: TournamentEntry) => lineup ?? Number.MAX_SAFE_INTEGER;

interface LineUpProps {
  tournament: Tournament;
  team: string;
  members: TournamentEntry[];
  onClose: () => void;
}

function LineUpDialog({ tournament, team, members, onClose }: LineUpProps) {
  const [order, setOrder] = useState(members.filter(({ withdrawn }) => !withdrawn).map(({ user }) => user));
  const playing = order.slice(0, tournament.team_size);
  const w = words();
  const save = () =>
    client
      .request('tournament.lineup', { tournament_id: tournament.id, team, user_ids: playing.map(({ id }) => id) })
      .then(onClose);
  return (
    <Dialog title={w.lineUpOf(team)} onClose={onClose}>
      <Form action={texts().save} submit={save}>
        {playing.map((user, index) => (
          <Select
            key={index}
            legend={w.boardOf(index + 1)}
            options={order}
            chosen={user}
            label={nameOf}
            onChoose={(chosen) =>
              setOrder(order.map((each) => (each === user ? chosen : each === chosen ? user : each)))
            }
          />
        ))}
      </Form>
    </Dialog>
  );
}

function EntryRow({
  tournament,
  entry,
  onOpen,
}: {
  tournament: Tournament;
  entry: TournamentEntry;
  onOpen?: () => void;
}) {
  const { user, seed, rating, team, lineup, withdrawn } = entry;
  const w = words();
  const role = tournament.system !== 'team_league' ? team : lineup === null ? w.reserve : w.boardOf(lineup);
  const notes = [
    `${w.seed} ${seed}`,
    role,
    entry.captain && w.captain,
    entry.next_bye !== null && w.nextBye,
    withdrawn && arbiterWords().withdrawnBy[withdrawn],
  ];
  const face = (
    <>
      <Avatar user={user} />
      <span class="summary">
        <strong>{nameOf(user)}</strong>
        <span class="hint">{notes.filter(Boolean).join(' · ')}</span>
      </span>
      <span class="hint">{rating}</span>
    </>
  );
  return (
    <li>
      {onOpen ? (
        <button class="line" onClick={onOpen}>
          {face}
        </button>
      ) : (
        <Link to={paths.user(user.id)}>{face}</Link>
      )}
    </li>
  );
}

/** The entries by seed, or in a league by team and board. */
export function Players({ tournament }: { tournament: Tournament }) {
  const { value: entries, error } = useEntries(tournament);
  const [opened, open] = useState<{ userId?: string; team?: string }>({});
  const w = words();
  if (!entries) return <Pending error={error} />;
  if (entries.length === 0) return <p class="empty">{w.noPlayers}</p>;

  const unfinished = tournament.status !== 'finished';
  const manages = unfinished && isArbiter(tournament);
  const close = () => open({});
  const list = (some: TournamentEntry[]) => (
    <ul class="list">
      {some.map((entry) => (
        <EntryRow
          key={entry.user.id}
          tournament={tournament}
          entry={entry}
          onOpen={manages ? () => open({ userId: entry.user.id }) : undefined}
        />
      ))}
    </ul>
  );
  const teamPart = (team: string) => {
    const members = entries.filter((entry) => entry.team === team).sort((one, other) => boardOf(one) - boardOf(other));
    const isCaptain = members.some(({ captain, user }) => captain && user.id === client.state.value.user?.id);
    return (
      <section key={team} aria-label={team}>
        <div class="heading">
          <h3>{team}</h3>
          {(manages || (unfinished && isCaptain)) && <button onClick={() => open({ team })}>{w.lineUp}</button>}
        </div>
        {list(members)}
        {opened.team === team && <LineUpDialog tournament={tournament} team={team} members={members} onClose={close} />}
      </section>
    );
  };
  const chosen = entries.find(({ user }) => user.id === opened.userId);
  return (
    <>
      {tournament.system === 'team_league'
        ? [...new Set(entries.map(({ team }) => team ?? ''))].map(teamPart)
        : list(entries)}
      {chosen && <PlayerDialog tournament={tournament} entry={chosen} onClose={close} />}
    </>
  );
}
