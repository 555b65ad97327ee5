// A tournament in a line or two, for the lobby, profiles and rooms.
import type { ListedTournament } from '../protocol/types';
import { useNow, useStore } from '../services/hooks';
import { ownTournament, ownTournaments, type OwnTournament, type TimedTournament } from '../services/own-tournaments';
import { paths } from '../services/routes';
import { dateText } from '../texts/phrases';
import { texts } from '../texts/texts';
import { nextText, phaseText, tournamentWords } from '../texts/tournaments';
import { Icon, ICONS } from './icon';
import { Link } from './link';

export function useTimeLeft({ due }: TimedTournament): number | null {
  const now = useNow(due !== null);
  return due === null ? null : due - now;
}

export function useOwnTournament(id: string | undefined): OwnTournament | undefined {
  useStore(ownTournaments);
  return ownTournament(id);
}

export function WhatComesNext({ tournament, me }: OwnTournament) {
  return <bdi>{nextText(tournament, me, useTimeLeft(tournament))}</bdi>;
}

/** A row of a `list`. */
export function TournamentRow({ tournament }: { tournament: ListedTournament }) {
  const { id, name, game, system, players, place, cancelled, ended_at: endedAt } = tournament;
  const own = useOwnTournament(id);
  const w = tournamentWords();
  const phase = endedAt === null || cancelled ? phaseText(tournament, null) : dateText(endedAt);
  return (
    <li>
      <Link to={paths.tournament(id)}>
        <Icon path={ICONS.trophy} />
        <p class="summary">
          <strong>{name}</strong>
          <span class="hint">{[texts().games[game], w.systems[system], w.playerCount(players)].join(' · ')}</span>
          <span class="hint">{own && endedAt === null ? <WhatComesNext {...own} /> : phase}</span>
        </p>
        {place !== undefined && <strong class={place <= 3 ? 'alarm' : ''}>{w.place(place)}</strong>}
      </Link>
    </li>
  );
}
