import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { client } from '../../app/client';
import { paths } from '../../app/routes';
import { attempt } from '../../app/toast';
import { GAMES } from '../../boards/games';
import { Link } from '../../components/link';
import type { Battle, OfferKind, Room, SeatIndex } from '../../protocol/types';
import { texts } from '../../texts/texts';

interface Props {
  room: Room;
  battle: Battle;
  /** Null for a watcher. */
  side: SeatIndex | null;
}

function statusText({ room, battle, side }: Props): string {
  const t = texts();
  const { offer, turn } = battle;
  const sides = t.sides[room.game];
  if (offer) return offer.seat === side ? t.offerSent[offer.kind] : t.offerFrom[offer.kind](sides[offer.seat]);
  const aims = GAMES[room.game].board.handling === 'placing' && matchMedia('(pointer: coarse)').matches;
  const parts = [battle.check && t.check, turn === side ? t.yourTurn : t.turnOf(sides[turn])];
  return [...parts, aims && turn === side && t.tapTwice].filter(Boolean).join(' · ');
}

function Panel({ text, urgent, children }: { text: string; urgent: boolean; children: ComponentChildren }) {
  return (
    <section class={urgent ? 'panel urgent' : 'panel'}>
      <p class="status" role="status">
        {text}
      </p>
      <div class="row even">{children}</div>
    </section>
  );
}

/** What can be done while a battle runs. Buttons have keys, so that focus never passes from one question to the next. */
export function BattlePanel(props: Props) {
  const { room, battle, side } = props;
  const [resigning, setResigning] = useState(false);
  const t = texts();
  const inBattle = { room_id: room.id, after_seq: room.seq };
  const { offer } = battle;

  if (side === null) {
    return (
      <Panel text={statusText(props)} urgent={false}>
        <Link to={paths.lobby} class="button">
          {t.stopWatching}
        </Link>
      </Panel>
    );
  }
  if (resigning) {
    return (
      <Panel text={t.confirmResign} urgent>
        <button key="confirm" class="primary" onClick={() => attempt(client.request('battle.resign', inBattle))}>
          {t.resign}
        </button>
        <button key="stay" onClick={() => setResigning(false)}>
          {t.keepPlaying}
        </button>
      </Panel>
    );
  }
  if (offer && offer.seat !== side) {
    const answer = (accept: boolean) =>
      attempt(client.request('battle.answer', { room_id: room.id, offer_id: offer.id, accept }));
    return (
      <Panel text={statusText(props)} urgent>
        <button key="accept" class="primary" onClick={() => answer(true)}>
          {t.accept}
        </button>
        <button key="decline" onClick={() => answer(false)}>
          {t.decline}
        </button>
      </Panel>
    );
  }

  const ask = (kind: OfferKind) => attempt(client.request('battle.offer', { ...inBattle, kind }));
  const undosLeft = battle.undos_left[side];
  const mayUndo = !offer && undosLeft > 0 && battle.turn !== side && battle.moves.length > 0;
  const warning = battle.turn === side ? battle.warnings?.[0] : undefined;
  const warningText = warning && `${t.warnings[warning.reason]} ${room.rule === 'wxf' ? t.willLose : t.willBeRefused}`;
  return (
    <Panel text={warningText ?? statusText(props)} urgent={warning !== undefined}>
      <button key="undo" disabled={!mayUndo} onClick={() => ask('undo')}>
        {t.askUndo(undosLeft)}
      </button>
      <button key="draw" disabled={offer !== null} onClick={() => ask('draw')}>
        {t.offerDraw}
      </button>
      <button key="resign" onClick={() => setResigning(true)}>
        {t.resign}
      </button>
    </Panel>
  );
}
