import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { withServer } from './support/suite.js';

it('the release notes are those of the changelog, and the newest is the running version', () =>
  withServer({}, async (server) => {
    const client = await server.connect();
    const { releases } = await client.call('site.releases');
    const changelog = readFileSync(new URL('../../CHANGELOG.md', import.meta.url), 'utf8');
    const lines = changelog.replaceAll('\n  ', ' ').split('\n');
    assert.deepEqual(
      releases.flatMap(({ version, notes }) => [`## ${version}`, ...notes.map((note) => `- ${note}`)]),
      lines.filter((line) => /^(##|-) /.test(line)),
    );
    assert.equal(releases[0].version, (await client.call('ping')).version);
  }));
