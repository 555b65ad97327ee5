import { Link } from '../components/link';
import { useTimeLeft, WhatComesNext } from '../components/tournament-lines';
import { useStore } from '../services/hooks';
import { ownTournaments, type OwnTournament } from '../services/own-tournaments';
import { paths } from '../services/routes';
import { COUNTDOWN_MS } from '../texts/tournaments';
import * as css from './tournament-strip.module.css';

function Strip({ tournament, me }: OwnTournament) {
  const leftMs = useTimeLeft(tournament);
  const isNear = leftMs === null ? tournament.status === 'running' : leftMs < COUNTDOWN_MS;
  if (!isNear) return null;
  return (
    <Link to={paths.tournament(tournament.id)} class={css.strip}>
      <strong>{tournament.name}</strong> <WhatComesNext tournament={tournament} me={me} />
    </Link>
  );
}

/** Tells a player who is elsewhere on the site what comes next in their tournaments. */
export function TournamentStrips({ path }: { path: string }) {
  const shown = useStore(ownTournaments).filter(
    ({ tournament, me }) => !me.withdrawn && path !== paths.tournament(tournament.id),
  );
  return (
    <>
      {shown.map((own) => (
        <Strip key={own.tournament.id} {...own} />
      ))}
    </>
  );
}
