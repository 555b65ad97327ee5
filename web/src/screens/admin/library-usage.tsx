import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Check, Field } from '../../components/field';
import { Form } from '../../components/form';
import { Awaited } from '../../components/notice';
import { Card } from '../../components/page';
import type { Holding, LibraryOwner } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { tell } from '../../services/toast';
import { defineTexts } from '../../texts/texts';
import { words as adminWords } from './texts';
import { UserLink } from './user-link';
import * as css from './admin.module.css';

const games = (count: number) => (count === 1 ? '1 game' : `${count.toLocaleString('en')} games`);

const words = defineTexts(
  {
    used: (percent: number) => `The library is ${percent}% full.`,
    holding: (count: number, hidden: number, size: string) => `${games(count)}, ${hidden} private, ${size}`,
    noOwners: 'No user keeps games here.',
    clear: 'Clear',
    clearTitle: 'Delete this user’s games?',
    onlyPrivate: 'Only the private ones',
    noWayBack: 'They cannot be brought back.',
    deleteGames: (count: number) => `Delete ${games(count)}`,
    deleted: (count: number) => `Deleted ${games(count)}.`,
  },
  {
    used: (percent) => `棋谱库已用 ${percent}%。`,
    holding: (count, hidden, size) => `${count} 局，其中私密 ${hidden} 局，共 ${size}`,
    noOwners: '还没有用户存放棋谱。',
    clear: '清理',
    clearTitle: '删除这位用户的棋谱？',
    onlyPrivate: '只删除私密棋谱',
    noWayBack: '删除后无法恢复。',
    deleteGames: (count) => `删除 ${count} 局`,
    deleted: (count) => `已删除 ${count} 局。`,
  },
);

function holdingText({ games: count, private_games, bytes }: Holding): string {
  const kib = Math.ceil(bytes / 1024);
  return words().holding(count, private_games, kib < 1024 ? `${kib} KB` : `${(kib / 1024).toFixed(1)} MB`);
}

interface ClearProps {
  owner: LibraryOwner;
  onCleared: () => void;
  onClose: () => void;
}

function ClearDialog({ owner, onCleared, onClose }: ClearProps) {
  const [onlyPrivate, setOnlyPrivate] = useState(owner.private_games > 0);
  const [reason, setReason] = useState('');
  const w = words();
  const clear = async () => {
    const fields = { user_id: owner.user.id, only_private: onlyPrivate, reason: reason.trim() };
    tell(w.deleted((await client.request('admin.clear_library', fields)).deleted));
    onCleared();
    onClose();
  };
  return (
    <Dialog title={w.clearTitle} onClose={onClose}>
      <Form action={w.deleteGames(onlyPrivate ? owner.private_games : owner.games)} submit={clear} danger>
        <p>
          <bdi>{owner.user.name}</bdi> · {w.noWayBack}
        </p>
        <Check checked={onlyPrivate} onCheck={setOnlyPrivate} disabled={owner.private_games === 0}>
          {w.onlyPrivate}
        </Check>
        <Field label={adminWords().reason} value={reason} onValue={setReason} maxLength={200} />
      </Form>
    </Dialog>
  );
}

/** How full the library is, and the users who keep the most. */
export function LibraryUsage() {
  const { value: usage, error, reload } = useFetched(() => client.request('admin.library', {}));
  const [clearing, setClearing] = useState<LibraryOwner | null>(null);
  const w = words();
  if (!usage) return <Awaited error={error} />;
  const share = Math.max(usage.games / usage.max_games, usage.bytes / usage.max_bytes);
  return (
    <>
      <Card>
        <p class="summary">
          <strong>{w.used(Math.floor(100 * share))}</strong>
          <span class="hint">{holdingText(usage)}</span>
        </p>
      </Card>
      <Card>
        {usage.owners.length === 0 ? (
          <p class="hint">{w.noOwners}</p>
        ) : (
          <ul class={css.list}>
            {usage.owners.map((owner) => (
              <li key={owner.user.id} class={classNames('row', css.text)}>
                <p class="summary">
                  <UserLink user={owner.user} />
                  <span class="hint">{holdingText(owner)}</span>
                </p>
                <button onClick={() => setClearing(owner)}>{w.clear}</button>
              </li>
            ))}
          </ul>
        )}
      </Card>
      {clearing && <ClearDialog owner={clearing} onCleared={reload} onClose={() => setClearing(null)} />}
    </>
  );
}
