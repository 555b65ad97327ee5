// Under an opening rule of gomoku, some moves are words: swap, stay, extend, declare:3, offer:h9 and pass.
import { defineTexts, lookUp } from '../texts/texts';

const OFFER = 'offer:';
const DECLARE = 'declare:';

const words = defineTexts(
  {
    named: { swap: 'Swap colours', stay: 'Keep colours', extend: 'Add two stones', pass: 'Pass' },
    offer: (point: string) => `Offer ${point}`,
    declare: (count: number) => (count === 1 ? '1 fifth stone' : `${count} fifth stones`),
  },
  {
    named: { swap: '交换', stay: '不交换', extend: '再下两子', pass: '弃着' },
    offer: (point) => `打点 ${point}`,
    declare: (count) => `五手 ${count} 打`,
  },
);

export function hasPoint(move: string): boolean {
  return /^[a-z]\d/.test(move);
}

/** Whether it leaves the board, and the colour to play, as they are. */
export function isDecision(move: string): boolean {
  return !hasPoint(move) && move !== 'pass';
}

export function offerOf(point: string): string {
  return OFFER + point;
}

export function pointOffered(move: string): string | undefined {
  return move.startsWith(OFFER) ? move.slice(OFFER.length) : undefined;
}

export function countDeclared(move: string): number | undefined {
  return move.startsWith(DECLARE) ? Number(move.slice(DECLARE.length)) : undefined;
}

/** What these moves leave marked: the last piece to move, and the fifth stones that wait for a choice. */
export function marksAfter(moves: readonly string[]): { lastMove: string | undefined; offered: string[] } {
  const last = moves.map(hasPoint).lastIndexOf(true);
  return { lastMove: moves[last], offered: moves.slice(last + 1).flatMap((move) => pointOffered(move) ?? []) };
}

/** Any other move keeps its name. */
export function wordedMove(name: string): string {
  const w = words();
  const [point, count] = [pointOffered(name), countDeclared(name)];
  if (point !== undefined) return w.offer(point);
  return count === undefined ? (lookUp(w.named, name) ?? name) : w.declare(count);
}
