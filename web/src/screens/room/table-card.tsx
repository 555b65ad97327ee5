import { useLayoutEffect, useState } from 'preact/hooks';
import { AnotherGuest } from '../../components/another-guest';
import { Levels } from '../../components/levels';
import { TermsLine } from '../../components/terms-line';
import { roomAt } from '../../protocol/room-state';
import { classNames } from '../../services/class-names';
import { clockTime } from '../../services/clock-time';
import { useMedia, useNow, useStore } from '../../services/hooks';
import { invites } from '../../services/invites';
import { attempt } from '../../services/toast';
import { texts } from '../../texts/texts';
import { playComputer, toggleReady } from './commands';
import type { Scene } from './scene';
import { words } from './words';
import * as css from './table-card.module.css';

const COMPUTER_OFFERED_AFTER_MS = 10_000;
/** A lower board has no room for the levels, which are then in a dialog. */
const ROOM_FOR_LEVELS = '(min-height: 451px)';

/** Null when the result of the last battle says all there is to say. */
export function tableStatus({ state, own, opponent }: Scene, now: number): string | null {
  const room = roomAt(state, clockTime(state, now));
  const w = words();
  if (room.countdown_left_ms !== null) return w.startsIn(Math.max(1, Math.ceil(room.countdown_left_ms / 1000)));
  if (room.status === 'BATTLE_OVER' || room.status === 'TIMEOUT' || room.status === 'BATTLE') return null;
  if (room.tournament) return room.battle ? null : texts().battleStarts;
  if (!own) return w.waitingForPlayers;
  if (!opponent) return room.battle ? w.opponentLeft : w.waitingForOpponent;
  if (own.ready) return w.waitingForReady;
  if (opponent.ready) return room.battle ? w.wantsRematch : w.opponentIsReady;
  return room.battle ? null : texts().opponentIsHere;
}

function Waiting({ scene }: { scene: Scene }) {
  const { room, choosesOpponent, open } = scene;
  const [long, setLong] = useState(false);
  const levelsFit = useMedia(ROOM_FOR_LEVELS);
  const invited = useStore(invites).sent.find(({ room_id }) => room_id === room.id)?.to;
  const w = words();
  useLayoutEffect(() => {
    const timer = setTimeout(() => setLong(choosesOpponent && !room.private), COMPUTER_OFFERED_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <>
      {invited && <p class="hint">{w.awaitingAnswer(invited.name)}</p>}
      <button class={long ? '' : 'primary'} onClick={() => open('invite')}>
        {w.inviteFriend}
      </button>
      {long && levelsFit ? (
        <div class={classNames('stack', css.offer)}>
          <p role="status">{w.nobodyComes}</p>
          <Levels onChoose={(level) => attempt(playComputer(scene, level))} />
        </div>
      ) : (
        choosesOpponent && (
          <button class={long ? 'primary' : ''} onClick={() => open('computer')}>
            {w.playComputer}
          </button>
        )
      )}
      <AnotherGuest roomId={room.id} />
    </>
  );
}

/** Lies on the board until there is a battle to show. */
export function TableCard({ scene }: { scene: Scene }) {
  const { room, own, opponent } = scene;
  const w = words();
  const status = tableStatus(scene, useNow(room.countdown_left_ms !== null));
  return (
    <section class={classNames('on-board stack', css.tableCard)}>
      <div class="stack tight">
        <h2>
          {(!opponent || own?.ready) && room.countdown_left_ms === null && <i class="spinner" />}
          <span role="status">{status}</span>
        </h2>
        <TermsLine room={room} />
      </div>
      {own && !opponent && !room.tournament && <Waiting scene={scene} />}
      {own && opponent && !room.tournament && (
        <button class={own.ready ? 'large' : 'primary large'} onClick={() => toggleReady(scene)}>
          {own.ready ? w.unready : w.ready}
        </button>
      )}
    </section>
  );
}
