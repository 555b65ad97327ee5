import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Check, Field } from '../../components/field';
import { ICONS } from '../../components/icon';
import { Menu } from '../../components/menu';
import { onSubmit } from '../../components/on-submit';
import { Card } from '../../components/page';
import { PairingTerms, usualTerms } from '../../components/room-terms';
import { client } from '../../services/client';
import { preferences } from '../../services/preferences';
import { navigate } from '../../services/router';
import { pathOfInvitation, paths } from '../../services/routes';
import { vacating } from '../../services/seating';
import { attempt, tell } from '../../services/toast';
import { texts } from '../../texts/texts';
import { tournamentWords } from '../../texts/tournaments';
import { words } from './words';
import * as css from './lobby.module.css';

const SCALES = 'M12 4v16M8 20h8M5 7h14M5 7l-3 7q3 2.5 6 0zM19 7l-3 7q3 2.5 6 0z';

function JoinForm() {
  const [typed, setTyped] = useState('');
  const w = words();
  const join = () => {
    const path = pathOfInvitation(typed);
    if (path === null) tell(w.notARoom);
    else navigate(path);
  };
  return (
    <form class="row bottom" onSubmit={onSubmit(join)}>
      <Field label={w.roomIdOrLink} value={typed} onValue={setTyped} autocapitalize="none" autocomplete="off" />
      <button>{w.join}</button>
    </form>
  );
}

function MatchDialog({ onClose }: { onClose: () => void }) {
  const mayRate = client.state.value.user?.guest === false;
  const [terms, setTerms] = useState(usualTerms(preferences.value.game));
  const [rated, setRated] = useState(mayRate && preferences.value.rated);
  const seek = () => {
    onClose();
    scrollTo(0, 0);
    attempt(vacating(() => client.seek({ ...terms, rated })));
  };
  return (
    <Dialog title={words().match} onClose={onClose}>
      <PairingTerms terms={terms} onChange={setTerms} />
      {mayRate && (
        <Check checked={rated} onCheck={setRated}>
          {texts().rated}
        </Check>
      )}
      <button class="primary large" onClick={seek}>
        {words().seek}
      </button>
    </Dialog>
  );
}

export function FriendsCard() {
  const [matching, setMatching] = useState(false);
  const w = words();
  return (
    <Card title={w.withPeople} class={css.friends}>
      <Menu
        commands={[
          { icon: ICONS.plus, label: texts().createRoom, action: paths.create },
          { icon: SCALES, label: w.match, action: () => setMatching(true) },
          { icon: ICONS.trophy, label: tournamentWords().tournaments, action: paths.tournaments },
          { icon: ICONS.people, label: w.online, action: paths.online },
          { icon: ICONS.star, label: texts().friends, action: paths.friends },
        ]}
      />
      <JoinForm />
      {matching && <MatchDialog onClose={() => setMatching(false)} />}
    </Card>
  );
}
