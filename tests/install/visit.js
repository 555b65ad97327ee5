// Usage: node visit.js play|recall URL
// `play` loads the page, registers and plays the computer. `recall` finds that battle again.
import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import WebSocket from 'ws';

const [task, url] = process.argv.slice(2);
const LOGIN = { account: 'visitor', password: 'only-for-this-visit' };
const signal = AbortSignal.timeout(120_000);
const messages = new EventEmitter();
const socket = new WebSocket(new URL('/ws', url.replace('http', 'ws')));
let lastId = 0;

socket.on('message', (data) => {
  const message = JSON.parse(data);
  messages.emit('ok' in message ? `reply ${message.id}` : `${message.type} ${message.status ?? message.ply}`, message);
});

async function call(type, fields) {
  socket.send(JSON.stringify({ id: ++lastId, type, ...fields }));
  const [reply] = await once(messages, `reply ${lastId}`, { signal });
  assert.ok(reply.ok, `${type} was refused: ${reply.error?.message}`);
  return reply;
}

async function play() {
  assert.match(await (await fetch(url, { signal })).text(), /<script/);
  await call('auth.register', LOGIN);
  const [started, answered] = ['room.changed BATTLE', 'battle.moved 1'].map((name) => once(messages, name, { signal }));
  const { room } = await call('bot.play', { game: 'xiangqi', level: 1, seat: 0 });
  await started;
  await call('battle.move', { room_id: room.id, ply: 0, move: 'h2e2' });
  console.log(`The computer answered h2e2 with ${(await answered)[0].move}.`);
  await call('battle.resign', { room_id: room.id });
}

async function recall() {
  await call('auth.login', LOGIN);
  const { battles } = await call('replay.list');
  const { replay } = await call('replay.get', { battle_id: battles[0].battle_id });
  assert.deepEqual([replay.snapshots[0].move, replay.reason], ['h2e2', 'resignation']);
  console.log('The account and its battle are still there.');
}

await once(socket, 'open', { signal });
await { play, recall }[task]();
socket.close();
