import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { errorText } from '../texts/phrases';
import { onSubmit } from './on-submit';

interface Task {
  busy: boolean;
  /** Of the last run. */
  error?: unknown;
  run: (action: () => Promise<unknown>) => void;
}

/** Runs one action at a time. */
export function useTask(): Task {
  const [state, setState] = useState<Omit<Task, 'run'>>({ busy: false });
  const run = (action: () => Promise<unknown>) => {
    if (state.busy) return;
    setState({ busy: true });
    action().then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, error }),
    );
  };
  return { ...state, run };
}

/** `own` is as for errorText. */
export function Problem({ error, own }: { error: unknown; own?: Record<string, string> }) {
  if (error === undefined) return null;
  return (
    <p class="alarm" role="alert">
      {errorText(error, own)}
    </p>
  );
}

interface Props {
  action: string;
  submit: () => Promise<unknown>;
  errors?: Record<string, string>;
  danger?: boolean;
  children?: ComponentChildren;
}

/** A form that keeps what was typed when it is refused, and says why above its button. */
export function Form({ action, submit, errors, danger, children }: Props) {
  const { busy, error, run } = useTask();
  return (
    <form class="stack" onSubmit={onSubmit(() => run(submit))}>
      {children}
      <Problem error={error} own={errors} />
      <button class={danger ? 'danger large' : 'primary large'} aria-disabled={busy}>
        {action}
      </button>
    </form>
  );
}
