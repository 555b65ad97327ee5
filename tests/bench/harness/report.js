// Results as Markdown.
import { figure, percentiles } from './numbers.js';

export const LATENCY_HEADS = ['Moves', 'p50 ms', 'p99 ms', 'p99.9 ms', 'Slowest ms'];

export function latencyCells(timesUs) {
  return [timesUs.length, ...percentiles(timesUs, [50, 99, 99.9, 100]).map((us) => us / 1000)];
}

export function printTable(heads, rows) {
  const line = (cells) => `| ${cells.map((cell) => (typeof cell === 'number' ? figure(cell) : cell)).join(' | ')} |`;
  console.log(`${[heads, heads.map(() => '---'), ...rows].map(line).join('\n')}\n`);
}

export const times = (ratio) => `${ratio.toFixed(2)}×`;
