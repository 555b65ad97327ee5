// What an SGF record draws on the board. No DOM.
import type { Tag } from '../../protocol/types';

const SHAPES: Record<string, string> = { TR: '△', SQ: '□', CR: '○', MA: '×' };
const FIRST = 'a'.charCodeAt(0);
const SIZE = 15;

/** Each point of "hh", or of the rectangle "aa:cc". SGF counts rows from the top. */
function pointsOf(value: string): string[] {
  if (!/^[a-o]{2}(:[a-o]{2})?$/.test(value)) return [];
  const corner = value.slice(-2);
  const points: string[] = [];
  for (let file = value.charCodeAt(0); file <= corner.charCodeAt(0); file++) {
    for (let row = value.charCodeAt(1); row <= corner.charCodeAt(1); row++) {
      points.push(`${String.fromCharCode(file)}${SIZE - (row - FIRST)}`);
    }
  }
  return points;
}

/** The text to write on each point. */
export function labelsOf(marks: Tag[] = []): Record<string, string> {
  const labels: Record<string, string> = {};
  for (const { name, value } of marks) {
    const [where, text] = name === 'LB' ? [value.slice(0, 2), value.slice(3)] : [value, SHAPES[name]];
    if (text) for (const point of pointsOf(where)) labels[point] = text;
  }
  return labels;
}
