// Compares what clients were told with the archive.
import { isDeepStrictEqual } from 'node:util';

const BY_THE_RULES = /mate|perpetual|repetition|no_capture|insufficient|five_in|board_full/;
const ROUNDING_MS = 10;

/** What must be the same for everyone who gets that event. The clock in turn is as of sending, and left out. */
export function essenceOf(message) {
  const { type, seq, ply, move, fen, offer_id: offerId, outcome, result, reason, ratings, room } = message;
  if (room) {
    const { moves, result, reason } = room.battle ?? {};
    return { type: 'room', seq, status: room.status, moves: moves?.join(' '), result, reason };
  }
  const clockMs = type === 'battle.moved' ? message.clocks_ms[ply % 2] : undefined;
  return { type, seq, ply, move, fen, clockMs, offerId, outcome, result, reason, ratings };
}

/** For each move that stands, the time that it cost its player. */
export function chargesOf({ clock, snapshots }) {
  const left = (ply, seat) => snapshots[ply]?.clocks_ms[seat] ?? clock.total_ms;
  return snapshots.map((_, ply) => left(ply - 2, ply % 2) - left(ply, ply % 2));
}

function* checkAcknowledged(match, replay) {
  const [acked, archived] = [match.moves, replay.snapshots].map((list) => list.map(({ move }) => move).join(' '));
  if (acked !== archived) return yield `acknowledged "${acked}", archived "${archived}"`;
  const { result, reason } = replay;
  const asExpected = match.ending ? isDeepStrictEqual(match.ending, { result, reason }) : BY_THE_RULES.test(reason);
  if (!asExpected) yield `ended ${result} by ${reason}, not ${JSON.stringify(match.ending) ?? 'by the rules'}`;
  if (Boolean(replay.ratings) !== (match.terms.rated && match.moves.length >= 2)) yield 'is wrongly rated or unrated';
  for (const [ply, charged] of chargesOf(replay).entries()) {
    const mostMs = match.moves[ply].ackedAt - (match.moves[ply - 1]?.sentAt ?? match.startedAfter);
    if (charged < 0 || charged > mostMs + ROUNDING_MS) yield `ply ${ply} cost ${charged} ms of at most ${mostMs}`;
  }
}

function* checkTold(match, told, replay) {
  const { snapshots } = replay;
  const wasTakenBack = (ply, move) => match.takenBack.some((undone) => undone.ply === ply && undone.move === move);
  const [rooms, events] = [new Map(), new Map()];
  for (const message of told) {
    const { type, seq, ply, move, moves, result, reason, ratings } = message;
    const story = JSON.stringify(message);
    const known = type === 'room' ? rooms : events;
    if (known.has(seq)) yield `two histories: ${JSON.stringify(known.get(seq))} and ${story}`;
    if (seq !== undefined) known.set(seq, message);
    if (type === 'battle.moved' && !wasTakenBack(ply, move)) {
      const stored = snapshots[ply];
      const same = stored?.move === move && stored.fen === message.fen && stored.clocks_ms[ply % 2] === message.clockMs;
      if (!same) yield `told ${story}, archived ${JSON.stringify(stored)}`;
    }
    const isKnown = (one, at, all) => one === snapshots[at]?.move || (at === all.length - 1 && wasTakenBack(at, one));
    if (moves && !moves.split(' ').every(isKnown)) yield `told of moves that are not archived: ${story}`;
    if ((reason ?? 'none') !== 'none' && type !== 'room.removed') {
      if (result !== replay.result || reason !== replay.reason) yield `told of another end: ${story}`;
    }
    if (ratings && !isDeepStrictEqual(ratings, replay.ratings)) yield `told of other ratings: ${story}`;
  }
  for (const [seq, { type, ply, move }] of events) {
    const moves = rooms.get(seq)?.moves?.split(' ');
    if (type === 'battle.moved' && moves && (moves.length !== ply + 1 || moves[ply] !== move)) {
      yield `two histories at seq ${seq}: ${move} at ply ${ply}, and ${moves}`;
    }
  }
  const count = (type) => [...events.values()].filter((event) => event.type === type).length;
  if (count('battle.ended') > 1) yield 'ended twice';
  if (count('battle.undone') > match.takenBack.length) yield 'has an undo that nobody agreed to';
}

/** In any order: a battle that waits in a dead node's backlog may be settled after its players' next one. */
function isChain(changes, last) {
  const starts = [...changes.map(({ rating, change }) => rating - change), last];
  const ends = [...changes.map(({ rating }) => rating), 1500];
  return isDeepStrictEqual(starts.sort(), ends.sort());
}

/** Each battle counts once: in wins, losses and draws, and in an unbroken chain of ratings. */
function* checkStandings(matches, { replays, stats }) {
  const tallies = new Map();
  for (const { players, battleId, terms } of matches) {
    const replay = replays.get(battleId);
    for (const [seat, { user }] of replay ? players.entries() : []) {
      if (!tallies.has(user.id)) {
        tallies.set(user.id, { game: terms.game, changes: [], wins: 0, losses: 0, draws: 0, rating: 1500 });
      }
      const tally = tallies.get(user.id);
      tally[replay.result === '1/2-1/2' ? 'draws' : replay.result === ['1-0', '0-1'][seat] ? 'wins' : 'losses']++;
      tally.rating += replay.ratings?.[seat].change ?? 0;
      if (replay.ratings) tally.changes.push(replay.ratings[seat]);
    }
  }
  for (const [id, { game, changes, ...tally }] of tallies) {
    if (!isChain(changes, tally.rating)) yield `user ${id} has a broken chain of ratings: ${JSON.stringify(changes)}`;
    const { wins, losses, draws, rating } = stats.get(id)[game];
    const kept = { wins, losses, draws, rating };
    if (!isDeepStrictEqual(kept, tally)) yield `user ${id} has ${JSON.stringify(kept)}, not ${JSON.stringify(tally)}`;
  }
}

/** Only a node that was itself cut off may skip events. */
function* checkGaps(gaps, faults) {
  for (const { roomId, from, to, line, at } of gaps) {
    const cutOff = /taken for dead|battles pause/.test(line.program.stderr.slice(line.logFrom));
    const last = faults.findLast((fault) => fault.at < at);
    if (cutOff || last?.kind.startsWith('Redis')) continue;
    yield `room ${roomId}: seq went from ${from} to ${to} on a sound node, after ${last?.kind}`;
  }
}

/** Gives the discrepancies in words. `told` has each room's distinct essences, and `matches` are oldest first. */
export function check({ matches, told, gaps, faults, archive }) {
  const problems = [];
  for (const match of matches) {
    const replay = archive.replays.get(match.battleId);
    const messages = [...told.get(match.at.room_id)].map((text) => JSON.parse(text));
    const found = replay ? [...checkAcknowledged(match, replay), ...checkTold(match, messages, replay)] : ['is lost'];
    problems.push(...found.map((problem) => `room ${match.at.room_id}: ${problem}`));
  }
  if (archive.running > 0) problems.push(`${archive.running} battles run on in the archive`);
  return [...problems, ...checkGaps(gaps, faults), ...checkStandings(matches, archive)];
}
