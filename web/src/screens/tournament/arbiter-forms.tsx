// The contents of the arbiter's smaller dialogs.
import { useState } from 'preact/hooks';
import { Check, Field } from '../../components/field';
import { Form } from '../../components/form';
import { UserName } from '../../components/user-name';
import type { Reply, Tournament } from '../../protocol/types';
import { client } from '../../services/client';
import { navigate } from '../../services/router';
import { paths } from '../../services/routes';
import { attempt, tell } from '../../services/toast';
import { arbiterWords } from './arbiter-texts';
import { StartField } from './settings-form';
import { settingsWords } from './settings-texts';

export interface FormProps {
  tournament: Tournament;
  onDone: () => void;
}

/** Keeps the lines that were not taken, to be put right and sent again. */
export function EnterForm({ tournament, onDone }: FormProps) {
  const [text, setText] = useState('');
  const [problems, setProblems] = useState<Reply<'tournament.enter'>['problems']>([]);
  const a = arbiterWords();
  const enter = async () => {
    const reply = await client.request('tournament.enter', { tournament_id: tournament.id, text });
    tell(a.added(reply.entered));
    setProblems(reply.problems);
    setText(reply.problems.map((problem) => problem.text).join('\n'));
    if (reply.problems.length === 0) onDone();
  };
  return (
    <Form action={a.add} submit={enter}>
      <label class="field">
        <span>{a.list}</span>
        <textarea
          rows={6}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          autocapitalize="none"
          spellcheck={false}
          required
        />
      </label>
      <p class="hint">{a.listHint}</p>
      {problems.length > 0 && (
        <div role="alert">
          <p class="alarm">{a.notAdded}</p>
          {problems.map(({ line, text: typed, problem }) => (
            <p key={line}>
              <bdi>{typed}</bdi> — {a.problems[problem]}
            </p>
          ))}
        </div>
      )}
    </Form>
  );
}

export function ArbitersForm({ tournament }: FormProps) {
  const [name, setName] = useState('');
  const a = arbiterWords();
  const named = { tournament_id: tournament.id };
  const add = () => client.request('tournament.arbiter', { ...named, name }).then(() => setName(''));
  const remove = (userId: string) =>
    attempt(client.request('tournament.arbiter', { ...named, user_id: userId, remove: true }));
  return (
    <>
      <ul class="list">
        {tournament.arbiters.map((user, index) => (
          <li key={user.id}>
            <span class="summary">
              <UserName user={user} />
            </span>
            {index > 0 && <button onClick={() => remove(user.id)}>{a.remove}</button>}
          </li>
        ))}
      </ul>
      <Form action={a.add} submit={add} errors={{ not_found: a.noSuchUser }}>
        <Field label={a.arbiterName} value={name} onValue={setName} autocapitalize="none" required />
      </Form>
    </>
  );
}

export function CopyForm({ tournament, onDone }: FormProps) {
  const [name, setName] = useState(tournament.name);
  const [startsAt, setStartsAt] = useState(0);
  const [players, setPlayers] = useState(false);
  const [s, a] = [settingsWords(), arbiterWords()];
  const copy = async () => {
    const reply = await client.request('tournament.copy', {
      tournament_id: tournament.id,
      name,
      players,
      starts_at: startsAt || undefined,
    });
    onDone();
    navigate(paths.tournament(reply.tournament.id));
  };
  return (
    <Form action={s.create} submit={copy} errors={s.errors}>
      <Field label={s.name} value={name} onValue={setName} maxLength={40} required />
      <StartField round={1} time={startsAt} onTime={setStartsAt} />
      <Check checked={players} onCheck={setPlayers}>
        {a.copyPlayers}
      </Check>
    </Form>
  );
}

export function FinishForm({ tournament, onDone }: FormProps) {
  const a = arbiterWords();
  return (
    <Form
      action={a.finish}
      submit={() => client.request('tournament.finish', { tournament_id: tournament.id }).then(onDone)}
    >
      <p>{a.finishHint}</p>
    </Form>
  );
}

export function CancelForm({ tournament, onDone }: FormProps) {
  const a = arbiterWords();
  return (
    <Form
      danger
      action={a.cancel}
      submit={() => client.request('tournament.cancel', { tournament_id: tournament.id }).then(onDone)}
    >
      <p>{a.cancelHint}</p>
    </Form>
  );
}
