import type { ComponentChildren } from 'preact';
import { Icon, ICONS } from '../../components/icon';
import { TermsLine } from '../../components/terms-line';
import type { Room } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { texts } from '../../texts/texts';
import { tournamentWords } from '../../texts/tournaments';
import type { Scene } from './scene';
import { words } from './words';
import * as css from './room.module.css';

export function roomTitle(room: Room): string {
  if (room.tournament) return tournamentWords().boardOf(room.tournament.round, room.tournament.board);
  return room.private ? words().privateRoomTitle : words().roomTitle(room.id);
}

export function RoomFacts({ scene: { room, open }, children }: { scene: Scene; children: ComponentChildren }) {
  return (
    <section class={classNames('card facts', css.facts)}>
      {children}
      <h1>{roomTitle(room)}</h1>
      <TermsLine room={room} />
      <button class="quiet" onClick={() => open('watchers')}>
        <Icon path={ICONS.eye} />
        {texts().watcherCount(room.watchers)}
      </button>
    </section>
  );
}
