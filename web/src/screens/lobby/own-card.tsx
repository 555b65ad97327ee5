import { useState } from 'preact/hooks';
import { GAME_NAMES } from '../../boards/games';
import { Avatar } from '../../components/avatar';
import { Dialog } from '../../components/dialog';
import { Check, Field } from '../../components/field';
import { IconButton } from '../../components/icon';
import { Link } from '../../components/link';
import { onSubmit } from '../../components/on-submit';
import { Card } from '../../components/page';
import type { User } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { prefer, preferences } from '../../services/preferences';
import { paths } from '../../services/routes';
import { errorText, ratingText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { words } from './words';
import * as css from './lobby.module.css';

const LONGEST_NAME = 40;
const PEN = 'M4 20l1-4.5L16 4.5 19.5 8l-11 11zM13.5 7l3.5 3.5';

function NameDialog({ user, onClose }: { user: User; onClose: () => void }) {
  const [draft, setDraft] = useState(user.name);
  const [error, setError] = useState<string | null>(null);
  const name = draft.trim();
  const save = () => void client.rename(name).then(onClose, (refusal: unknown) => setError(errorText(refusal)));
  return (
    <Dialog title={words().changeName} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit(save)}>
        <Field label={words().yourName} value={draft} onValue={setDraft} maxLength={LONGEST_NAME} error={error} />
        <button class="primary" disabled={name === ''}>
          {texts().save}
        </button>
      </form>
    </Dialog>
  );
}

export function GuestCard({ user }: { user: User }) {
  const [renaming, setRenaming] = useState(false);
  const { value: site } = useFetched(() => client.request('site.get', {}));
  const w = words();
  return (
    <Card class={css.ownCard}>
      <div class="row">
        <Avatar user={user} />
        <p class="summary">
          <strong>{user.name}</strong>
          <span class="hint">{w.playingAs}</span>
        </p>
        <IconButton class="quiet" icon={PEN} label={w.changeName} onClick={() => setRenaming(true)} />
      </div>
      {site?.registration !== false && (
        <div class="row">
          <p class="summary hint">{w.whyRegister}</p>
          <Link to={paths.register} class="button">
            {w.register}
          </Link>
        </div>
      )}
      {renaming && <NameDialog user={user} onClose={() => setRenaming(false)} />}
    </Card>
  );
}

export function MemberCard({ user }: { user: User }) {
  const stats = useFetched(() => client.request('user.get', { user_id: user.id })).value?.stats;
  const t = texts();
  const ratings = stats && GAME_NAMES.map((game) => `${t.games[game]} ${ratingText(stats[game])}`);
  return (
    <Card class={css.ownCard}>
      <Link to={paths.user(user.id)} class="row">
        <Avatar user={user} />
        <p class="summary">
          <strong>{user.name}</strong>
          <span class="hint">{ratings?.join(' · ') ?? t.loading}</span>
        </p>
      </Link>
      <Check checked={preferences.value.rated} onCheck={(rated) => prefer('rated', rated)}>
        {words().ratedQuickJoin}
      </Check>
    </Card>
  );
}
