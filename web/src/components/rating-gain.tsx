export function RatingGain({ change }: { change: number }) {
  return <span class={change < 0 ? 'alarm' : 'good'}>{change < 0 ? `−${-change}` : `+${change}`}</span>;
}
