import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { assertBetween, assertHas } from './support/expect.js';
import { metricsOf } from './support/metrics.js';
import { until } from './support/processes.js';
import { withServer } from './support/suite.js';
import { guests, startBattle } from './support/table.js';

describe('/metrics', { concurrency: 4 }, () => {
  const alone = (name, body) => it(name, () => withServer({}, body));

  alone('it is in the text format, names nobody, and has the metrics of its manual', async (server) => {
    const table = await startBattle(server);
    const { headers, body } = await server.get('/metrics');
    assert.match(headers['content-type'], /^text\/plain; version=0\.0\.4/);
    const sample = /^qiguan_[a-z_]+(\{[a-z]+="([A-Za-z_]+|[\d.]+|\+Inf)"\})? \d[\d.e+-]*$/;
    for (const line of body.split('\n').slice(0, -1)) {
      if (!/^# (HELP \w+ \w.*|TYPE \w+ (counter|gauge|histogram))$/.test(line)) assert.match(line, sample);
    }
    assert.ok(!body.includes(table.red.user.id));
    const manual = readFileSync(new URL('../../docs/operators/metrics.md', import.meta.url), 'utf8');
    assert.deepEqual(body.match(/(?<=^# TYPE )\w+/gm), manual.match(/(?<=^\| `)qiguan_\w+/gm));
  });

  alone('moves are timed and refusals counted', async (server) => {
    const table = await startBattle(server);
    await table.play('h2e2', 'h9g7');
    await table.red.refused('illegal_move', 'battle.move', table.next('a0a9'));
    await table.red.refused('bad_request', 'battle.dance');
    const now = await metricsOf(server);
    assertHas(now, {
      connections: 2,
      workers: 1,
      requests_total: 10,
      move_latency_seconds_count: 3,
      'move_latency_seconds_bucket{le="+Inf"}': 3,
      'refusals_total{code="illegal_move"}': 1,
      'refusals_total{code="bad_request"}': 1,
      'refusals_total{code="forbidden"}': 0,
    });
    assertBetween(now.move_latency_seconds_sum, 1e-6, 90);
    assertBetween(now.resident_memory_bytes, 2 ** 20, 2 ** 34);
  });

  alone('connections and their timers come and go', async (server) => {
    const crowd = await guests(server, 50);
    assert.ok((await metricsOf(server)).timers >= 50);
    for (const client of crowd) client.drop();
    await until('all to be gone', async () => {
      const { connections, sockets, timers } = await metricsOf(server);
      return connections === 0 && sockets === 1 && timers < 25;
    });
  });

  alone('a stall shows as lag of the loop', async (server) => {
    const stalls = async () => {
      const now = await metricsOf(server);
      return now.loop_lag_seconds_count - now['loop_lag_seconds_bucket{le="0.25"}'];
    };
    const before = await stalls();
    server.program.signal('SIGSTOP');
    setTimeout(() => server.program.signal('SIGCONT'), 600);
    await until('the lag to show', async () => (await stalls()) > before);
  });
});
