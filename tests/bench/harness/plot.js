// Latency by percentile, as SVG.
import { figure, percentiles } from './numbers.js';

const [WIDTH, HEIGHT] = [760, 380];
const [LEFT, RIGHT, TOP, BOTTOM] = [84, 590, 44, 330];
const COLOURS = ['#d55e00', '#b8860b', '#009e73', '#0072b2', '#8e5ea2'];
const MARKED = [50, 90, 99, 99.9];
const STEPS = 60;

/** Each further nine takes the same width. */
const nines = (percent) => -Math.log10(1 - percent / 100);
const between = (low, high, share) => low + (high - low) * share;
const text = (x, y, anchor, words) => `<text x="${x}" y="${y}" text-anchor="${anchor}">${words}</text>`;
const rule = (path) => `<path d="${path}" stroke="#ddd"/>`;

/** `series` is a list of {name, timesUs}. */
export function latencyPlot(title, series) {
  const [first, last] = [nines(MARKED[0]), nines(MARKED.at(-1))];
  const percents = Array.from({ length: STEPS + 1 }, (_, step) => 100 - 100 / 10 ** between(first, last, step / STEPS));
  const curves = series.map(({ timesUs }) => percentiles(timesUs, percents).map((us) => Math.log10(us / 1000)));
  const [low, high] = [Math.floor(Math.min(...curves.flat())), Math.ceil(Math.max(...curves.flat()))];
  const x = (percent) => between(LEFT, RIGHT, (nines(percent) - first) / (last - first)).toFixed(1);
  const y = (power) => between(BOTTOM, TOP, (power - low) / (high - low)).toFixed(1);

  const parts = [`<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`, text(LEFT, 24, 'start', title)];
  for (const percent of MARKED) {
    parts.push(rule(`M${x(percent)} ${TOP}V${BOTTOM}`), text(x(percent), BOTTOM + 18, 'middle', `${percent}%`));
  }
  for (let power = low; power <= high; power++) {
    parts.push(rule(`M${LEFT} ${y(power)}H${RIGHT}`));
    parts.push(text(LEFT - 8, Number(y(power)) + 4, 'end', `${figure(10 ** power)} ms`));
  }
  parts.push(text((LEFT + RIGHT) / 2, HEIGHT - 12, 'middle', 'Share of moves that were at least this quick'));
  series.forEach(({ name }, index) => {
    const stroke = `fill="none" stroke="${COLOURS[index]}" stroke-width="2"`;
    const points = curves[index].map((power, step) => `${x(percents[step])},${y(power)}`);
    const keyY = TOP + 10 + 22 * index;
    parts.push(`<polyline points="${points.join(' ')}" ${stroke}/>`);
    parts.push(`<path d="M${RIGHT + 14} ${keyY}h18" ${stroke}/>`, text(RIGHT + 38, keyY + 4, 'start', name));
  });
  const frame = `viewBox="0 0 ${WIDTH} ${HEIGHT}" width="${WIDTH}" font-family="sans-serif" font-size="13" fill="#222"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${frame}>\n${parts.join('\n')}\n</svg>\n`;
}
