import { useState } from 'preact/hooks';
import { GAME_NAMES } from '../../boards/games';
import { Dialog } from '../../components/dialog';
import { Select } from '../../components/field';
import { Figures } from '../../components/figures';
import { Form } from '../../components/form';
import { Awaited } from '../../components/notice';
import { Card, Page } from '../../components/page';
import { Tabs } from '../../components/tabs';
import type { BeatenOpponent, Neighbour, User } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { amend } from '../../services/query';
import type { ScreenProps } from '../../services/routes';
import { tell } from '../../services/toast';
import { dayText, nameOf, ratingText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { Moves } from './fair-play-moves';
import { words } from './fair-play-texts';
import { SanctionButtons } from './sanction';
import { DAY_MS } from './spans';
import { UserLink } from './user-link';

const PERIODS_IN_DAYS = [null, 7, 30, 365];

function RefundDialog({ user, onClose }: { user: User; onClose: () => void }) {
  const [days, setDays] = useState<number | null>(null);
  const w = words();
  const refund = async () => {
    const since = days === null ? 0 : Date.now() - days * DAY_MS;
    const { points, users } = await client.request('admin.refund', { user_id: user.id, since });
    tell(w.refunded(points, users));
    onClose();
  };
  return (
    <Dialog title={w.refund} onClose={onClose}>
      <p>{w.refundEffect}</p>
      <Form action={w.refund} submit={refund}>
        <Select
          legend={w.period}
          options={PERIODS_IN_DAYS}
          chosen={days}
          label={(option) => (option === null ? w.allTime : w.lastDays(option))}
          onChoose={setDays}
        />
      </Form>
    </Dialog>
  );
}

function beatenRow({ user, battles, wins, short_wins, points, provisional, shares_address }: BeatenOpponent) {
  const notes = [provisional && texts().provisional, shares_address && words().sameAddress].filter(Boolean);
  const name = (
    <>
      <UserLink user={user} /> <span class="hint">{notes.join(' · ')}</span>
    </>
  );
  return [name, `${wins}/${battles}`, short_wins, points];
}

function neighbourRow({ user, addresses, seen_on }: Neighbour) {
  return [<UserLink key={user.id} user={user} />, addresses, dayText(seen_on, 'UTC')];
}

export function FairPlayScreen({ id, query }: ScreenProps) {
  const game = GAME_NAMES.find((name) => name === query.get('game')) ?? 'xiangqi';
  const profile = useFetched(() => client.request('user.get', { user_id: id }), [id]);
  const { value, error, reload } = useFetched(() => client.request('admin.fair_play', { user_id: id, game }), [id, game]);
  const [refunding, setRefunding] = useState(false);
  const [t, w] = [texts(), words()];
  if (!profile.value || !value) return <Awaited error={error ?? profile.error} />;
  const { user, stats } = profile.value;
  return (
    <Page title={`${w.title} · ${nameOf(user)}`} width="narrow">
      <p class="hint">{w.caution}</p>
      <Tabs
        legend={t.game}
        options={GAME_NAMES}
        chosen={game}
        label={(name) => `${t.games[name]} ${ratingText(stats[name])}`}
        onChoose={(name) => amend({ game: name })}
      />
      <Moves own={value.own} peers={value.peers} onReviewed={reload} />
      {value.wins > 0 && (
        <Card title={w.wins(value.wins)}>
          <Figures headings={w.beatenColumns} rows={value.beaten.map(beatenRow)} />
        </Card>
      )}
      <Card title={w.neighbours}>
        {value.neighbours.length === 0 ? (
          <p class="empty">{w.noNeighbours}</p>
        ) : (
          <Figures headings={w.neighbourColumns} rows={value.neighbours.map(neighbourRow)} />
        )}
      </Card>
      <div class="row even wrap">
        <SanctionButtons user={user} />
        <button onClick={() => setRefunding(true)}>{w.refund}</button>
      </div>
      {refunding && <RefundDialog user={user} onClose={() => setRefunding(false)} />}
    </Page>
  );
}
