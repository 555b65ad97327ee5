// Logs in as a guest, plays one battle against the computer, and prints the moves.
// Usage: node examples/play-computer.js [ws://HOST:PORT/ws] [xiangqi|gomoku]
import WebSocket from 'ws';

const [url = 'ws://127.0.0.1:8080/ws', game = 'xiangqi'] = process.argv.slice(2);
const MY_SEAT = 0;

const socket = new WebSocket(url);
const waiting = new Map();
let lastId = 0;

function fail(cause) {
  console.error(cause);
  process.exit(1);
}

/** Resolves to the reply. This client gives up at the first refusal. */
async function call(type, fields) {
  const id = ++lastId;
  socket.send(JSON.stringify({ id, type, ...fields }));
  const reply = await new Promise((resolve) => waiting.set(id, resolve));
  waiting.delete(id);
  return reply.ok ? reply : fail(`${type} was refused: ${reply.error.message}`);
}

/** The server lists the legal moves, so a client needs no rules. This one plays the first. */
function moveIfInTurn(roomId, ply, { turn, legal }) {
  if (turn === MY_SEAT && legal.length > 0) call('battle.move', { room_id: roomId, ply, move: legal[0] });
}

function onEvent(event) {
  if (event.type === 'room.changed' && event.status === 'BATTLE') {
    moveIfInTurn(event.room_id, event.room.battle.moves.length, event.room.battle);
  } else if (event.type === 'battle.moved') {
    console.log(`${event.ply + 1}. ${event.move} ${event.notation}`);
    moveIfInTurn(event.room_id, event.ply + 1, event);
  } else if (event.type === 'battle.ended') {
    console.log(`${event.result} (${event.reason}) in battle ${event.battle_id}`);
    socket.off('close', onLost).close();
  }
}

const onLost = (code) => fail(`The connection closed with ${code}.`);
socket.on('close', onLost);
socket.on('error', (error) => fail(`No connection to ${url}: ${error.message}`));
socket.on('message', (data) => {
  const message = JSON.parse(data);
  if ('ok' in message) waiting.get(message.id)(message);
  else onEvent(message);
});
socket.on('open', async () => {
  await call('auth.guest');
  await call('bot.play', { game, level: 3, seat: MY_SEAT });
});
