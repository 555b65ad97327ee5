import { useState } from 'preact/hooks';
import { Confirm } from '../../components/dialog';
import { Select } from '../../components/field';
import { Problem } from '../../components/form';
import { Link } from '../../components/link';
import { Card } from '../../components/page';
import { RatingGain } from '../../components/rating-gain';
import type { ClubProgress, GameName } from '../../protocol/types';
import { client } from '../../services/client';
import { allPages } from '../../services/downloads';
import { useFetched } from '../../services/hooks';
import { preferences } from '../../services/preferences';
import { amended } from '../../services/query';
import { paths } from '../../services/routes';
import { ratingText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { act, type ClubProps, MAX_PUPILS_AT_ONCE } from './actions';
import { showCards } from './login-cards';
import { GameSelect } from './ranking';
import { words } from './texts';
import * as css from './clubs.module.css';

const PERIODS = [7, 30, 120, 365];

interface Chosen {
  club_id: string;
  user_ids: [string, ...string[]];
}

const ACTIONS = {
  newCards: async (pupils: Chosen) => showCards(pupils.club_id, await client.request('club.new_cards', pupils)),
  keep: (pupils: Chosen) => client.request('club.keep_pupils', { ...pupils, kept: true }),
  open: (pupils: Chosen) => client.request('club.keep_pupils', { ...pupils, kept: false }),
  release: (pupils: Chosen) => client.request('club.release_pupils', pupils),
  erase: (pupils: Chosen) => client.request('club.delete_pupils', pupils),
};
type ActionName = keyof typeof ACTIONS;

const nameIn = (row: ClubProgress) => row.pupil_name ?? row.user.name;
const dayText = (ms: number) => new Date(ms).toLocaleDateString(texts().tag, { month: 'numeric', day: 'numeric' });

function Actions({ clubId, pupils, onDone }: { clubId: string; pupils: ClubProgress[]; onDone: () => void }) {
  const [asked, setAsked] = useState<ActionName | null>(null);
  const [first, ...others] = pupils.map(({ user }) => user.id);
  const w = words();
  if (first === undefined) return <p class="hint">{w.chooseHint}</p>;
  if (pupils.length > MAX_PUPILS_AT_ONCE) return <p class="alarm">{w.atMost(MAX_PUPILS_AT_ONCE)}</p>;
  const names: ActionName[] = ['newCards', pupils.every(({ kept }) => kept) ? 'open' : 'keep', 'release', 'erase'];
  const run = (name: ActionName) => act(ACTIONS[name]({ club_id: clubId, user_ids: [first, ...others] }), onDone);
  return (
    <>
      <div class={css.actions}>
        {names.map((name) => (
          <button key={name} onClick={() => setAsked(name)}>
            {w.actions[name]}
          </button>
        ))}
      </div>
      {asked && (
        <Confirm
          title={w.chosen(pupils.length)}
          action={w.actions[asked]}
          onConfirm={() => run(asked)}
          onClose={() => setAsked(null)}
        >
          <p>{pupils.map(nameIn).join(', ')}</p>
          <p>{w.actionHints[asked]}</p>
        </Confirm>
      )}
    </>
  );
}

function Tick({ label, checked, onCheck }: { label: string; checked: boolean; onCheck: (checked: boolean) => void }) {
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={checked}
      onChange={(event) => onCheck(event.currentTarget.checked)}
    />
  );
}

function Figures({ row }: { row: ClubProgress }) {
  const w = words();
  return (
    <>
      <td>
        <Link to={paths.user(row.user.id)}>{nameIn(row)}</Link>
        {row.account !== nameIn(row) && <span class="hint">{row.account ?? w.roles.member}</span>}
        {row.role === 'pupil' && !row.kept && <span class="hint">{w.notKept}</span>}
      </td>
      <td>
        {row.wins}-{row.draws}-{row.losses}
      </td>
      <td>
        {row.rating === null ? '–' : ratingText({ ...row, rating: row.rating })}
        {row.rating_change !== 0 && <RatingGain change={row.rating_change} />}
      </td>
      <td>
        {row.bot_battles}
        {row.best_bot_level > 0 && <span class="hint">{w.beatLevel(row.best_bot_level)}</span>}
      </td>
      <td>{row.last_played_at > 0 ? dayText(row.last_played_at) : '–'}</td>
    </>
  );
}

function ProgressTable({ club, reload, rows }: ClubProps & { rows: ClubProgress[] }) {
  const [ticked, setTicked] = useState<string[]>([]);
  const pupils = rows.filter(({ role }) => role === 'pupil');
  const chosen = pupils.filter(({ user }) => ticked.includes(user.id));
  const w = words();
  const tick = (id: string, on: boolean) => setTicked(on ? [...ticked, id] : ticked.filter((other) => other !== id));
  const tickAll = (on: boolean) => setTicked(on ? pupils.map(({ user }) => user.id) : []);
  const done = () => {
    setTicked([]);
    reload();
  };
  return (
    <>
      <table class={css.progress}>
        <thead>
          <tr>
            <td>
              {pupils.length > 0 && (
                <Tick label={w.chooseAll} checked={chosen.length === pupils.length} onCheck={tickAll} />
              )}
            </td>
            {Object.values(w.columns).map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.user.id}>
              <td>
                {row.account !== null && (
                  <Tick
                    label={row.account}
                    checked={ticked.includes(row.user.id)}
                    onCheck={(on) => tick(row.user.id, on)}
                  />
                )}
              </td>
              <Figures row={row} />
            </tr>
          ))}
        </tbody>
      </table>
      {pupils.length > 0 && <Actions clubId={club.id} pupils={chosen} onDone={done} />}
    </>
  );
}

export function Pupils({ club, reload }: ClubProps) {
  const [game, setGame] = useState<GameName>(preferences.value.game);
  const [days, setDays] = useState(30);
  const load = (cursor: string | undefined) =>
    client.request('club.progress', { club_id: club.id, game, days, cursor });
  const fetched = useFetched(() => allPages(load), [game, days, club.members]);
  const rows = fetched.value?.flatMap((page) => page.rows);
  const w = words();
  const reloadBoth = () => {
    fetched.reload();
    reload();
  };
  const add = (
    <Link to={amended({ tab: 'pupils', add: 1 })} class="button primary">
      {w.addPupils}
    </Link>
  );
  return (
    <Card title={w.tabs.pupils} actions={add}>
      {rows?.length === 0 ? (
        <p class="empty">{w.noPupils}</p>
      ) : (
        <div class="row">
          <GameSelect game={game} onGame={setGame} />
          <Select legend={w.period} options={PERIODS} chosen={days} label={w.days} onChoose={setDays} />
        </div>
      )}
      <Problem error={fetched.error} own={w.errors} />
      {rows && rows.length > 0 && <ProgressTable club={club} reload={reloadBoth} rows={rows} />}
    </Card>
  );
}
