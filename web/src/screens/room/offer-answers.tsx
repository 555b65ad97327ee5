import type { Offer } from '../../protocol/types';
import { client } from '../../services/client';
import { attempt } from '../../services/toast';
import { texts } from '../../texts/texts';
import type { Scene } from './scene';
import * as css from './room.module.css';

/** The offer that waits for the user's answer. */
export function offerTo({ running, side }: Scene): Offer | null {
  return running?.offer && side !== null && running.offer.seat !== side ? running.offer : null;
}

export function OfferAnswers({ roomId, offer }: { roomId: string; offer: Offer }) {
  const t = texts();
  const answer = (accept: boolean) => () =>
    attempt(client.request('battle.answer', { room_id: roomId, offer_id: offer.id, accept }));
  // Keyed, so that an offer which replaces another gets new buttons, which the tap guard holds back.
  return (
    <div key={offer.id} class={css.answers}>
      <button onClick={answer(false)}>{t.decline}</button>
      <button class="primary" onClick={answer(true)}>
        {t.accept}
      </button>
    </div>
  );
}
