import * as css from './line-plot.module.css';

export interface PlotPoint {
  x: number;
  y: number;
}

interface Props {
  /** What the plot shows, for those who can't see it. */
  label: string;
  /** In order of `x`; at least one. */
  points: readonly PlotPoint[];
  /** The captions under its two ends. */
  ends: readonly [string, string];
  yText?: (y: number) => string;
  /** For amounts, whose scale starts at 0. */
  fromZero?: boolean;
}

function scale(values: number[]): { least: number; most: number; percent: (value: number) => number } {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return { least, most, percent: (value) => (most === least ? 50 : (100 * (value - least)) / (most - least)) };
}

/** One line, as wide as its place, with its highest and lowest value beside it. */
export function LinePlot({ label, points, ends, yText = String, fromZero }: Props) {
  const across = scale(points.map(({ x }) => x));
  const up = scale([...points.map(({ y }) => y), ...(fromZero ? [0] : [])]);
  const line = points.map(({ x, y }) => `${across.percent(x).toFixed(2)},${(100 - up.percent(y)).toFixed(2)}`);
  return (
    <div class={css.plot} role="img" aria-label={label}>
      <div class={css.values}>
        <span>{yText(up.most)}</span>
        <span>{yText(up.least)}</span>
      </div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <path class={css.rules} d="M0 0H100M0 50H100M0 100H100" />
        <polyline class={css.curve} points={[line[0], ...line].join(' ')} />
      </svg>
      <div class={css.ends}>
        <span>{ends[0]}</span>
        <span>{ends[1]}</span>
      </div>
    </div>
  );
}
