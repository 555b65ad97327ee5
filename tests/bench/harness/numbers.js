export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** By nearest rank, so each is one of the values. */
export function percentiles(values, percents) {
  const sorted = Float64Array.from(values).sort();
  return percents.map((percent) => sorted[Math.max(Math.ceil((percent * sorted.length) / 100) - 1, 0)]);
}

export const percentile = (values, percent) => percentiles(values, [percent])[0];

/** Three significant digits, or all of a whole number's. */
export function figure(value) {
  return value.toLocaleString('en-US', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}
