// What people do in the hall, each from connecting to going. Visits of one kind must not overlap.
import { setTimeout as delay } from 'node:timers/promises';
import { playBot } from '../e2e/support/bots.js';
import { FIVE, MATE, OPENING } from '../e2e/support/games.js';
import { logIn, member, who } from '../e2e/support/people.js';
import { createRoom, guests, seatTwo, startBattle } from '../e2e/support/table.js';

const leave = (clients, at) => Promise.all(clients.map((client) => client.call('room.leave', at)));

/** Each takes the hall, which hands out connections like a server, and `members`: two accounts of its own. */
export const VISITS = {
  async watchedBattle(hall) {
    const table = await startBattle(hall);
    const watchers = [await table.watcher(), await table.watcher()];
    await table.play(...OPENING.slice(0, 3));
    await table.undo();
    for (const client of [table.red, ...watchers]) await client.call('chat.send', { ...table.at, text: '好棋' });
    await watchers[0].call('chat.history', table.at);
    await watchers[0].call('watch.list');
    await table.red.call('watch.mute', { ...table.at, ...who(watchers[1]), muted: true });
    table.black.drop();
    await table.resume(1);
    await table.black.call('battle.answer', { ...(await table.offer(table.red, 'draw')), accept: true });
    await watchers[0].event('battle.ended');
    await watchers[0].call('watch.leave', table.at);
    await table.replay();
    await leave(table.players, table.at);
  },

  async ratedBattleAndRematch(hall, members) {
    const table = await startBattle(hall, { rated: true }, await Promise.all(members.map((one) => hall.resume(one))));
    await table.play(...MATE);
    await table.red.event('battle.rated');
    await table.start();
    await table.play(...OPENING.slice(0, 2));
    await table.resign(table.black);
    await table.red.call('leaderboard.get', { game: 'xiangqi' });
    await table.red.call('replay.list');
    await leave(table.players, table.at);
  },

  async abandonedBattle(hall) {
    const table = await startBattle(hall);
    await table.play(...OPENING.slice(0, 4));
    await table.watcher();
  },

  async abandonedTable(hall) {
    await seatTwo(hall);
  },

  async quickJoin(hall) {
    const players = await guests(hall, 2);
    let room;
    for (const player of players) ({ room } = await player.call('room.quick', { game: 'gomoku' }));
    const at = { room_id: room.id };
    for (const player of players) await player.call('room.ready', { ...at, ready: true });
    const { seats } = await players[0].room({ status: 'BATTLE' });
    if (seats[0].user.id !== players[0].user.id) players.reverse();
    for (const [ply, move] of FIVE.entries()) await players[ply % 2].call('battle.move', { ...at, ply, move });
    await leave(players, at);
  },

  async match(hall) {
    const players = await guests(hall, 2);
    await Promise.all(players.map((player) => player.call('match.join', { game: 'xiangqi' })));
    const { room_id: id } = await players[0].event('match.found');
    await players[0].room({ id, status: 'BATTLE' });
    await players[0].call('lobby.online');
    await leave(players, { room_id: id });
  },

  async invite(hall) {
    const [host, friend, ignorer] = await guests(hall, 3);
    const at = { room_id: (await createRoom(host, { private: true })).id };
    await delay(200);
    for (const user of [ignorer, friend]) await host.call('invite.send', { ...at, ...who(user) });
    const { invite_id: id } = await friend.event('invite.received');
    await friend.call('invite.answer', { invite_id: id, accept: true });
    await leave([friend, host], at);
  },

  async botBattle(hall) {
    const table = await playBot(await hall.guest());
    for (let turn = 0; turn < 2; turn++) await table.exchange();
    await table.person.call('room.leave', table.at);
  },

  async logins(hall) {
    const newcomer = await member(hall);
    const again = await logIn(hall, newcomer);
    await again.call('match.join', { game: 'gomoku', rule: 'renju' });
    await again.call('lobby.tables');
    await again.call('auth.logout', { everywhere: true });
    await newcomer.closed();
    await hall.connect();
  },
};
