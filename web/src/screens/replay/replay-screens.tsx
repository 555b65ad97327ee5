// The two ways to a replay: by its battle's id when logged in, and by a share code without.
import { useState } from 'preact/hooks';
import { client } from '../../app/client';
import { useLoaded, useStore } from '../../app/hooks';
import { paths } from '../../app/routes';
import { attempt } from '../../app/toast';
import { CopyField } from '../../components/copy-field';
import { Link } from '../../components/link';
import { Awaited } from '../../components/notice';
import { Refusal } from '../../protocol/refusal';
import type { RecordFormat, Replay } from '../../protocol/types';
import { texts } from '../../texts/texts';
import { DownloadForm, saveText, saveUrl } from './download';
import { ReplayView } from './replay-view';

function ShareButton({ battleId }: { battleId: string }) {
  const [url, setUrl] = useState<string | null>(null);
  const t = texts();
  if (url !== null) return <CopyField label={t.shareLink} text={url} />;
  const share = () =>
    attempt(client.request('replay.share', { battle_id: battleId }).then((reply) => setUrl(reply.url)));
  return (
    <button class="primary" onClick={share}>
      {t.share}
    </button>
  );
}

export function ReplayScreen({ id: battleId }: { id: string }) {
  const { link, user, table } = useStore(client.state);
  const { value, error } = useLoaded(() => client.request('replay.get', { battle_id: battleId }), link === 'online');
  if (!value) return <Awaited error={error} />;
  const { replay } = value;
  const download = async (format: RecordFormat) => {
    const file = await client.request('replay.export', { battle_id: battleId, format });
    saveText(file.filename, file.media_type, file.text);
  };
  return (
    <ReplayView replay={replay} firstBottom={replay.players[1].id === user?.id ? 1 : 0}>
      <DownloadForm game={replay.game} onDownload={(format) => attempt(download(format))} />
      <ShareButton battleId={battleId} />
      {table && (
        <Link to={paths.room(table.room.id)} class="button">
          {texts().returnToTable}
        </Link>
      )}
    </ReplayView>
  );
}

async function fetchShared(url: string): Promise<Replay> {
  const response = await fetch(url).catch(() => null);
  if (!response) throw new Refusal({ code: 'offline' });
  if (!response.ok) throw new Refusal({ code: response.status === 404 ? 'not_found' : 'unavailable' });
  return ((await response.json()) as { replay: Replay }).replay;
}

export function SharedScreen({ id: code }: { id: string }) {
  const url = `/api/shared/${code}`;
  const { value: replay, error } = useLoaded(() => fetchShared(url), true);
  if (!replay) return <Awaited error={error} />;
  return (
    <ReplayView replay={replay} firstBottom={0}>
      <DownloadForm game={replay.game} onDownload={(format) => saveUrl(`${url}/download?format=${format}`)} />
      <Link to={paths.lobby} class="button primary">
        {texts().playHere}
      </Link>
    </ReplayView>
  );
}
