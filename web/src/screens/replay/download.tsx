import { useState } from 'preact/hooks';
import { GAMES } from '../../boards/games';
import type { GameName, RecordFormat } from '../../protocol/types';
import { texts } from '../../texts/texts';

/** Long enough for a browser that asks before it saves. */
const BLOB_KEPT_MS = 60_000;

/** Without a name, the server's is used. */
export function saveUrl(href: string, filename = ''): void {
  Object.assign(document.createElement('a'), { href, download: filename }).click();
}

export function saveText(filename: string, mediaType: string, text: string): void {
  const url = URL.createObjectURL(new Blob([text], { type: mediaType }));
  saveUrl(url, filename);
  setTimeout(() => URL.revokeObjectURL(url), BLOB_KEPT_MS);
}

export function DownloadForm({ game, onDownload }: { game: GameName; onDownload: (format: RecordFormat) => void }) {
  const { formats } = GAMES[game];
  const [format, setFormat] = useState(formats[0]);
  const t = texts();
  return (
    <div class="row bottom">
      <label class="field">
        <span>{t.format}</span>
        <select value={format} onChange={(event) => setFormat(event.currentTarget.value as RecordFormat)}>
          {formats.map((option) => (
            <option key={option} value={option}>
              {t.formats[option]}
            </option>
          ))}
        </select>
      </label>
      <button onClick={() => onDownload(format)}>{t.download}</button>
    </div>
  );
}
