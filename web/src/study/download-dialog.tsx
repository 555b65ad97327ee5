import { GAMES } from '../boards/games';
import { Dialog } from '../components/dialog';
import { Icon } from '../components/icon';
import type { GameName, RecordFormat } from '../protocol/types';
import { attempt } from '../services/toast';
import { words } from './texts';
import { TOOL_ICONS } from './tools';

interface Props {
  game: GameName;
  save: (format: RecordFormat) => Promise<void>;
  onClose: () => void;
}

export function DownloadDialog({ game, save, onClose }: Props) {
  const w = words();
  return (
    <Dialog title={w.download} onClose={onClose}>
      <ul class="list">
        {GAMES[game].formats.map((format) => (
          <li key={format}>
            <button class="line" onClick={() => attempt(save(format).then(onClose))}>
              <span class="summary">
                <strong>{w.formats[format]}</strong>
                <span class="hint">{w.formatHints[format]}</span>
              </span>
              <Icon path={TOOL_ICONS.download} />
            </button>
          </li>
        ))}
      </ul>
      {/MicroMessenger|\bQQ\//.test(navigator.userAgent) && <p class="hint">{w.openInBrowser}</p>}
    </Dialog>
  );
}
