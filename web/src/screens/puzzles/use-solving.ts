// One sitting at a puzzle. The server judges every move; the address keeps the right ones, for a reload.
import { useEffect, useState } from 'preact/hooks';
import type { Puzzle, Reply } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { amend } from '../../services/query';
import { address } from '../../services/router';
import { sound } from '../../services/sounds';
import { attempt } from '../../services/toast';

/** So that the eye can follow. */
const REPLY_MS = 450;
const REFUTATION_MS = 700;

/** The move that was played last, until it is answered or taken back. */
interface Trial {
  move: string;
  judged?: Reply<'puzzle.try'>;
}

export type Solving = ReturnType<typeof useSolving>;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export function useSolving({ id: puzzle_id, game, rule, fen }: Puzzle, query: URLSearchParams) {
  const [right, setRight] = useState<string[]>(query.get('moves')?.match(/(?:[a-o]\d{1,2}){1,2}/g) ?? []);
  const [trial, setTrial] = useState<Trial | null>(null);
  const [refuted, setRefuted] = useState(0);
  const [hint, setHint] = useState<Reply<'puzzle.hint'> & { step: number; ply: number }>();
  const [rated, setRated] = useState<{ rating: number; change: number }>();

  const refutation = trial?.judged?.refutation ?? [];
  const moves = trial ? [...right, trial.move, ...refutation.slice(0, refuted)] : right;
  const whole = trial ? [...right, trial.move, ...refutation] : right;
  const position = useFetched(() => client.request('position.get', { game, rule, fen, moves: whole }), [whole]);

  useEffect(() => {
    if (refuted >= refutation.length) return undefined;
    const timer = setTimeout(() => setRefuted(refuted + 1), REFUTATION_MS);
    return () => clearTimeout(timer);
  }, [trial, refuted]);

  const noteRating = ({ rating, rating_change: change = 0 }: { rating?: number; rating_change?: number }) => {
    if (rating !== undefined) setRated({ rating, change });
  };
  const standAt = (line: string[]) => {
    setRight(line);
    setTrial(null);
    setRefuted(0);
    if (address.value.includes(`/${puzzle_id}`)) amend({ moves: line.join(' ') });
  };

  const judge = async (move: string) => {
    const line = [...right, move];
    if (position.value?.legal.includes(move) !== true)
      await client.request('position.get', { game, rule, fen, moves: line });
    setTrial({ move });
    try {
      const [judged] = await Promise.all([client.request('puzzle.try', { puzzle_id, moves: line }), pause(REPLY_MS)]);
      noteRating(judged);
      if (judged.verdict === 'solved') sound('start');
      if (judged.reply === undefined) setTrial({ move, judged });
      else standAt([...line, judged.reply]);
    } catch (error) {
      setTrial(null);
      throw error;
    }
  };

  const shownHint = !trial && hint?.ply === right.length ? hint : undefined;
  const askHint = async () => {
    // Once the idea is known, later moves need only the place.
    const step = shownHint ? shownHint.step + 1 : hint ? 2 : 1;
    const reply = await client.request('puzzle.hint', { puzzle_id, moves: right, step });
    noteRating(reply);
    setHint({ ...reply, step, ply: right.length });
  };

  return {
    /** Those on the board, and those that will be once a refutation is played out. */
    moves,
    whole,
    movesMade: right.length / 2,
    /** After `whole`. */
    position: position.value,
    waiting: trial !== null && trial.judged === undefined,
    judged: trial?.judged,
    hint: shownHint,
    rated,
    play: (move: string) => attempt(judge(move)),
    askHint: () => attempt(askHint()),
    takeBack: () => standAt(right),
    restart: () => standAt([]),
  };
}
