import type { ComponentChildren } from 'preact';
import { Icon, ICONS } from './icon';
import { Link } from './link';
import * as css from './setting.module.css';

interface Props {
  label: string;
  /** A path, or what to do. Without it, the value can't be changed. */
  opens?: string | (() => void);
  /** The present value. */
  children?: ComponentChildren;
}

/** A row of a `list` that opens a screen or a dialog. */
export function Setting({ label, opens, children }: Props) {
  const content = (
    <>
      <span class={css.label}>{label}</span>
      <span class={css.value}>{children}</span>
      {opens !== undefined && <Icon path={ICONS.next} />}
    </>
  );
  if (opens === undefined) return <li class={css.setting}>{content}</li>;
  return (
    <li class={css.setting}>
      {typeof opens === 'string' ? (
        <Link to={opens}>{content}</Link>
      ) : (
        <button class="line" onClick={opens}>
          {content}
        </button>
      )}
    </li>
  );
}
