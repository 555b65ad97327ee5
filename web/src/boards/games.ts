import type { GameName, Opening, RecordFormat, Rule } from '../protocol/types';
import type { Board } from './board';
import { gomoku } from './gomoku';
import { jieqi } from './jieqi';
import { fensAfter } from './points';
import { xiangqi } from './xiangqi';

/** The first rule and the first format are the defaults. */
interface Game {
  board: Board;
  /** A position that pictures the game in the lobby. */
  coverFen: string;
  rules: [Rule, ...Rule[]];
  formats: [RecordFormat, ...RecordFormat[]];
  /** A game of chance has no review, and no undo between people. */
  chance?: boolean;
}

export const GAMES: Record<GameName, Game> = {
  xiangqi: {
    board: xiangqi,
    coverFen: '4k4/9/9/2p1c1n2/5r3/2N6/1R2P1C2/9/9/4K4 w',
    rules: ['wxf-refuse', 'wxf'],
    formats: ['pgn', 'pgn-wxf', 'pgn-iccs', 'pgn-gbk', 'dhtmlxq'],
  },
  gomoku: {
    board: gomoku,
    coverFen: '15/15/5o9/6x1o6/4oxxxo6/5xoox6/4x1oxo6/6xo1x5/5o9/15/15/15/15/15/15 x',
    rules: ['freestyle', 'standard', 'renju'],
    formats: ['sgf'],
  },
  jieqi: {
    board: jieqi,
    coverFen: '4k4/9/1x5x1/2x1x1x2/5a3/2B6/2X1X1X2/1X5X1/9/4K4 w',
    rules: ['wxf-refuse', 'wxf'],
    formats: ['pgn', 'pgn-gbk'],
    chance: true,
  },
};

/** The opening rules that go with each rule. */
export const OPENINGS: Partial<Record<Rule, Opening[]>> = { standard: ['swap2'], renju: ['soosyrv8', 'taraguchi10'] };

export const GAME_NAMES = Object.keys(GAMES) as GameName[];

/** Only the pieces and the side to move: a FEN's other fields are not drawn. */
export function fenAfter(game: GameName, fen: string, recordedMove: string): string {
  return fensAfter(GAMES[game].board, fen, [recordedMove]).pop() ?? fen;
}
