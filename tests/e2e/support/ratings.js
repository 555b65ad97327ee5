// Players with a rated past.
import { queryDatabase } from './contents.js';
import { FULL_BATTLE } from './games.js';
import { startBattle } from './table.js';

/** The winner has seat 0, and the loser resigns unless the moves end it. Resolves to the `ratings`, by seat. */
export async function ratedWin(server, winner, loser, moves = FULL_BATTLE, terms = {}) {
  const table = await startBattle(server, { rated: true, ...terms }, [winner, loser]);
  await table.play(...moves);
  if ((await table.get()).status === 'BATTLE') await table.resign(loser);
  const { ratings } = await winner.event('battle.rated', { battle_id: table.battleId });
  for (const player of table.players) await player.call('room.leave', table.at);
  return ratings;
}

/** Gives new members, by rating, an established one in xiangqi. They are ranked from their next rated battle. */
export async function establish(server, players) {
  const rows = Object.entries(players).map(
    ([rating, { user }]) => `('${user.id}', 'xiangqi', ${rating}000000, 80000000, 60000, ${Date.now()}, 20, 20, 0, 0)`,
  );
  await queryDatabase(
    server,
    `INSERT INTO stats (user_id, game, rating, deviation, volatility, rated_at, wins, losses, draws, side_balance)
     VALUES ${rows};`,
  );
}
