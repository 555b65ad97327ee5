// The protocol module as an app author gets it from the server, in Node, where there is no DOM.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import WebSocket from 'ws';
import { startServer } from '../e2e/support/server.js';

test('an app plays through a restart of the server', { timeout: 90_000 }, async (t) => {
  const server = await startServer({ settings: { 'server.web_dir': process.env.QIGUAN_TEST_WEB_DIR } });
  const { body } = await server.get('/qiguan-client.js');
  const { Client, runningBattle } = await import(`data:text/javascript,${encodeURIComponent(body)}`);
  const clients = [0, 1].map(() => new Client(() => new WebSocket(`${server.url.replace('http', 'ws')}/ws`)));
  t.after(() => {
    for (const client of clients) client.close();
    return server.stop();
  });
  const [red, black] = clients;
  const battleOf = ({ table }) => table && runningBattle(table.room);
  for (const client of clients) client.wake();
  for (const client of clients) await client.state.until(({ link }) => link === 'online');
  const { id } = await red.sit('room.create', { game: 'xiangqi', seat: 0 });
  await black.sit('room.join', { room_id: id });
  for (const client of clients) await client.request('room.ready', { room_id: id, ready: true });
  await red.state.until(battleOf);
  await assert.rejects(red.play('b0d1'), { code: 'illegal_move', detail: 'horse_leg' });

  await server.kill();
  const played = red.play('h2e2');
  await server.start();
  await played;
  await black.state.until((state) => battleOf(state)?.moves.length > 0);
  assert.deepEqual(battleOf(black.state.value).notation, ['炮二平五']);
});
