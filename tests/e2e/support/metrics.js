import assert from 'node:assert/strict';

/** The samples of /metrics by series, without the prefix: `connections`, `refusals_total{code="muted"}`. */
export async function metricsOf(server) {
  const { status, body } = await server.get('/metrics');
  assert.equal(status, 200);
  const samples = [...body.matchAll(/^qiguan_(\S+) (\S+)$/gm)];
  return Object.fromEntries(samples.map(([, series, value]) => [series, Number(value)]));
}
