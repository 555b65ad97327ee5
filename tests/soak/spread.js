/** A row for console.table. */
export function spread(values) {
  const sorted = [...values].sort((a, b) => a - b);
  const at = (share) => Math.round(sorted[Math.ceil(share * sorted.length) - 1]);
  return { count: sorted.length, least: Math.round(sorted[0]), median: at(0.5), '90%': at(0.9), most: at(1) };
}
