import { useState } from 'preact/hooks';
import { Confirm } from '../../components/dialog';
import { QrCode } from '../../components/qr-code';
import { Store } from '../../protocol/store';
import type { Club, LoginCard } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { saveText } from '../../services/downloads';
import { useStore } from '../../services/hooks';
import { paths } from '../../services/routes';
import { recall, remember } from '../../services/storage';
import { useTitle } from '../../services/title';
import { words } from './texts';
import * as css from './clubs.module.css';

interface Batch {
  cards: LoginCard[];
  refused?: { name: string }[];
}

/** By manager and club. The server can't show a password again, so this tab keeps them until the manager is done. */
const batches = new Store(JSON.parse(recall('sessionStorage', 'cards') ?? '{}') as Record<string, Batch | undefined>);
const keyOf = (clubId: string) => `${client.state.value.user?.id ?? ''} ${clubId}`;

export function showCards(clubId: string, batch: Batch | undefined): void {
  batches.set({ ...batches.value, [keyOf(clubId)]: batch });
  remember('sessionStorage', 'cards', JSON.stringify(batches.value));
  scrollTo(0, 0);
}

export function useCards(clubId: string): Batch | undefined {
  return useStore(batches)[keyOf(clubId)];
}

function loginLink({ account, password }: LoginCard): string {
  return `${location.origin}${paths.login}#${new URLSearchParams({ account, password }).toString()}`;
}

function Card({ club, card }: { club: Club; card: LoginCard }) {
  const w = words();
  return (
    <li>
      <div class="stack tight">
        <span>{club.name}</span>
        <h2>{card.name}</h2>
        <dl>
          <dt>{w.account}</dt>
          <dd>{card.account}</dd>
          <dt>{w.password}</dt>
          <dd>{card.password}</dd>
        </dl>
        <small>{location.host}</small>
      </div>
      <QrCode text={loginLink(card)} label={w.scanToLogIn(card.name)} />
    </li>
  );
}

export function LoginCards({ club, cards, refused = [] }: Batch & { club: Club }) {
  const [leaving, setLeaving] = useState(false);
  const w = words();
  useTitle(w.cards);
  const textOf = (card: LoginCard) =>
    [card.name, `${w.account}: ${card.account}`, `${w.password}: ${card.password}`, loginLink(card), ''].join('\r\n');
  const save = () => saveText(`${club.name} ${w.cards}.txt`, 'text/plain', `\ufeff${cards.map(textOf).join('\r\n')}`);
  return (
    <div class="page">
      <div class={classNames('stack', css.screenOnly)}>
        <h1>{w.cards}</h1>
        <p>{w.cardsHint}</p>
        {refused.length > 0 && <p class="alarm">{w.refused(refused.map(({ name }) => name).join(', '))}</p>}
        <div class="row even">
          <button class="primary" onClick={() => print()}>
            {w.print}
          </button>
          <button onClick={save}>{w.saveText}</button>
          <button onClick={() => setLeaving(true)}>{w.done}</button>
        </div>
      </div>
      <ul class={css.cards} aria-label={w.cards}>
        {cards.map((card) => (
          <Card key={card.user.id} club={club} card={card} />
        ))}
      </ul>
      {leaving && (
        <Confirm
          title={w.cards}
          action={w.done}
          onConfirm={() => showCards(club.id, undefined)}
          onClose={() => setLeaving(false)}
        >
          <p>{w.doneHint}</p>
        </Confirm>
      )}
    </div>
  );
}
