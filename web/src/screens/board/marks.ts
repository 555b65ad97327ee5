// What is drawn on a position. A record keeps it as SGF properties, in either game. No DOM.
import type { Board } from '../../boards/board';
import { endsOf } from '../../boards/points';
import type { Tag } from '../../protocol/types';

const SIGNS: Record<string, string> = { TR: '△', SQ: '□', MA: '×' };
const FIRST = 'a'.charCodeAt(0);

const topRank = ({ rows, lowestRank }: Board) => lowestRank + rows - 1;

/** Each point of "hh", or of the rectangle "aa:cc". SGF counts rows from the top. */
function pointsOf(board: Board, value: string): string[] {
  if (!/^[a-z]{2}(:[a-z]{2})?$/.test(value)) return [];
  const [lastFile, lastRow] = [value.charCodeAt(value.length - 2), value.charCodeAt(value.length - 1)];
  if (lastFile - FIRST >= board.columns || lastRow - FIRST >= board.rows) return [];
  const points: string[] = [];
  for (let file = value.charCodeAt(0); file <= lastFile; file++) {
    for (let row = value.charCodeAt(1); row <= lastRow; row++) {
      points.push(`${String.fromCharCode(file)}${topRank(board) - (row - FIRST)}`);
    }
  }
  return points;
}

/** The text to write on each point. */
export function labelsOf(board: Board, marks: Tag[] = []): Record<string, string> {
  const labels: Record<string, string> = {};
  for (const { name, value } of marks) {
    const [where, text] = name === 'LB' ? [value.slice(0, 2), value.slice(3)] : [value, SIGNS[name]];
    if (text) for (const point of pointsOf(board, where)) labels[point] = text;
  }
  return labels;
}

/** A circle is one point, and an arrow two. */
export function shapesOf(board: Board, marks: Tag[] = []): string[] {
  return marks.flatMap(({ name, value }) => {
    if (name === 'CR') return pointsOf(board, value);
    const [from, to] = name === 'AR' ? value.split(':').flatMap((end) => pointsOf(board, end)) : [];
    return from && to && from !== to ? from + to : [];
  });
}

function markOf(board: Board, shape: string): Tag {
  const { from, to } = endsOf(shape);
  const letters = (point: string) =>
    point.charAt(0) + String.fromCharCode(FIRST + topRank(board) - Number(point.slice(1)));
  return from === null ? { name: 'CR', value: letters(to) } : { name: 'AR', value: `${letters(from)}:${letters(to)}` };
}

/** Draws the shape, or removes it if it is there. */
export function withShapeToggled(board: Board, marks: Tag[], shape: string): Tag[] {
  const drawn = shapesOf(board, marks);
  const shapes = drawn.includes(shape) ? drawn.filter((other) => other !== shape) : [...drawn, shape];
  return [...marks.filter(({ name }) => name !== 'CR' && name !== 'AR'), ...shapes.map((each) => markOf(board, each))];
}
