import { Fragment } from 'preact';
import { Card } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import type { AuditEntry } from '../../protocol/types';
import { client } from '../../services/client';
import { dateText } from '../../texts/phrases';
import { lookUp, texts } from '../../texts/texts';
import { spanText } from './spans';
import { words } from './texts';
import { recordedName, UserLink } from './user-link';
import * as css from './admin.module.css';

/** The server writes some notes in a fixed English form; any other note shows as it is. */
function noteText({ action, note, users = [] }: AuditEntry): string {
  const w = words();
  const sanction = /^admin\.(mute|ban)$/.test(action) && /^(\d+) ms(, with addresses)?\. ?(.*)$/s.exec(note);
  if (sanction) {
    const [, ms, addresses, reason] = sanction;
    return [ms === '0' ? w.lifted : spanText(Number(ms)), addresses && w.withAddress, reason]
      .filter(Boolean)
      .join(' · ');
  }
  const cleared = action === 'admin.clear_library' && /^(\d+) (private )?games(?:: (.*))?$/s.exec(note);
  if (cleared) return [w.clearedGames(Number(cleared[1]), Boolean(cleared[2])), cleared[3]].filter(Boolean).join(' · ');
  const period = action === 'admin.export' && /^from (\d+) to (\d+)$/.exec(note);
  if (period) return `${dateText(Number(period[1]))} – ${dateText(Number(period[2]))}`;
  const order = action.startsWith('watch.') && /^(muted|unmuted|kicked) (\w+)$/.exec(note);
  if (order) return [lookUp(w.orders, order[1]), order[2] === 'everyone' && w.allWatchers].filter(Boolean).join(' · ');
  if (action === 'admin.open_table') return users.length > 0 ? '' : note.replace(' and ', ' · ');
  const rights = action.endsWith('.guests') && /^chat: (\w+), watch: (\w+)$/.exec(note);
  return rights ? w.guestRights(rights[1] === 'true', rights[2] === 'true') : note;
}

/** The id of a battle, a report or a user tells a reader nothing. A room's or a record's number does. */
function targetText(target: string): string {
  if (target === 'a private room') return words().privateTable;
  return lookUp(texts().games, target) ?? (/^\d+$/.test(target) ? target : '');
}

function EntryLine({ entry }: { entry: AuditEntry }) {
  const { admin, action, target, target_user, users = [], at } = entry;
  const place = target_user ? '' : targetText(target);
  const w = words();
  return (
    <li class={css.text}>
      <p>
        <strong>{lookUp(w.actions, action) ?? action}</strong>{' '}
        {place}
        {(target_user ? [target_user] : users).map((user, index) => (
          <Fragment key={user.id}>
            {(index > 0 || place !== '') && ' · '}
            <UserLink user={user} />
          </Fragment>
        ))}
      </p>
      <p>{noteText(entry)}</p>
      <p class="hint">
        <bdi>{admin ? recordedName(admin) : w.commandLine}</bdi> · {dateText(at)}
      </p>
    </li>
  );
}

export function AuditLog() {
  const load = async (from: string | undefined) => {
    const { entries, cursor } = await client.request('admin.audit', { limit: 50, cursor: from });
    return { items: entries, cursor };
  };
  return (
    <Card>
      <PagedList
        class={css.list}
        load={load}
        show={(entry) => <EntryLine entry={entry} />}
        emptyText={words().noEntries}
      />
    </Card>
  );
}
