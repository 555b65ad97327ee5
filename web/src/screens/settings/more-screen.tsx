import { ICONS } from '../../components/icon';
import { Menu } from '../../components/menu';
import { Card, Page } from '../../components/page';
import { account } from '../../services/account';
import { client } from '../../services/client';
import { useStore } from '../../services/hooks';
import { installPrompt } from '../../services/install';
import { paths } from '../../services/routes';
import { attempt } from '../../services/toast';
import { texts } from '../../texts/texts';
import { tournamentWords } from '../../texts/tournaments';
import { words } from './words';

const PERSON = 'M12 4a4 4 0 100 8 4 4 0 000-8zM4.5 20.5Q5 15 12 15t7.5 5.5';
const KEY = 'M8 12a4 4 0 100 8 4 4 0 000-8zM11 13l9-9M16 8l3 3';
const SHIELD = 'M12 3l8 3v6q0 6.5-8 9-8-2.5-8-9V6z';
const ARROW_DOWN = 'M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14';
const FLAG = 'M6 21V4h12l-3 4.5 3 4.5H6';
const SHEET = 'M6 3.5h12v17H6zM9 8h6M9 12h6M9 16h3';

export function MoreScreen() {
  const { user } = useStore(client.state);
  const own = useStore(account);
  const offer = useStore(installPrompt);
  const [t, w] = [texts(), words()];
  const install = () => {
    if (offer) attempt(offer.prompt());
    installPrompt.set(null);
  };
  return (
    <Page title={t.places.more} width="form">
      <Card>
        <Menu
          commands={[
            user && { icon: PERSON, label: w.profile, action: paths.user(user.id) },
            { icon: ICONS.settings, label: t.settings, action: paths.settings },
            { icon: KEY, label: t.account, action: paths.account },
            user?.guest && { icon: ICONS.leave, label: w.logInOrRegister, action: paths.login },
          ]}
        />
      </Card>
      <Card>
        <Menu
          commands={[
            { icon: ICONS.board, label: t.places.board, action: paths.board },
            { icon: ICONS.trophy, label: tournamentWords().tournaments, action: paths.tournaments },
            { icon: FLAG, label: w.clubs, action: paths.clubs },
            { icon: ICONS.library, label: t.studies, action: paths.studies },
            { icon: ICONS.puzzles, label: t.puzzles, action: paths.puzzles },
            { icon: ICONS.people, label: w.online, action: paths.online },
            { icon: ICONS.star, label: t.friends, action: paths.friends },
            offer && { icon: ARROW_DOWN, label: w.install, action: install },
            own?.admin && { icon: SHIELD, label: w.admin, action: paths.admin },
            { icon: SHEET, label: w.releases, action: paths.releases },
          ]}
        />
      </Card>
    </Page>
  );
}
