import { useStore } from '../app/hooks';
import { asAnotherGuest } from '../app/identity';
import { paths } from '../app/routes';
import { hasTwinTab } from '../app/twin-tabs';
import { texts } from '../texts/texts';

/** Seats a new guest opposite the user. An only tab has to stay the first player, so it opens a second one. */
export function AnotherGuest({ roomId }: { roomId: string }) {
  const here = useStore(hasTwinTab);
  const t = texts();
  return (
    <div class="stack tight">
      <p class="hint">{t.aloneHint}</p>
      <a
        class="button primary"
        href={asAnotherGuest(paths.room(roomId))}
        target={here ? '_self' : '_blank'}
        rel="noopener"
      >
        {here ? t.guestInThisTab : t.guestInNewTab}
      </a>
    </div>
  );
}
