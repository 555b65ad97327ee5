// Puzzles, sets and homework.
import { readFileSync } from 'node:fs';
import { reviewOf } from './bots.js';
import { foundClub, joinClub } from './clubs.js';
import { startBattle } from './table.js';

/** Red mates in two, by either chariot taking the second rank without a check. */
export const LADDER = { game: 'xiangqi', fen: '4k4/9/9/8p/9/9/9/R8/1R7/3K5 w - - 0 1' };

/** White's move at this ply lets an open three stand. */
export const IGNORED_THREE = { moves: 'h8 i8 g9 h7 j9 i7 i9 c3 h9 m3 f9'.split(' '), ply: 7 };

const STOCK = new URL('../../../server/features/puzzles/stock/', import.meta.url);
const files = {};

/** Both sides' moves, which the server never tells. */
export function solutionOf({ id }) {
  const [game, number] = id.split('-');
  files[game] ??= readFileSync(new URL(`${game}.tsv`, STOCK), 'utf8').split('\n');
  return files[game][number - 1].split('\t')[6].split(' ');
}

export const tryMoves = (client, { id }, ...moves) => client.call('puzzle.try', { puzzle_id: id, moves });

export const solve = (client, puzzle) => tryMoves(client, puzzle, ...solutionOf(puzzle));

/** Solves any puzzle by asking for each move. */
export async function solveByHints(client, puzzle, moves = []) {
  const { move } = await client.call('puzzle.hint', { puzzle_id: puzzle.id, moves, step: 3 });
  const judged = await tryMoves(client, puzzle, ...moves, move);
  return judged.verdict === 'continue' ? solveByHints(client, puzzle, [...moves, move, judged.reply]) : judged;
}

export async function setWithLadder(coach) {
  const { set } = await coach.call('puzzle_set.create', { name: '第一课' });
  const { puzzle } = await coach.call('puzzle_set.add', { set_id: set.id, ...LADDER, title: '双车' });
  return { set_id: set.id, puzzle };
}

/** A new club of the coach's and the members', which has been given a set. */
export async function homeworkFor(coach, ...members) {
  const club = await foundClub(null, {}, coach);
  for (const member of members) await joinClub(club, member);
  const { set_id, puzzle } = await setWithLadder(coach);
  const at = { set_id, ...club.at };
  await coach.call('homework.give', at);
  return { at, puzzle };
}

/** Gives the one who blundered, and the fields with which to retry it. */
export async function reviewedBlunder(server, terms, players) {
  const table = await startBattle(server, { game: 'gomoku', ...terms }, players);
  await table.play(...IGNORED_THREE.moves);
  await table.red.request('battle.resign', table.at); // refused if the moves ended it
  await reviewOf(table.black, { battle_id: table.battleId });
  for (const player of table.players) await player.call('room.leave', table.at);
  return { loser: table.black, blunder: { battle_id: table.battleId, ply: IGNORED_THREE.ply } };
}
