import assert from 'node:assert/strict';
import { it } from 'node:test';
import { addPast } from '../bench/growth/past.js';
import { judgeStatements, MANY_ROWS } from '../bench/growth/plans.js';
import { openSite } from '../bench/growth/site.js';
import { tour } from '../bench/growth/tour.js';
import { CLUSTER, EMBEDDED, REDIS_MYSQL } from './support/server.js';
import { withServer } from './support/suite.js';

for (const store of [EMBEDDED, REDIS_MYSQL]) {
  it(`no statement scans or sorts a big table (${store})`, async (t) => {
    const site = await openSite(store);
    t.after(() => site.remove());
    const past = await addPast(site, { users: 5 * MANY_ROWS, battles: 10 * MANY_ROWS });
    const verdicts = await judgeStatements(site, () => tour(site.server, past));
    assert.ok(verdicts.length > 60, `Only ${verdicts.length} statements were captured`);
    assert.deepEqual(verdicts.filter(({ fault }) => fault), []);
  });
}

it('a new leader finds more wishes for a match than one reading holds', () =>
  withServer({ store: CLUSTER }, async (server) => {
    const termsOf = (index) => ({ game: 'xiangqi', clock: { total_ms: 60_000 + index } });
    // The oldest node leads.
    await server.nodes[1].kill('SIGTERM');
    await server.nodes[1].start();
    const seekers = await Promise.all(Array.from({ length: 210 }, () => server.nodes[1].guest()));
    seekers.sort((a, b) => (a.user.id < b.user.id ? -1 : 1));
    await Promise.all(seekers.map((seeker, index) => seeker.call('match.join', termsOf(index))));
    await server.nodes[0].kill('SIGTERM');
    for (const index of [209, 200, 199, 0]) {
      await (await server.guest()).call('match.join', termsOf(index));
      await seekers[index].event('match.found');
    }
  }));
