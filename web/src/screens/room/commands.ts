// What can be done in a room, and which of it gets a place under the board.
import { GAMES } from '../../boards/games';
import { wordedMove } from '../../boards/opening';
import { ICONS } from '../../components/icon';
import type { Command } from '../../components/menu';
import { isWatchId, otherSeat } from '../../protocol/room-state';
import type { Battle, OfferKind, SeatIndex } from '../../protocol/types';
import { client } from '../../services/client';
import { redirect } from '../../services/router';
import { pathOutOf, paths } from '../../services/routes';
import { sitDown } from '../../services/seating';
import { attempt } from '../../services/toast';
import { texts } from '../../texts/texts';
import { tournamentWords } from '../../texts/tournaments';
import type { RoomDialog, Scene } from './scene';
import { words } from './words';

const PICTURES = {
  draw: 'M12 3.5a8.5 8.5 0 100 17 8.5 8.5 0 000-17zM8.5 10h7M8.5 14h7',
  resign: 'M6 21V4M6 5q3-2 6 0t7 0v9q-4 2-7 0t-6 0',
  chat: 'M5 5h14a1.5 1.5 0 011.5 1.5v9A1.5 1.5 0 0119 17h-8l-4 3.5V17H5a1.5 1.5 0 01-1.5-1.5v-9A1.5 1.5 0 015 5z',
  switch: 'M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4',
  kick: 'M9 4.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM2.5 20q.5-5.5 6.5-5.5t6.5 5.5M16.5 9l5 5M21.5 9l-5 5',
  share: 'M12 15V4M8 8l4-4 4 4M5 13v7h14v-7',
  review: 'M4 4v16h16M8 15l4-5 3 3 5-7',
};

export interface Tool extends Command {
  /** The one that the user most likely wants. */
  primary?: boolean;
  disabled?: boolean;
  count?: number;
}

interface Extras {
  flip: () => void;
  askHint: () => void;
  /** Null where the chat is in view. */
  unread: number | null;
}

export function toggleReady({ room, own }: Scene): void {
  attempt(client.request('room.ready', { room_id: room.id, ready: !own?.ready }));
}

/** Seats the computer, in the place of one that is there, and starts. */
export async function playComputer({ room, opponent }: Scene, level: number): Promise<void> {
  const inRoom = { room_id: room.id };
  if (opponent?.user.bot) await client.request('room.kick', { ...inRoom, user_id: opponent.user.id });
  await client.request('bot.add', { ...inRoom, level });
  await client.request('room.ready', { ...inRoom, ready: true });
}

/** The seat that made each move. */
function moversOf({ movers, moves, turn }: Battle): SeatIndex[] {
  return movers ?? moves.map((_, ply) => ((moves.length - ply) % 2 === 0 ? turn : otherSeat(turn)));
}

function battleTools({ state, room, running, side, opponent, open }: Scene, askHint: () => void): (Tool | false)[] {
  if (!running || side === null) return [];
  const w = words();
  const ask = (kind: OfferKind) => () =>
    attempt(client.request('battle.offer', { room_id: room.id, after_seq: room.seq, kind }));
  const againstBot = opponent?.user.bot ?? false;
  const ownTurn = running.turn === side;
  const left = running.undos_left[side];
  const busy = running.offer !== null || state.pending !== null || running.paused === true;
  const movers = moversOf(running);
  const undoable = againstBot ? movers.includes(side) : movers[movers.length - 1] === side;
  return [
    room.undo !== false && {
      icon: ICONS.undo,
      label: left === null ? w.undo : w.askUndo(left),
      action: ask('undo'),
      disabled: busy || left === 0 || !undoable,
    },
    againstBot && { icon: ICONS.hint, label: w.hint, action: askHint, disabled: busy || !ownTurn },
    { icon: PICTURES.draw, label: w.offerDraw, action: ask('draw'), disabled: busy },
    { icon: PICTURES.resign, label: w.resign, action: () => open('resign') },
  ];
}

export function commandsOf(scene: Scene, { flip, askHint, unread }: Extras): { tools: Tool[]; menu: Command[] } {
  const { room, running, own, opponent, choosesOpponent, open } = scene;
  const [t, w] = [texts(), words()];
  const inRoom = { room_id: room.id };
  const opening = (icon: string, label: string, dialog: RoomDialog): Tool => ({
    icon,
    label,
    action: () => open(dialog),
  });
  const finished = running ? null : room.battle;
  const atTable = own !== null && !running && !room.tournament;
  const againstBot = opponent?.user.bot ?? false;

  const chat = unread !== null && { ...opening(PICTURES.chat, w.chat, 'chat'), count: unread };
  const more = opening(ICONS.more, t.places.more, 'more');
  const watchers = opening(ICONS.eye, w.watchers, 'watchers');
  const turn = GAMES[room.game].board.handling === 'sliding' && { icon: ICONS.flip, label: t.flip, action: flip };
  const replay = finished && { icon: ICONS.history, label: w.replay, action: paths.replay(finished.id) };
  const review = finished && !GAMES[room.game].chance && {
    icon: PICTURES.review,
    label: w.review,
    action: `${paths.replay(finished.id)}?review=1`,
  };
  const wayOut = pathOutOf(room);
  const leave = { icon: ICONS.leave, label: t.leave, action: own ? () => attempt(client.leave(room.id)) : wayOut };
  const next = atTable && {
    icon: PICTURES.switch,
    label: w.switchTable,
    action: () => sitDown('room.switch', inRoom, redirect),
  };
  const kick = atTable && choosesOpponent && opponent && opening(PICTURES.kick, w.kick, { kick: opponent.user });
  const again = own?.ready ? w.unready : againstBot ? w.playAgain : w.rematch;
  const onward = opponent
    ? { icon: '', label: again, action: () => toggleReady(scene), primary: true }
    : next && { ...next, label: w.nextOpponent, primary: true };
  const hall = room.tournament && { icon: ICONS.trophy, label: tournamentWords().tournament, action: wayOut };
  const hasFreeSeat = room.seats.includes(null) && !room.tournament && !isWatchId(room.id);
  const sit = hasFreeSeat && { icon: '', label: w.takeSeat, action: paths.room(room.id), primary: true };
  const talk = (!againstBot || Boolean(unread)) && chat;

  let tools: (Tool | false | null)[];
  if (!own) tools = [sit, replay ?? (!sit && turn), !sit && watchers, chat, more, leave];
  else if (running) tools = [...battleTools(scene, askHint), talk, more];
  else if (hall) tools = [finished && { ...hall, primary: true }, replay, chat, more];
  else if (finished) tools = [onward, replay, talk || review, more, leave];
  else tools = [next, kick, chat, more, leave];

  const mayPass = running?.turn === scene.side && running.legal.includes('pass');
  const pass = () => {
    open(null);
    attempt(client.play('pass'));
  };
  const menu = [
    mayPass && { icon: ICONS.next, label: wordedMove('pass'), action: pass },
    !(own && finished) && hall,
    review,
    atTable &&
      choosesOpponent &&
      (!opponent || againstBot) &&
      opening(ICONS.computer, againstBot ? w.otherLevel : w.playComputer, 'computer'),
    opening(PICTURES.share, own && !opponent && !hall ? w.inviteFriend : w.inviteWatchers, 'invite'),
    ...[next, kick, turn, watchers, chat],
    opening(ICONS.settings, t.settings, 'settings'),
  ];
  const applies = (tool: Tool | false | null | undefined): tool is Tool => Boolean(tool);
  return { tools: tools.filter(applies), menu: menu.filter(applies).filter((command) => !tools.includes(command)) };
}
