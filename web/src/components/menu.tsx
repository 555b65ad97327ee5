import { Icon, ICONS } from './icon';
import { Link } from './link';

export interface Command {
  icon: string;
  label: string;
  /** An address to go to, or something to do. */
  action: string | (() => void);
}

/** Rows that each lead somewhere. Entries that do not apply are left falsy. */
export function Menu({ commands }: { commands: (Command | false | null | undefined)[] }) {
  const row = ({ icon, label, action }: Command) => {
    const face = (
      <>
        <Icon path={icon} />
        <span class="summary">{label}</span>
        <Icon path={ICONS.next} />
      </>
    );
    return (
      <li key={label}>
        {typeof action === 'string' ? (
          <Link to={action}>{face}</Link>
        ) : (
          <button class="line" onClick={action}>
            {face}
          </button>
        )}
      </li>
    );
  };
  return <ul class="list menu">{commands.map((command) => command && row(command))}</ul>;
}
