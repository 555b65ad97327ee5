import type { ComponentChildren } from 'preact';
import { Icon, ICONS } from './icon';
import { Link } from './link';
import './setting.css';

interface Props {
  label: string;
  /** A path, or what to do. */
  opens: string | (() => void);
  /** The present value. */
  children?: ComponentChildren;
}

/** A row of a `list` that opens a screen or a dialog. */
export function Setting({ label, opens, children }: Props) {
  const content = (
    <>
      <span class="setting-label">{label}</span>
      <span class="setting-value">{children}</span>
      <Icon path={ICONS.next} />
    </>
  );
  return (
    <li class="setting">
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
