import type { Room } from '../../protocol/types';
import { clockText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import type { Scene } from './scene';
import { words } from './words';

export function roomTitle(room: Room): string {
  return room.private ? words().privateRoomTitle : words().roomTitle(room.id);
}

export function termsText({ game, rule, clock, rated, seats }: Room): string {
  const t = texts();
  const counts = rated && !seats.some((seat) => seat?.user.bot);
  return [t.games[game], t.rules[rule], clockText(clock), counts && t.rated].filter(Boolean).join(' · ');
}

export function RoomFacts({ scene: { room, open } }: { scene: Scene }) {
  return (
    <section class="card facts room-facts">
      <div class="heading">
        <h1>{roomTitle(room)}</h1>
        <button class="quiet" onClick={() => open('watchers')}>
          {texts().watcherCount(room.watchers)}
        </button>
      </div>
      <p class="hint">{termsText(room)}</p>
    </section>
  );
}
