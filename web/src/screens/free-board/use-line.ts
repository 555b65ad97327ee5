// Moves played out on a board that belongs to no room. The address holds them, and the server judges them.
import { useMemo, useRef } from 'preact/hooks';
import { GAME_NAMES, GAMES } from '../../boards/games';
import { namesOf } from '../../boards/move-names';
import { fensAfter } from '../../boards/points';
import { isPassing } from '../../protocol/refusal';
import type { Fields, GameName, Rule } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { amend, plyIn } from '../../services/query';
import { address } from '../../services/router';
import { attempt } from '../../services/toast';

export function gameIn(query: URLSearchParams): { game: GameName; rule: Rule } {
  const game = GAME_NAMES.find((name) => name === query.get('game')) ?? 'xiangqi';
  const { rules } = GAMES[game];
  return { game, rule: rules.find((name) => name === query.get('rule')) ?? rules[0] };
}

/** Null asks nothing. */
function useJudged(position: Fields<'position.get'> | null) {
  return useFetched(async () => (position ? await client.request('position.get', position) : undefined), [position]);
}

export type Line = ReturnType<typeof useLine>;

export function useLine(query: URLSearchParams) {
  const { game, rule } = gameIn(query);
  const { board } = GAMES[game];
  const written = query.get('moves') ?? '';
  const moves = useMemo(() => written.match(/(?:[a-o]\d{1,2}){1,2}/g) ?? [], [written]);
  const shown = plyIn(query, moves.length, moves.length);
  const standing = moves.slice(0, shown);
  const terms = { game, rule, fen: query.get('fen') ?? undefined };
  const start = useJudged(terms.fen === undefined ? null : terms);
  const whole = useJudged({ ...terms, moves });
  const earlier = useJudged(shown < moves.length ? { ...terms, moves: standing } : null);
  const judged = (shown < moves.length ? earlier : whole).value;

  // The board need not wait for the server, which only has to say what may be played next.
  const startFen = terms.fen === undefined ? board.startFen : start.value?.fen;
  const fens = useMemo(() => (startFen ? fensAfter(board, startFen, moves) : []), [startFen, moves]);
  const named = useRef({ startFen, moves: [] as string[], notation: [] as string[] });
  if (whole.value) named.current = { startFen, moves, notation: whole.value.notation };
  const unnamed = moves.findIndex(
    (move, ply) => named.current.startFen !== startFen || named.current.moves[ply] !== move,
  );
  const known = moves.slice(0, unnamed < 0 ? moves.length : unnamed);

  const show = (ply: number) => amend({ ply: ply === moves.length ? null : ply });
  /** Plays moves that are known to be legal. The rest of the line stays only if they follow it. */
  const extend = (more: string[]) => {
    if (more.every((move, index) => move === moves[shown + index])) show(shown + more.length);
    else amend({ moves: [...standing, ...more].join(' '), ply: null });
  };
  const attemptMove = (move: string) => {
    const triedAt = address.value;
    const ask = async () => {
      await client.request('position.get', { ...terms, moves: [...standing, move] });
      if (address.value === triedAt) extend([move]);
    };
    if (judged?.legal.includes(move)) extend([move]);
    else attempt(ask());
  };

  const fen = fens[shown];
  const turn = fen === undefined ? 0 : board.read(fen).turn;
  const over = judged !== undefined && judged.reason !== 'none';
  return {
    game,
    /** The fields that name the position shown in a request. */
    position: { ...terms, moves: standing },
    fen,
    turn,
    firstMover: startFen ? board.read(startFen).turn : 0,
    names: startFen ? namesOf(game, startFen, known, named.current.notation.slice(0, known.length)) : [],
    steps: { shown, total: moves.length, onShow: show },
    outcome: over ? judged : null,
    check: judged?.check ?? false,
    error: start.error ?? (isPassing(whole.error) ? undefined : whole.error),
    extend,
    marks: {
      lastMove: standing[shown - 1],
      inCheck: judged?.check ? turn : undefined,
      forbidden: judged?.forbidden,
      line: judged?.line,
      warnings: judged?.warnings,
    },
    player: over ? undefined : { seat: turn, legal: judged?.legal ?? [], onMove: attemptMove },
  };
}
