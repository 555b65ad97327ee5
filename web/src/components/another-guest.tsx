import { useStore } from '../services/hooks';
import { asAnotherGuest } from '../services/identity';
import { paths } from '../services/routes';
import { hasTwinTab } from '../services/twin-tabs';
import { defineTexts } from '../texts/texts';

const words = defineTexts(
  { here: 'Play as another guest in this tab', there: 'Play as another guest in a new tab' },
  { here: '在本标签页换一位游客来下', there: '在新标签页换一位游客来下' },
);

/** Seats a new guest opposite the user. An only tab has to stay the first player, so it opens a second one. */
export function AnotherGuest({ roomId }: { roomId: string }) {
  const here = useStore(hasTwinTab);
  if (!here && matchMedia('(pointer: coarse)').matches) return null;
  return (
    <a class="button quiet" href={asAnotherGuest(paths.room(roomId))} target={here ? '_self' : '_blank'} rel="noopener">
      {here ? words().here : words().there}
    </a>
  );
}
