// What a page knows of a tournament that it follows.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { BoardResult, LiveBoard, Tournament, TournamentRound } from '../../protocol/types';
import { isPassing } from '../../protocol/refusal';
import { client } from '../../services/client';
import { allPages } from '../../services/downloads';
import { useEvent, useFetched, useStore, useVisible, type Fetched } from '../../services/hooks';
import { timed, type TimedTournament } from '../../services/own-tournaments';

const RETRY_MS = 2_000;
const STANDINGS_PAGE = 200;

/** A board's view, with the moment at which its clocks held. */
export type BoardState = LiveBoard & { at: number };

export interface Hall {
  tournament: TimedTournament;
  /** Of the latest round, by board. */
  results: BoardResult[];
  /** By board number. */
  views: ReadonlyMap<number, BoardState>;
  /** Chooses the boards that the server sends. */
  showBoards: (numbers: number[]) => void;
}

type Held = Omit<Hall, 'showBoards'>;

function withTournament(held: Held | undefined, tournament: Tournament, results: BoardResult[]): Held {
  if (held && held.tournament.version > tournament.version) return held;
  return { tournament: timed(tournament), results, views: held?.views ?? new Map() };
}

function withViews(held: Held, boards: LiveBoard[]): Held {
  const views = new Map(held.views);
  for (const view of boards) {
    const old = views.get(view.board);
    if (!old || (view.round - old.round || view.version - old.version) >= 0)
      views.set(view.board, { ...view, at: Date.now() });
  }
  return { ...held, views };
}

/** Follows anew after a reconnect, after the device has slept, and on a sign that an event was lost. */
export function useHall(id: string): { hall?: Hall; error?: unknown } {
  const { link, user } = useStore(client.state);
  const visible = useVisible();
  const [held, setHeld] = useState<Held | undefined>(undefined);
  const [error, setError] = useState<unknown>(undefined);
  const [boards, showBoards] = useState<number[]>([]);
  const [tries, setTries] = useState(0);
  const isBehind = held !== undefined && [...held.views.values()].some(({ round }) => round > held.tournament.round);
  const wanted = visible ? boards : [];

  useEffect(() => {
    if (link !== 'online') return undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    client.request('tournament.follow', { tournament_id: id, boards: wanted }).then(
      (reply) => setHeld((before) => withViews(withTournament(before, reply.tournament, reply.results), reply.boards)),
      (refusal: unknown) => {
        if (isPassing(refusal)) timer = setTimeout(() => setTries(tries + 1), RETRY_MS);
        else setError(refusal);
      },
    );
    return () => clearTimeout(timer);
  }, [id, link, user?.id, visible, wanted.join(), isBehind, tries]);
  useEffect(() => client.stayAlert(() => !document.hidden), []);
  // If this fails, the following has ended with the connection.
  useEffect(() => () => void client.request('tournament.unfollow', { tournament_id: id }).catch(() => undefined), [id]);

  useEvent('tournament.changed', (event) => {
    if (event.tournament_id === id) setHeld((before) => withTournament(before, event.tournament, event.results));
  });
  useEvent('tournament.board', (event) => {
    if (event.tournament_id === id) setHeld((before) => before && withViews(before, [event]));
  });
  return { hall: held && { ...held, showBoards }, error };
}

/**
 * Fetches again when the tournament changes, and shows the old value meanwhile. A large one changes all the time
 * before many readers, so it is read less often.
 */
export function useCurrent<T>(
  { id, version, players }: Tournament,
  load: () => Promise<T>,
  keys: unknown[] = [],
): Fetched<T> {
  const asked = useRef({ version, at: Date.now() });
  const fetched = useFetched(() => {
    asked.current = { version, at: Date.now() };
    return load();
  }, [id, ...keys]);
  const failed = isPassing(fetched.error);
  useEffect(() => {
    if (version === asked.current.version && !failed) return undefined;
    const gapMs = failed ? RETRY_MS : 500 + 20 * players;
    const timer = setTimeout(fetched.reload, asked.current.at + gapMs - Date.now());
    return () => clearTimeout(timer);
  }, [version, fetched.error]);
  return fetched;
}

export async function fetchRound(id: string, number: number): Promise<TournamentRound> {
  return (await client.request('tournament.round', { tournament_id: id, round: number })).round;
}

export function useStandings(tournament: Tournament, crosstable: boolean) {
  const load = async () => {
    const pages = await allPages((cursor) =>
      client.request('tournament.standings', {
        tournament_id: tournament.id,
        crosstable,
        limit: STANDINGS_PAGE,
        cursor,
      }),
    );
    return { rows: pages.flatMap(({ standings }) => standings), teams: pages[0].teams };
  };
  return useCurrent(tournament, load, [crosstable]);
}

export function useEntries(tournament: Tournament) {
  return useCurrent(
    tournament,
    async () => (await client.request('tournament.players', { tournament_id: tournament.id })).players,
  );
}

export function isArbiter({ arbiters }: Tournament): boolean {
  return arbiters.some(({ id }) => id === client.state.value.user?.id);
}

/** Whether an arbiter can still add players. */
export function takesPlayers({ status, system }: Tournament): boolean {
  return status === 'open' || (status === 'running' && system !== 'round_robin');
}
