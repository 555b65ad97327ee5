import { Clock } from '../../components/player-bar';
import { roomAt } from '../../protocol/room-state';
import { classNames } from '../../services/class-names';
import { clockTime } from '../../services/clock-time';
import { useNow } from '../../services/hooks';
import { OfferAnswers, offerTo } from './offer-answers';
import { RunningStatus } from './room-panel';
import type { Scene } from './scene';
import { clockFace } from './seat-bar';
import * as css from './room.module.css';

/** For a dialog that covers a player's running battle: their clock, whose turn it is, and an offer to answer. */
export function Glance({ scene }: { scene: Scene }) {
  const { state, room, running, side } = scene;
  const now = useNow(running?.turn === side);
  if (!running || side === null) return null;
  const offer = offerTo(scene);
  return (
    <div class={classNames(css.steps, css.glance, offer && css.urgent)}>
      <div role="status">
        <RunningStatus scene={scene} battle={running} hint={undefined} />
      </div>
      {offer && <OfferAnswers roomId={room.id} offer={offer} />}
      {/* Last, which keeps the answers away from the chat's button below. */}
      <Clock {...clockFace(roomAt(state, clockTime(state, now)), side)} />
    </div>
  );
}
