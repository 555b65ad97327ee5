// The usual xiangqi handicaps. Red gives them.
import { GAMES } from '../boards/games';
import { fenOf } from '../boards/points';
import { defineTexts } from '../texts/texts';

/** The points from which Red's pieces are taken. */
const TAKEN = {
  horse: 'b0',
  horses: 'b0 h0',
  chariot: 'a0',
  chariotAndHorse: 'a0 b0',
  nine: 'c0 d0 f0 g0 a3 c3 e3 g3 i3',
};
export type Handicap = keyof typeof TAKEN;
export const HANDICAPS = Object.keys(TAKEN) as Handicap[];

export const handicapNames = defineTexts(
  {
    horse: 'Red gives a horse',
    horses: 'Red gives both horses',
    chariot: 'Red gives a chariot',
    chariotAndHorse: 'Red gives a chariot and a horse',
    nine: 'Red gives nine pieces',
  },
  { horse: '红让单马', horses: '红让双马', chariot: '红让单车', chariotAndHorse: '红让车马', nine: '红让九子' },
);

export function handicapFen(handicap: Handicap): string {
  const { board } = GAMES.xiangqi;
  const kept = [...board.read(board.startFen).pieces].filter(([point]) => !TAKEN[handicap].includes(point));
  return fenOf(board, new Map(kept.map(([point, { letter }]) => [point, letter])), 0);
}

/** Leaves out the move counters, which the server adds. */
const placementAndTurn = (fen: string) => fen.split(' ', 2).join(' ');

export function handicapIn(fen: string | undefined): Handicap | undefined {
  if (fen === undefined) return undefined;
  return HANDICAPS.find((handicap) => placementAndTurn(handicapFen(handicap)) === placementAndTurn(fen));
}
