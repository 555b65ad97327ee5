// A tournament's terms, as they are first set and later changed.
import { useState } from 'preact/hooks';
import { Choice } from '../../components/choice';
import { Check, Field, Select, type OptionsProps } from '../../components/field';
import { Form } from '../../components/form';
import { RoomTerms, usualTerms, type Terms } from '../../components/room-terms';
import type { Tiebreak, Tournament, TournamentSettings, TournamentSystem } from '../../protocol/types';
import { client } from '../../services/client';
import { preferences } from '../../services/preferences';
import { redirect } from '../../services/router';
import { paths } from '../../services/routes';
import { texts } from '../../texts/texts';
import { tournamentWords } from '../../texts/tournaments';
import { settingsWords } from './settings-texts';
import { spanText, words } from './texts';
import * as css from './hall.module.css';

const SYSTEMS: TournamentSystem[] = ['swiss', 'round_robin', 'team_league'];
const minutes = (...counts: number[]) => counts.map((count) => count * 60_000);
const numbers = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const BREAKS = minutes(0, 1, 2, 3, 5, 10, 15, 30, 60, 24 * 60, 7 * 24 * 60);
const NO_SHOWS = minutes(1, 2, 3, 5, 10, 15, 30);
const DELAYS = minutes(0, 1, 2, 5, 10, 15, 30);

type Settings = Required<TournamentSettings>;
type Play = Terms & { rated: boolean; private: boolean };

const USUAL: Settings = {
  name: '',
  description: '',
  system: 'swiss',
  rounds: 5,
  cycles: 1,
  team_size: 3,
  seeding: 'rating',
  tiebreaks: [],
  no_show_ms: 300_000,
  delay_ms: 0,
  starts_at: 0,
  break_ms: 0,
  late_entry: true,
};

/** Also offers a value that an app has set. */
function NumberSelect({ options, chosen, ...rest }: OptionsProps<number>) {
  return (
    <Select {...rest} options={[...new Set([...options, chosen])].sort((one, other) => one - other)} chosen={chosen} />
  );
}

/** `time` is 0 for none. The field has the device's time zone. */
export function StartField({ round, time, onTime }: { round: number; time: number; onTime: (time: number) => void }) {
  const s = settingsWords();
  const local =
    time === 0 ? '' : new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  const [typed, setTyped] = useState(local);
  const change = (text: string) => {
    setTyped(text);
    onTime(Date.parse(text) || 0);
  };
  return <Field type="datetime-local" label={s.startOf(round)} hint={s.startHint} value={typed} onValue={change} />;
}

interface TiebreakProps {
  chosen: Tiebreak[];
  /** Whether choosing none leaves the system's own. */
  hasDefault: boolean;
  onChange: (tiebreaks: Tiebreak[]) => void;
}

function TiebreakFields({ chosen, hasDefault, onChange }: TiebreakProps) {
  const [w, s] = [words(), settingsWords()];
  const all = Object.keys(w.tiebreaks) as Tiebreak[];
  const field = (tiebreak: Tiebreak | null, place: number) => {
    const [before, after] = [chosen.slice(0, place), chosen.slice(place + 1)];
    return (
      <Select
        key={place}
        legend={s.tiebreak(place + 1)}
        options={[null, ...all.filter((name) => !before.includes(name))]}
        chosen={tiebreak}
        label={(name) =>
          name ? w.tiebreaks[name] : hasDefault && chosen.length === 0 ? s.usualTiebreaks : s.noTiebreak
        }
        onChoose={(name) => onChange([...before, ...(name ? [name] : []), ...after.filter((each) => each !== name)])}
      />
    );
  };
  return <>{[...chosen, null].slice(0, all.length).map(field)}</>;
}

interface Props {
  first: { settings: Settings; play: Play };
  /** The latest round that has started. From round 1 on, what is played is fixed. */
  round: number;
  action: string;
  submit: (settings: Settings, play: Play) => Promise<unknown>;
}

function SettingsForm({ first, round, action, submit }: Props) {
  const [settings, setSettings] = useState(first.settings);
  const [play, setPlay] = useState(first.play);
  const [t, s] = [texts(), settingsWords()];
  const { system } = settings;
  const open = round === 0;
  const set =
    <Key extends keyof Settings>(key: Key) =>
    (value: Settings[Key]) =>
      setSettings({ ...settings, [key]: value });
  const bound = <Key extends keyof Settings>(key: Key) => ({ chosen: settings[key], onChoose: set(key) });
  const setTerms = (terms: Terms) =>
    setPlay({ ...terms, keep_sides: undefined, rated: play.rated && terms.fen === undefined, private: play.private });
  return (
    <Form action={action} submit={() => submit(settings, play)} errors={s.errors}>
      <Field label={s.name} value={settings.name} onValue={set('name')} maxLength={40} required />
      {open && (
        <div class="stack tight">
          <Choice
            legend={s.system}
            options={SYSTEMS}
            label={(name) => tournamentWords().systems[name]}
            {...bound('system')}
          />
          <p class="hint">{s.systemHints[system]}</p>
        </div>
      )}
      {system === 'swiss' && (
        <NumberSelect legend={s.rounds} options={numbers(Math.max(1, round), 20)} label={String} {...bound('rounds')} />
      )}
      {open && system === 'team_league' && (
        <NumberSelect legend={s.boards} options={numbers(1, 10)} label={String} {...bound('team_size')} />
      )}
      {open && system !== 'swiss' && (
        <Check checked={settings.cycles === 2} onCheck={(checked) => set('cycles')(checked ? 2 : 1)}>
          {s.double}
        </Check>
      )}
      {open && <RoomTerms terms={play} onChange={setTerms} />}
      <StartField round={round + 1} time={settings.starts_at} onTime={set('starts_at')} />
      <NumberSelect
        legend={s.between}
        options={BREAKS}
        label={(ms) => (ms === 0 ? s.onWord : s.after(spanText(ms)))}
        {...bound('break_ms')}
      />
      <details class={css.more}>
        <summary>{s.more}</summary>
        <div class="stack">
          <label class="field">
            <span>{s.description}</span>
            <textarea
              rows={3}
              maxLength={500}
              value={settings.description}
              onInput={(event) => set('description')(event.currentTarget.value)}
            />
          </label>
          {open && (
            <>
              <Check
                checked={play.rated}
                disabled={play.fen !== undefined}
                onCheck={(rated) => setPlay({ ...play, rated })}
              >
                {t.rated}
              </Check>
              <Check checked={play.private} onCheck={(checked) => setPlay({ ...play, private: checked })}>
                {s.private} <span class="hint">{s.privateHint}</span>
              </Check>
              <Choice<Settings['seeding']>
                legend={s.seeding}
                options={['rating', 'entry']}
                label={(name) => s.seedings[name]}
                {...bound('seeding')}
              />
            </>
          )}
          {system === 'swiss' && (
            <Check checked={settings.late_entry} onCheck={set('late_entry')}>
              {s.lateEntry}
            </Check>
          )}
          <NumberSelect legend={s.noShow} options={NO_SHOWS} label={spanText} {...bound('no_show_ms')} />
          <NumberSelect
            legend={s.delay}
            options={DELAYS}
            label={(ms) => (ms === 0 ? s.noDelay : spanText(ms))}
            {...bound('delay_ms')}
          />
          {settings.delay_ms > 0 && <p class="hint">{s.delayHint}</p>}
          {system !== 'team_league' && (
            <NumberSelect legend={s.counted} options={numbers(1, 10)} label={String} {...bound('team_size')} />
          )}
          <TiebreakFields
            chosen={settings.tiebreaks}
            hasDefault={first.settings.tiebreaks.length === 0}
            onChange={set('tiebreaks')}
          />
        </div>
      </details>
    </Form>
  );
}

/** Leaves out what is as in `before`, so that the server's defaults and another arbiter's changes hold. */
function changes(before: Settings, settings: Settings): TournamentSettings {
  const changed = Object.entries(settings).filter(
    ([key, value]) => String(value) !== String(before[key as keyof Settings]),
  );
  const becomesSwiss = settings.system === 'swiss' && before.system !== 'swiss';
  return { ...Object.fromEntries(changed), ...(becomesSwiss && { rounds: settings.rounds }) };
}

export function CreateForm({ clubId }: { clubId?: string }) {
  const [pupils, setPupils] = useState(true);
  const first = { settings: USUAL, play: { ...usualTerms(preferences.value.game), rated: false, private: false } };
  const create = async (settings: Settings, play: Play) => {
    const { name, system } = settings;
    const rounds = system === 'swiss' ? settings.rounds : undefined;
    const { tournament } = await client.request('tournament.create', {
      ...play,
      ...changes(USUAL, settings),
      name,
      system,
      rounds,
      ...(clubId !== undefined && { club_id: clubId, pupils }),
    });
    redirect(paths.tournament(tournament.id));
  };
  const w = settingsWords();
  return (
    <>
      {clubId !== undefined && (
        <Check checked={pupils} onCheck={setPupils}>
          {w.enterPupils}
          <span class="hint">{w.membersOnly}</span>
        </Check>
      )}
      <SettingsForm first={first} round={0} action={w.create} submit={create} />
    </>
  );
}

function asSet(tournament: Tournament): Props['first'] {
  const {
    name,
    description,
    system,
    cycles,
    team_size,
    seeding,
    tiebreaks,
    no_show_ms,
    delay_ms,
    break_ms,
    late_entry,
  } = tournament;
  const { game, rule, opening, clock, rated, start_fen: fen } = tournament;
  const rounds = system === 'swiss' ? tournament.rounds : USUAL.rounds;
  const starts_at = tournament.starts_at ?? 0;
  return {
    settings: {
      name,
      description,
      system,
      rounds,
      cycles,
      team_size,
      seeding,
      tiebreaks,
      no_show_ms,
      delay_ms,
      starts_at,
      break_ms,
      late_entry,
    },
    play: { game, rule, opening, clock, fen, rated, private: tournament.private },
  };
}

export function EditForm({ tournament, onDone }: { tournament: Tournament; onDone: () => void }) {
  const [first] = useState(() => asSet(tournament));
  const save = (settings: Settings, play: Play) =>
    client
      .request('tournament.update', {
        tournament_id: tournament.id,
        ...changes(first.settings, settings),
        ...(play !== first.play && play),
      })
      .then(onDone);
  return <SettingsForm first={first} round={tournament.round} action={texts().save} submit={save} />;
}
