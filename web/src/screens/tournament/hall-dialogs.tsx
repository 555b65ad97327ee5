// The hall's menu, and the dialogs that it opens.
import type { ComponentType } from 'preact';
import { Dialog } from '../../components/dialog';
import { EmbedCode } from '../../components/embed-code';
import { ICONS } from '../../components/icon';
import { Menu } from '../../components/menu';
import { account } from '../../services/account';
import { client } from '../../services/client';
import { saveUrl } from '../../services/downloads';
import { useOwnTournament } from '../../components/tournament-lines';
import type { Tournament } from '../../protocol/types';
import { amended } from '../../services/query';
import { navigate } from '../../services/router';
import { paths } from '../../services/routes';
import { attempt } from '../../services/toast';
import { language } from '../../texts/texts';
import { ActionLog } from './action-log';
import { ArbitersForm, CancelForm, CopyForm, EnterForm, FinishForm, type FormProps } from './arbiter-forms';
import { arbiterWords } from './arbiter-texts';
import { SharedLink } from './parts';
import { EditForm } from './settings-form';
import { words } from './texts';
import { isArbiter, takesPlayers } from './use-hall';

const PICTURES = {
  share: 'M12 15V4M8 8l4-4 4 4M5 13v7h14v-7',
  projector: 'M3.5 5h17v11h-17zM12 16v4M8 20h8',
  download: 'M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
};

function Share({ tournament }: { tournament: Tournament }) {
  return (
    <>
      <SharedLink tournament={tournament} />
      <EmbedCode wide path={paths.tournament(tournament.id)} />
    </>
  );
}

const CONTENTS = {
  share: Share,
  record: ActionLog,
  enter: EnterForm,
  settings: EditForm,
  arbiters: ArbitersForm,
  copy: CopyForm,
  finish: FinishForm,
  cancel: CancelForm,
} satisfies Record<string, ComponentType<FormProps>>;

export type HallDialog = keyof typeof CONTENTS | 'menu';

function titles(): Record<HallDialog, string> {
  const [w, a] = [words(), arbiterWords()];
  const { settings, copy, finish, cancel } = a;
  return {
    menu: w.more,
    share: w.share,
    record: w.record,
    enter: a.addPlayers,
    arbiters: w.arbiters,
    settings,
    copy,
    finish,
    cancel,
  };
}

interface Props {
  tournament: Tournament;
  open: (dialog: HallDialog | null) => void;
}

function HallMenu({ tournament, open }: Props) {
  const { id, status, round } = tournament;
  const own = useOwnTournament(id);
  const w = words();
  const arbitrates = isArbiter(tournament);
  const manages = arbitrates && status !== 'finished';
  const opening = (icon: string, dialog: HallDialog) => ({ icon, label: titles()[dialog], action: () => open(dialog) });
  const doing = (icon: string, label: string, action: () => void) => ({
    icon,
    label,
    action: () => {
      open(null);
      action();
    },
  });
  const download = (file: keyof typeof w.downloads) =>
    round > 0 &&
    doing(PICTURES.download, w.downloads[file], () => saveUrl(`/api/tournaments/${id}/${file}?lang=${language.value}`));
  // An arbiter who also plays in a league is entered with a team, from a list.
  const mayEnter = manages && status === 'open' && !own && tournament.system !== 'team_league';
  return (
    <Menu
      commands={[
        manages && takesPlayers(tournament) && opening(ICONS.plus, 'enter'),
        manages && opening(ICONS.settings, 'settings'),
        manages && opening(ICONS.people, 'arbiters'),
        mayEnter &&
          doing(ICONS.trophy, w.enter, () => attempt(client.request('tournament.join', { tournament_id: id }))),
        opening(PICTURES.share, 'share'),
        doing(PICTURES.projector, w.projector, () => navigate(amended({ view: 'projector' }))),
        download('standings'),
        download('pairings'),
        download('games'),
        opening(ICONS.history, 'record'),
        arbitrates && opening(PICTURES.copy, 'copy'),
        manages && round > 0 && round < tournament.rounds && opening(ICONS.last, 'finish'),
        status !== 'finished' && (arbitrates || account.value?.admin) && opening(ICONS.close, 'cancel'),
      ]}
    />
  );
}

export function HallDialogs({ dialog, tournament, open }: Props & { dialog: HallDialog }) {
  const close = () => open(null);
  const Content = dialog === 'menu' ? null : CONTENTS[dialog];
  return (
    <Dialog key={dialog} title={titles()[dialog]} onClose={close}>
      {Content ? <Content tournament={tournament} onDone={close} /> : <HallMenu tournament={tournament} open={open} />}
    </Dialog>
  );
}
