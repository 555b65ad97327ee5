// What "npm run generate" makes from api/ is committed, so that a build needs no generator.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { generate, ROOT } from '../../web/tools/messages.mjs';

function generateFrom(t, topics) {
  const folder = mkdtempSync(join(tmpdir(), 'qiguan-api-'));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, $defs] of Object.entries(topics)) {
    writeFileSync(join(folder, name), typeof $defs === 'string' ? $defs : JSON.stringify({ $defs }));
  }
  return generate(pathToFileURL(`${folder}/`));
}

test('the generated files are current', async () => {
  for (const [path, text] of Object.entries(await generate())) {
    assert.ok(readFileSync(new URL(path, ROOT), 'utf8') === text, `${path} is out of date; run "npm run generate"`);
  }
});

test('a new topic needs only its own file', async (t) => {
  const ok = { type: 'object', properties: { ok: { const: true } }, required: ['ok'] };
  const files = await generateFrom(t, {
    'common.json': { ok },
    'clubs.json': {
      'club.join.request': {
        type: 'object',
        allOf: [{ $ref: 'common.json#/$defs/request_head' }],
        properties: { type: { const: 'club.join' }, club_id: { type: 'string' }, note: { type: ['string', 'null'] } },
        required: ['type', 'club_id'],
      },
      'club.join.reply': { $ref: 'common.json#/$defs/ok' },
    },
  });
  const { request, reply } = JSON.parse(files['api/index.json']).$defs;
  assert.deepEqual(request.oneOf, [{ $ref: 'clubs.json#/$defs/club.join.request' }]);
  assert.deepEqual(reply.anyOf, [{ $ref: 'clubs.json#/$defs/club.join.reply' }]);
  const types = files['web/src/protocol/messages.ts'].replace(/\s+/g, ' ');
  assert.match(types, /interface ClubJoinRequest { club_id: string; note\?: string \| null; }/);
  assert.match(types, /'club.join': \[ClubJoinRequest, ClubJoinReply\]/);
});

test('a mistake in api/ is named', async (t) => {
  const text = { type: 'string' };
  const request = { type: 'object', properties: {} };
  for (const [topics, cause] of [
    [{ 'a.json': '{,' }, /a\.json: .*JSON/],
    [{ 'a.json': { club: text }, 'b.json': { club: text } }, /club in a\.json and club in b\.json/],
    [{ 'a.json': { club_event: text, 'club.event': text } }, /would both be the type ClubEvent/],
    [{ 'a.json': { club: { $ref: 'b.json#/$defs/name' } } }, /b\.json#\/\$defs\/name is not defined/],
    [{ 'a.json': { 'club.join.request': request } }, /club\.join\.request has no club\.join\.reply/],
  ]) {
    await assert.rejects(generateFrom(t, topics), cause);
  }
});
