import { GAMES } from '../boards/games';
import { hasPoint } from '../boards/opening';
import { fensAfter } from '../boards/points';
import type { GameName, Rule, SeatIndex } from '../protocol/types';
import { withQuery } from '../services/query';
import { paths } from '../services/routes';
import { STUDIED_GAMES } from './study-tool';
import { words } from './texts';
import { Tool, TOOL_ICONS } from './tools';

interface Props {
  game: GameName;
  rule: Rule | undefined;
  fen: string | undefined;
  moves?: string[];
  bottom: SeatIndex;
  analyse?: boolean;
}

/** Opens a position on the free board, as a trial: the game that people play there is left as it is. */
export function TryMovesTool({ game, rule, fen, moves = [], bottom, analyse }: Props) {
  if (!STUDIED_GAMES.includes(game)) return null;
  const { board } = GAMES[game];
  // The free board knows no opening rule, and no pass.
  const start = moves.includes('pass')
    ? { fen: fensAfter(board, fen ?? board.startFen, moves).pop() }
    : { fen, moves: moves.filter(hasPoint).join(' ') };
  const fields = { game, rule, ...start, seat: bottom, analyse: analyse ? 1 : null, trial: 1 };
  return <Tool icon={TOOL_ICONS.board} label={words().tryMoves} does={withQuery(paths.board, fields)} />;
}
