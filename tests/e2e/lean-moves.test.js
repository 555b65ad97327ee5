// A watcher who gets lean moves, as the browser does, against one who gets the whole view.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import WebSocket from 'ws';
import { load } from '../web/load.js';
import { until } from './support/processes.js';
import { CLUSTER, startServer } from './support/server.js';
import { startBattle } from './support/table.js';

const { Client, fenAfter } = await load('protocol/client', 'boards/games');

// Its clients take turns at two nodes, so watchers are on the room's node and off it.
const server = await startServer({ store: CLUSTER });
after(() => server.stop());

/** Keeps the text of each frame, and each state of the battle by `seq`. */
async function watcherOf(t, node, roomId, lean) {
  const watcher = { frames: [], battles: new Map() };
  const client = new Client(() => {
    watcher.socket = new WebSocket(`${node.url.replace('http', 'ws')}/ws`);
    return watcher.socket.on('message', (data) => watcher.frames.push(String(data)));
  });
  t.after(() => client.close());
  client.state.subscribe(({ watched }) => {
    if (watched && !watcher.battles.has(watched.room.seq)) watcher.battles.set(watched.room.seq, watched.room.battle);
  });
  client.wake();
  await client.state.until(({ link }) => link === 'online');
  await client.watch(roomId, lean ? fenAfter : undefined);
  watcher.framesOf = (type) => watcher.frames.filter((text) => JSON.parse(text).type === type);
  return watcher;
}

/** All that a watcher is shown. Of a FEN, that is the pieces and the side to move. */
const shown = (battle) => ({ ...battle, legal: undefined, fen: battle.fen.split(' ').slice(0, 2).join(' ') });
const meanBytes = (frames) => Buffer.byteLength(frames.join('')) / frames.length;

const GAMES = [
  [{ game: 'xiangqi' }, 80],
  [{ game: 'jieqi', private: true }, 60],
  [{ game: 'gomoku', rule: 'renju' }, 30],
  [{ game: 'gomoku', rule: 'standard', opening: 'swap2' }, 12],
  [{ game: 'gomoku', rule: 'renju', opening: 'soosyrv8' }, 20],
  [{ game: 'gomoku', rule: 'renju', opening: 'taraguchi10' }, 20],
];

for (const [terms, plies] of GAMES) {
  test(`${Object.values(terms).join(' ')}: the same battle in a third of the bytes`, async (t) => {
    let seed = 11;
    const pick = (options) => options[(seed = (seed * 48271) % 2147483647) % options.length];
    const table = await startBattle(server, terms);
    const id = (await table.red.call('watch.link', table.at)).watch_id;
    const full = await watcherOf(t, server.nodes[0], id, false);
    const leans = await Promise.all(server.nodes.map((node) => watcherOf(t, node, id, true)));
    const checked = await server.guest(); // Its frames are held to api/.
    await checked.call('watch.join', { room_id: id, lean: true });

    const moves = [];
    let { legal } = (await table.get()).battle;
    while (table.ply < plies && legal.length > 0) {
      // Decisions are few among the points, and would hardly ever be drawn.
      const decisions = legal.filter((move) => !/^[a-z]\d/.test(move));
      const moved = await table.play(pick(decisions.length > 0 && pick([true, false]) ? decisions : legal));
      moves.push(moved);
      if (moves.length === 6 && terms.game === 'xiangqi') ({ legal } = await table.undo());
      else ({ legal } = moved);
    }
    const last = moves.at(-1).seq;
    await until('all to have the last move', () => [full, ...leans].every(({ battles }) => battles.has(last)));
    await checked.event('battle.step', { seq: last });

    for (const lean of leans) {
      for (const { seq } of moves) assert.deepEqual(shown(lean.battles.get(seq)), shown(full.battles.get(seq)));
      assert.deepEqual([lean.framesOf('battle.step').length, lean.framesOf('battle.moved')], [moves.length, []]);
      assert.doesNotMatch(lean.framesOf('battle.step').join(), /captured/);
      if (terms.private) assert.ok(!lean.frames.join().includes(table.id));
    }
    const [leanBytes, fullBytes] = [leans[0].framesOf('battle.step'), full.framesOf('battle.moved')].map(meanBytes);
    t.diagnostic(`${leanBytes.toFixed()} bytes a move against ${fullBytes.toFixed()}`);
    assert.ok(3 * leanBytes <= fullBytes, `${leanBytes} against ${fullBytes}`);
  });
}

test('a lean watcher catches up after a reconnect, and is lean again', async (t) => {
  const table = await startBattle(server);
  const lean = await watcherOf(t, server.nodes[0], table.id, true);
  lean.socket.terminate();
  const missed = await table.play('h2e2', 'h9g7');
  await until('the room to be fetched', () => lean.battles.has(missed.seq));
  const { seq, fen } = await table.play('e2e6');
  await until('the next move', () => lean.battles.has(seq));
  assert.equal(shown(lean.battles.get(seq)).fen, shown({ fen }).fen);
  assert.equal(JSON.parse(lean.framesOf('battle.step').at(-1)).seq, seq);
});

test('joining again changes the form, and a watcher who sits down gets the whole view', async () => {
  const table = await startBattle(server);
  const watcher = await table.watcher();
  await watcher.call('watch.join', { ...table.at, lean: true });
  await table.play('h2e2');
  await watcher.event('battle.step', { move: 'h2e2' });
  await watcher.call('watch.join', table.at);
  await table.play('h9g7');
  await watcher.event('battle.moved', { move: 'h9g7' });

  await watcher.call('watch.join', { ...table.at, lean: true });
  await table.black.call('room.leave', table.at);
  await watcher.call('room.join', table.at);
  table.players[1] = watcher;
  await table.start();
  await table.play('b2e2');
  await watcher.event('battle.moved', { move: 'b2e2' });
  assert.equal((await watcher.settle('battle.step')).length, 1);
});
