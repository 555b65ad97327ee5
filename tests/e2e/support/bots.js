// A person against the computer.
import { until } from './processes.js';

export const QUICK_COMPUTER = { 'computer.pace_ms': 0, 'computer.think_ms': 30, 'computer.review_ms': 5 };

/** Red is to move, and wins at once. */
export const WIN_IN_ONE = '4k4/R8/1R7/9/9/9/9/9/9/3K5 w - - 0 1';

class BotTable {
  constructor(person, room) {
    Object.assign(this, { person, id: room.id, at: { room_id: room.id }, battleId: room.battle.id });
  }

  async get() {
    return (await this.person.call('room.get', this.at)).room;
  }

  /** Resolves to the battle once that many moves stand, or it is over. */
  atPly(ply) {
    return until(`ply ${ply}`, async () => {
      const { battle } = await this.get();
      return (battle.moves.length >= ply || battle.reason !== 'none') && battle;
    });
  }

  /** Plays the move, by default the first legal one, and resolves to its ply. */
  async move(move) {
    const { battle } = await this.get();
    const ply = battle.moves.length;
    await this.person.call('battle.move', { ...this.at, ply, move: move ?? battle.legal[0] });
    return ply;
  }

  /** Moves, and resolves to the battle after the bot's answer. */
  async exchange(move) {
    return this.atPly((await this.move(move)) + 2);
  }

  offer(kind) {
    return this.person.call('battle.offer', { ...this.at, kind });
  }
}

export async function awaitBotBattle(person, roomId) {
  return new BotTable(person, await person.room({ id: roomId, status: 'BATTLE' }));
}

/** `fields` are those of `bot.play`. */
export async function playBot(person, fields) {
  const { room } = await person.call('bot.play', { game: 'xiangqi', level: 1, seat: 0, ...fields });
  return awaitBotBattle(person, room.id);
}

/** Asks for the review until `isFarEnough`, by default until it is done. */
export function awaitReview(client, subject, isFarEnough = (review) => review.status === 'done') {
  const probe = async () => {
    const { review } = await client.call('review.get', subject);
    return isFarEnough(review) && review;
  };
  // Searches run at a low priority, so quick polling would slow them.
  return until('the review', probe, { everyMs: 100 });
}

export async function reviewOf(client, subject) {
  await client.call('review.start', subject);
  return awaitReview(client, subject);
}

export const FAIRY_STOCKFISH = process.env.QIGUAN_TEST_FAIRY_STOCKFISH ?? '/usr/games/fairy-stockfish';
