// The arbiter's next step, at the top of the hall.
import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Problem, useTask } from '../../components/form';
import { Card } from '../../components/page';
import { Refusal } from '../../protocol/refusal';
import type { Tournament } from '../../protocol/types';
import { client } from '../../services/client';
import { attempt } from '../../services/toast';
import { arbiterWords } from './arbiter-texts';
import type { HallDialog } from './hall-dialogs';
import { Pairings } from './pairings';
import { Pending, SharedLink } from './parts';
import { takesPlayers, useCurrent } from './use-hall';

/** Names the round, so that a second tap or a second arbiter cannot start the one after. */
function startRound({ id, round }: Tournament): Promise<unknown> {
  return client.request('tournament.start_round', { tournament_id: id, round: round + 1 });
}

function DraftDialog({ tournament, onClose }: { tournament: Tournament; onClose: () => void }) {
  const named = { tournament_id: tournament.id };
  const { value, error, reload } = useCurrent(tournament, () => client.request('tournament.draft', named));
  const [picked, setPicked] = useState<string | null>(null);
  const a = arbiterWords();
  const onPick = (userId: string) => {
    setPicked(picked === null ? userId : null);
    if (picked === null || picked === userId) return;
    attempt(
      client.request('tournament.amend', { ...named, swap: [picked, userId], version: value?.version }).finally(reload),
    );
  };
  return (
    <Dialog title={a.draftOf(tournament.round + 1)} onClose={onClose}>
      {value ? (
        <>
          <p class="hint">{a.draftHint}</p>
          <Pairings tournament={tournament} round={value.round} picking={{ picked, onPick }} />
          <div class="row even">
            <button onClick={() => attempt(client.request('tournament.draft', { ...named, anew: true }).then(reload))}>
              {a.pairAnew}
            </button>
            <button class="primary" onClick={() => attempt(startRound(tournament))}>
              {a.start(tournament.round + 1)}
            </button>
          </div>
        </>
      ) : (
        <Pending error={error} />
      )}
    </Dialog>
  );
}

interface Props {
  tournament: Tournament;
  open: (dialog: HallDialog) => void;
}

function BetweenRounds({ tournament, open }: Props) {
  const { round, stalled, status } = tournament;
  const [drafting, setDrafting] = useState(false);
  const { busy, error = stalled ? new Refusal({ code: 'wrong_state', detail: stalled }) : undefined, run } = useTask();
  const a = arbiterWords();
  const isStuck =
    round > 0 && error instanceof Refusal && ['no_pairing', 'too_few_players'].includes(error.detail ?? '');
  return (
    <Card>
      {status === 'open' && <SharedLink tournament={tournament} />}
      <div class="row even">
        {takesPlayers(tournament) && <button onClick={() => open('enter')}>{a.addPlayers}</button>}
        <button onClick={() => setDrafting(true)}>{a.seeDraft}</button>
      </div>
      <Problem error={error} />
      {isStuck && <button onClick={() => open('finish')}>{a.finish}</button>}
      <button class="primary large" aria-disabled={busy} onClick={() => run(() => startRound(tournament))}>
        {a.start(round + 1)}
      </button>
      {drafting && <DraftDialog tournament={tournament} onClose={() => setDrafting(false)} />}
    </Card>
  );
}

export function ArbiterCard({ tournament, open }: Props) {
  const a = arbiterWords();
  if (tournament.status === 'finished') return <button onClick={() => open('copy')}>{a.copy}</button>;
  if (tournament.playing > 0) return <p class="hint">{a.tapBoard}</p>;
  return <BetweenRounds key={tournament.round} tournament={tournament} open={open} />;
}
