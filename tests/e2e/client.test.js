// The other tests trust the client to notice events out of order. Here a stand-in server sends it some.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { describe, it } from 'node:test';
import { WebSocketServer } from 'ws';
import { Client } from './support/client.js';

Client.checksSchema = false; // The stand-in's messages have only what their order needs.

/** Hands a client a room at seq 5, then sends events with these numbers. */
async function follow(t, seqs) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  server.on('connection', (socket) =>
    socket.on('message', (data) => {
      const messages = [{ id: JSON.parse(data).id, ok: true, room: { id: 'r', seq: 5 } }];
      messages.push(...seqs.map((seq) => ({ type: 'room.changed', room_id: 'r', seq })), { type: 'end' });
      for (const message of messages) socket.send(JSON.stringify(message));
    }),
  );
  await once(server, 'listening');
  const client = await Client.connect(`http://127.0.0.1:${server.address().port}`);
  t.after(() => {
    client.drop();
    server.close();
  });
  await client.call('watch.join');
  await client.event('end');
}

describe('the test client', () => {
  it('takes events in order, and ignores those that the room already holds', (t) => follow(t, [5, 6, 7]));
  it('notices a gap after the room', (t) => assert.rejects(follow(t, [7]), /seq 7 after 5/));
  it('notices a gap between events', (t) => assert.rejects(follow(t, [6, 8]), /seq 8 after 6/));
  it('notices a repeat', (t) => assert.rejects(follow(t, [6, 6]), /seq 6 after an event with 6/));
});
