// Setting up a position by hand. It judges nothing. No DOM.
import type { Board } from '../../boards/board';

/** The letter on each point. */
export type Setup = ReadonlyMap<string, string>;

export function setupOf(board: Board, fen: string): Setup {
  return new Map([...board.read(fen).pieces].map(([point, { letter }]) => [point, letter]));
}

/** The generals alone, as no position can do without them. */
export function bareSetup(board: Board): Setup {
  return new Map([...setupOf(board, board.startFen)].filter(([, letter]) => isGeneral(letter)));
}

function isGeneral(letter: string): boolean {
  return letter.toLowerCase() === 'k';
}

/** Null, or the piece that is there already, clears the point. A general leaves where he stood. */
export function withPiece(setup: Setup, point: string, letter: string | null): Setup {
  const next = new Map([...setup].filter(([at, each]) => at !== point && !(each === letter && isGeneral(each))));
  return letter === null || setup.get(point) === letter ? next : next.set(point, letter);
}

/** `to` is null for off the board. */
export function withMoved(setup: Setup, from: string, to: string | null): Setup {
  const letter = setup.get(from);
  const next = new Map(setup);
  next.delete(from);
  return letter === undefined || to === null ? next : next.set(to, letter);
}

/** A plain FEN, possible or not, in the letters that a board reads. Null for other spellings, which the server knows. */
export function fenIn(board: Board, letters: string, typed: string): string | null {
  const text = typed.normalize('NFKC').replace(/[hHeE]/g, (old) => ({ h: 'n', H: 'N', e: 'b' })[old] ?? 'B');
  const [, rows = '', side = ''] = /((?:\w+\/){9,}\w+)(?:\s+(\w)\b|\s*$)/.exec(text) ?? [];
  const points = rows.split('/').map((row) => row.replace(/\d{1,2}/g, (count) => '.'.repeat(Number(count))));
  const fullRow = new RegExp(`^[.${letters}]{${board.columns}}$`);
  if (points.length !== board.rows || !points.every((row) => fullRow.test(row))) return null;
  return `${rows} ${board.turnLetters.charAt(side.toLowerCase() === board.turnLetters.charAt(1) ? 1 : 0)}`;
}
