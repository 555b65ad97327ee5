// The other tests hold their traffic to api/. These show that it is whole and valid, and that their check can fail.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { WebSocketServer } from 'ws';
import { Client } from './support/client.js';
import { checkEvent, checkReply, MESSAGES, readSchemas } from './support/schema.js';
import { withServer } from './support/suite.js';

const SCHEMAS = readSchemas();
const DEFINITIONS = Object.values(SCHEMAS).flatMap((schema) => Object.entries(schema.$defs));

const GUEST_REQUEST = '{"id":1,"type":"auth.guest"}';
const USER = { id: 'u', name: 'Lan', avatar: 'builtin:3', guest: true };
const GUEST_REPLY = { id: 1, ok: true, user: USER, token: 't' };
const WATCHERS = { type: 'room.watchers', room_id: 'r', watchers: 2 };
const refusal = (error) => ({ id: 1, ok: false, error: { code: 'muted', message: 'Hush.', ...error } });

const typesOf = (kind, names) =>
  names.flatMap((name) => (name.endsWith(`.${kind}`) ? [name.slice(0, -kind.length - 1)] : [])).sort();

/** The access of each request type, from the routes in the features' source. */
function routes() {
  const folder = new URL('../../server/features/', import.meta.url);
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('routes.cpp'));
  const text = files.map((file) => readFileSync(new URL(file, folder), 'utf8')).join('');
  return Object.fromEntries([...text.matchAll(/\{"([^"]+)",\s*Access::(\w+)/g)].map((row) => row.slice(1)));
}

describe('the published schema', () => {
  it('has each request that a feature routes, with its access and reply, and no other', () => {
    const definitions = new Map(DEFINITIONS);
    const names = [...definitions.keys()];
    const requests = typesOf('request', names);
    const access = requests.map((type) => [type, definitions.get(`${type}.request`)['x-access']]);
    assert.deepEqual(Object.fromEntries(access), routes());
    assert.deepEqual(typesOf('reply', names), requests);
  });

  it('lists every message in its index, and gives each its type and a description', () => {
    const names = DEFINITIONS.map(([name]) => name);
    for (const kind of ['request', 'reply', 'event']) {
      assert.deepEqual(typesOf(kind, [...MESSAGES.keys()]), typesOf(kind, names));
    }
    for (const [name, definition] of DEFINITIONS.filter(([name]) => !name.endsWith('.reply'))) {
      assert.ok(definition.description, name);
      const [, type] = name.match(/^(.+)\.(?:request|event)$/) ?? [];
      if (type) assert.equal(definition.properties.type.const, type);
    }
  });

  it('is valid JSON Schema that allows unknown fields and detail words, but not wrong values', () => {
    const ajv = new Ajv({ keywords: ['x-access'], allowUnionTypes: true, code: { optimize: false } });
    for (const [name, schema] of Object.entries(SCHEMAS)) ajv.addSchema(schema, name);
    const isMessage = ajv.getSchema('index.json');
    const isGuestReply = ajv.getSchema(MESSAGES.get('auth.guest.reply'));
    for (const message of [JSON.parse(GUEST_REQUEST), GUEST_REPLY, WATCHERS, refusal({ detail: 'later' })]) {
      assert.ok(isMessage({ ...message, later: 1 }), JSON.stringify(message));
    }
    assert.ok(isGuestReply({ ...GUEST_REPLY, user: { ...USER, later: 1 } }));
    assert.ok(!isGuestReply({ ...GUEST_REPLY, user: { ...USER, id: 7 } }));
    assert.ok(!isMessage({ ...WATCHERS, watchers: 'two' }));
    assert.doesNotMatch(JSON.stringify(SCHEMAS), /Properties":false/);
  });
});

describe('the tests’ check of messages', () => {
  it('passes those that are as described, and any request that was refused', () => {
    checkReply(GUEST_REPLY, GUEST_REQUEST);
    checkReply(GUEST_REPLY, '{"id":1,"type":"auth.guest","name":null}');
    checkReply(refusal({ detail: 'site' }), 'no JSON');
    checkEvent(WATCHERS);
  });

  const guest = (fields) => () => checkReply({ ...GUEST_REPLY, ...fields }, GUEST_REQUEST);
  const granted = (request) => () => checkReply(GUEST_REPLY, JSON.stringify({ id: 1, ...request }));
  const audit = (admin) => () => {
    const entries = [{ admin, action: 'admin.ban', target: '', target_user: null, note: '', at: 0 }];
    checkReply({ id: 1, ok: true, entries, cursor: null }, '{"id":1,"type":"admin.audit"}');
  };
  for (const [fault, check, cause] of [
    ['a missing field', guest({ token: undefined }), /required property 'token'/],
    ['a mistyped field', guest({ user: { ...USER, id: 7 } }), /\/user\/id must be string/],
    ['an unknown field', guest({ extra: 1 }), /\/extra is not described/],
    ['an unknown field in an object', guest({ user: { ...USER, extra: 1 } }), /\/user\/extra is not described/],
    ['an unknown field deep in a list', audit({ ...USER, extra: 1 }), /0\/admin\/extra is not described/],
    ['a field that only another shape has', guest({ user: { ...USER, muted: true } }), /muted is not described/],
    ['an unknown code', () => checkReply(refusal({ code: 'teapot' })), /\/error\/code/],
    ['an unknown detail', () => checkReply(refusal({ detail: 'teapot' })), /\/error\/detail/],
    ['an unknown event', () => checkEvent({ type: 'room.danced' }), /does not list room\.danced\.event/],
    ['an unknown field of an event', () => checkEvent({ ...WATCHERS, seq: 1 }), /\/seq is not described/],
    ['an unknown request that was granted', granted({ type: 'room.dance' }), /does not list room\.dance\.request/],
    ['a wrong request that was granted', granted({ type: 'auth.guest', name: 7 }), /\/name must be string/],
  ]) {
    it(`fails on ${fault}`, () => assert.throws(check, cause));
  }

  it('fails a client that gets a wrong event', async (t) => {
    const standIn = new WebSocketServer({ host: '127.0.0.1', port: 0 });
    t.after(() => standIn.close());
    standIn.on('connection', (socket) => socket.send(JSON.stringify({ ...WATCHERS, watchers: -1 })));
    await once(standIn, 'listening');
    const client = await Client.connect(`http://127.0.0.1:${standIn.address().port}`);
    t.after(() => client.drop());
    await assert.rejects(client.event('room.watchers'), /\/watchers must be >= 0/);
  });

  it('fails a client whose wrong request the real server grants', () =>
    withServer({}, async (server) => {
      const client = await Client.connect(server.url);
      await assert.rejects(client.call('ping', { extra: 1 }), /ping\.request breaks api\/: \/extra is not described/);
    }));
});
