import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { withServer } from './support/suite.js';

function linesOf(changelog) {
  const text = readFileSync(new URL(`../../${changelog}`, import.meta.url), 'utf8');
  return text.replaceAll('\n  ', ' ').match(/^(##|-) .*/gm);
}

it('the release notes are those of the changelogs, and the newest is the running version', () =>
  withServer({}, async (server) => {
    const client = await server.connect();
    const { releases } = await client.call('site.releases');
    const served = (field) =>
      releases.flatMap((release) => [`## ${release.version}`, ...release[field].map((note) => `- ${note}`)]);
    assert.deepEqual(served('notes'), linesOf('CHANGELOG.md'));
    assert.deepEqual(served('notes_zh'), linesOf('CHANGELOG.zh-CN.md'));
    assert.equal(releases[0].version, (await client.call('ping')).version);
  }));

it('both changelogs have the same releases, with as many notes', () => {
  const outline = (changelog) => linesOf(changelog).map((line) => line.replace(/^- .*/, '-'));
  assert.deepEqual(outline('CHANGELOG.zh-CN.md'), outline('CHANGELOG.md'));
});
