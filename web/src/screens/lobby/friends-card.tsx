import { useState } from 'preact/hooks';
import { navigate } from '../../app/router';
import { pathOfInvitation } from '../../app/routes';
import { tell } from '../../app/toast';
import { onSubmit } from '../../components/on-submit';
import { texts } from '../../texts/texts';
import { CreateForm } from './create-form';

function JoinForm() {
  const [typed, setTyped] = useState('');
  const t = texts();
  const join = () => {
    const path = pathOfInvitation(typed);
    if (path === null) tell(t.notARoom);
    else navigate(path);
  };
  return (
    <form class="row bottom" onSubmit={onSubmit(join)}>
      <label class="field">
        <span>{t.roomIdOrLink}</span>
        <input
          value={typed}
          autocapitalize="none"
          autocomplete="off"
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <button>{t.join}</button>
    </form>
  );
}

export function FriendsCard() {
  const [creating, setCreating] = useState(false);
  const t = texts();
  if (creating) return <CreateForm onCancel={() => setCreating(false)} />;
  return (
    <section class="card stack">
      <h2>{t.withFriends}</h2>
      <button onClick={() => setCreating(true)}>{t.createRoom}</button>
      <JoinForm />
    </section>
  );
}
