import assert from 'node:assert/strict';
import { until } from './support/processes.js';
import { onBothStores } from './support/suite.js';
import { startBattle } from './support/table.js';

const MAX_FRAME_BYTES = 64 * 1024;

const nested = (depth) => `{"id":0,"type":"ping","more":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;
const padded = (bytes) => '{"id":0,"type":"ping"}'.padEnd(bytes);

onBothStores('bad frames', ({ shared, alone }) => {
  shared('a frame that is no request is refused with a null id, and the connection lives', async (server) => {
    const client = await server.guest();
    const frames = ['', 'ping', '{', '[]', 'null', '7', '{}', '{"type":"ping"}', '{"id":[],"type":"ping"}'];
    frames.push('{"id":1,"type":"ping"}}', '{"id":1e999}', '['.repeat(60_000));
    for (const frame of frames) {
      assert.equal((await client.requestText(null, frame)).error?.code, 'bad_request', frame.slice(0, 40));
    }
    await client.call('ping');
  });

  shared('an unknown type or a mistyped field is refused under its id, by name', async (server) => {
    const table = await startBattle(server);
    await table.red.refused('bad_request', 'battle.dance', table.at);
    const faults = [{ ply: '0' }, { ply: 0.5 }, { ply: 2 ** 64 }, { ply: undefined }, { move: null }, { room_id: {} }];
    for (const fault of [...faults, { after_seq: 'x' }]) {
      const error = await table.red.refused('bad_request', 'battle.move', { ...table.next('h2e2'), ...fault });
      assert.ok(error.message.includes(Object.keys(fault)[0]), error.message);
    }
    await table.red.call('battle.move', { ...table.next('h2e2'), field_of_a_later_version: true });
  });

  shared('half an emoji is refused under its id, and a whole one is taken', async (server) => {
    const client = await server.guest();
    for (const name of ['马🐴'.slice(0, 2), '🐴马'.slice(1), '🐴🐴'.slice(0, 3), `\\${'🐴'[0]}${'🐴'[0]}`]) {
      assert.match((await client.refused('bad_request', 'user.rename', { name })).message, /half of a character/);
    }
    const whole = await client.requestText(0, '{"id":0,"type":"user.rename","name":"\\ud83d\\udc34\\\\ud83d"}');
    assert.equal(whole.user.name, '🐴\\ud83d');
  });

  shared('JSON may be 16 deep', async (server) => {
    const client = await server.connect();
    assert.equal((await client.requestText(0, nested(16))).ok, true);
    assert.equal((await client.requestText(null, nested(17))).error.code, 'bad_request');
  });

  shared('a message may be 64 KiB, and may come in fragments', async (server) => {
    const client = await server.connect();
    assert.equal((await client.requestText(0, padded(MAX_FRAME_BYTES))).ok, true);
    client.socket.send('{"id":0,', { fin: false });
    client.socket.ping();
    assert.equal((await client.requestText(0, '"type":"ping"}')).ok, true);
  });

  const fatal = [
    ['an oversized frame', 1009, (socket) => socket.send(padded(MAX_FRAME_BYTES + 1))],
    ['an endless message', 1009, (socket) => [1, 2, 3].forEach(() => socket.send(padded(30_000), { fin: false }))],
    ['a binary frame', 1003, (socket) => socket.send(Buffer.from(padded(0)))],
    ['text that is not UTF-8', 1007, (socket) => socket.send(Buffer.from([0x22, 0xc5, 0xda, 0x22]), { binary: false })],
  ];
  for (const [what, code, send] of fatal) {
    shared(`${what} closes that connection with ${code}, and no other`, async (server) => {
      const table = await startBattle(server);
      const tab = await server.resume(table.red);
      send(tab.socket);
      assert.equal(await tab.closed(), code);
      await table.play('h2e2');
      assert.ok(table.red.events.every(({ room }) => room?.seats[0].online !== false));
    });
  }

  shared('a client that pings without reading is dropped before its tiny pongs pile up', async (server) => {
    const table = await startBattle(server);
    const watcher = await table.watcher();
    watcher.socket.pause();
    // Their pongs would fill the system's buffers, but not the megabyte.
    const maskedEmptyPing = Buffer.from([0x89, 0x80, 0, 0, 0, 0]);
    watcher.socket._socket.write(Buffer.alloc(6 * 400_000, maskedEmptyPing));
    await until('the watcher to be dropped', async () => (await table.get()).watchers === 0, { everyMs: 100 });
  });

  alone('a watcher who stops reading is dropped, and the others miss nothing', {}, async (server) => {
    const table = await startBattle(server);
    const watcher = await table.watcher();
    watcher.socket.pause();
    const say = () => table.red.call('chat.send', { ...table.at, text: '🐴'.repeat(500) });
    let said = 0;
    // The system's socket buffers fill before the server's queue does.
    while ((await table.get()).watchers > 0) {
      assert.ok(said < 15_000, 'The server queued 30 MB for one reader');
      await Promise.all(Array.from({ length: 20 }, say));
      said += 20;
    }
    assert.ok(said >= 400, 'The watcher was dropped before 1 MB was due');
    await table.play('h2e2');
    await table.black.event('battle.moved'); // It follows the chat, which a ping on another node may overtake.
    assert.equal((await table.black.settle('chat.message')).length, said);
    watcher.socket.resume();
    await watcher.closed();
  });
});
