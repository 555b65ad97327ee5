// A visitor's way in, and then what comes next for them.
import { useState } from 'preact/hooks';
import { Confirm } from '../../components/dialog';
import { Field } from '../../components/field';
import { Form } from '../../components/form';
import { Link } from '../../components/link';
import { Card } from '../../components/page';
import { useOwnTournament, WhatComesNext } from '../../components/tournament-lines';
import type { OwnEntry, Tournament } from '../../protocol/types';
import { client } from '../../services/client';
import { useStore } from '../../services/hooks';
import { thenTo } from '../../services/onward';
import { noteEntry, type TimedTournament } from '../../services/own-tournaments';
import { paths } from '../../services/routes';
import { attempt } from '../../services/toast';
import { words } from './texts';
import { isArbiter, useCurrent, useEntries } from './use-hall';

function takesEntries({ status, system, late_entry: late, round, rounds }: Tournament): boolean {
  return status === 'open' || (status === 'running' && system === 'swiss' && late && round < rounds);
}

function TeamField({
  tournament,
  team,
  onTeam,
}: {
  tournament: Tournament;
  team: string;
  onTeam: (team: string) => void;
}) {
  const { value: entries = [] } = useEntries(tournament);
  return (
    <>
      <Field label={words().team} value={team} onValue={onTeam} list="teams" maxLength={20} required />
      <datalist id="teams">
        {[...new Set(entries.map((entry) => entry.team ?? ''))].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

function EntryForm({ tournament }: { tournament: Tournament }) {
  const [team, setTeam] = useState('');
  const enter = () => client.request('tournament.join', { tournament_id: tournament.id, team: team || undefined });
  return (
    <Form action={words().enter} submit={enter}>
      {tournament.system === 'team_league' && <TeamField tournament={tournament} team={team} onTeam={setTeam} />}
    </Form>
  );
}

function OwnCard({ tournament, me }: { tournament: TimedTournament; me: OwnEntry }) {
  const { table } = useStore(client.state);
  const [leaving, setLeaving] = useState(false);
  const w = words();
  const named = { tournament_id: tournament.id };
  const hasMoreRounds =
    tournament.status === 'open' || (tournament.status === 'running' && tournament.round < tournament.rounds);
  const atBoard = me.board?.result === '*' && table?.room.tournament?.id === tournament.id;
  return (
    <Card>
      <div class="row">
        <p class="summary">
          {tournament.status === 'open' ? w.entered : <WhatComesNext tournament={tournament} me={me} />}
        </p>
        {hasMoreRounds && !me.withdrawn && (
          <button class="quiet" onClick={() => setLeaving(true)}>
            {w.withdraw}
          </button>
        )}
        {hasMoreRounds && me.withdrawn === 'self' && (
          <button onClick={() => attempt(client.request('tournament.join', named))}>{w.comeBack}</button>
        )}
      </div>
      {atBoard && (
        <Link to={paths.room(table.room.id)} class="button primary">
          {w.toBoard}
        </Link>
      )}
      {leaving && (
        <Confirm
          title={w.confirmWithdraw}
          action={w.withdraw}
          onConfirm={() => attempt(client.request('tournament.withdraw', named))}
          onClose={() => setLeaving(false)}
        >
          <p>{w.withdrawHint}</p>
        </Confirm>
      )}
    </Card>
  );
}

export function EntryCard({ tournament }: { tournament: TimedTournament }) {
  const { id } = tournament;
  const { user } = useStore(client.state);
  const own = useOwnTournament(id);
  // A player's place also changes with the results of others. The rest of the audience asks only once.
  useCurrent({ ...tournament, version: own ? tournament.version : 0 }, async () => {
    if (user?.guest === false) noteEntry(await client.request('tournament.get', { tournament_id: id }));
  });
  if (own) return <OwnCard tournament={tournament} me={own.me} />;
  if (!takesEntries(tournament) || isArbiter(tournament)) return null;
  if (user?.guest === false) return <EntryForm tournament={tournament} />;
  return (
    <Link
      to={thenTo(paths.login, paths.tournament(id))}
      class={tournament.status === 'open' ? 'button primary large' : 'button'}
    >
      {words().logInToEnter}
    </Link>
  );
}
