// The two ways to a replay: by its battle's id when logged in, and by a share code without.
import { Link } from '../../components/link';
import { Awaited, Notice } from '../../components/notice';
import { isRefusal } from '../../protocol/refusal';
import type { RecordFormat, Study } from '../../protocol/types';
import { client } from '../../services/client';
import { saveText, saveUrl } from '../../services/downloads';
import { useLoaded, useStore } from '../../services/hooks';
import { fetchShared, sharedUrl } from '../../services/http';
import { plyIn } from '../../services/query';
import { paths, type ScreenProps } from '../../services/routes';
import { StudyTool } from '../../study/study-tool';
import { words } from '../../study/texts';
import { KeepTool } from './keep-tool';
import { ReplayView } from './replay-view';

function Missing({ error }: { error: unknown }) {
  return isRefusal(error, 'not_found') ? <Notice text={words().noSuchReplay} /> : <Awaited error={error} />;
}

/** A new study numbers a battle's moves from 1. */
const nodeOnShow = (query: URLSearchParams) => (study: Study) => plyIn(query, study.moves);

export function ReplayScreen({ id, query }: ScreenProps) {
  const { link, user } = useStore(client.state);
  const battle = { battle_id: id };
  const { value, error } = useLoaded(() => client.request('replay.get', battle), link === 'online');
  if (!value) return <Missing error={error} />;
  const { replay } = value;
  const save = async (format: RecordFormat) => {
    const file = await client.request('replay.export', { ...battle, format });
    saveText(file.filename, file.media_type, file.text);
  };
  const mayKeep = replay.snapshots.length > 0 && replay.players.some((player) => player.id === user?.id);
  return (
    <ReplayView
      replay={replay}
      query={query}
      subject={battle}
      share={() => client.request('replay.share', battle)}
      save={save}
      moreTools={
        <>
          {mayKeep && <KeepTool replay={replay} />}
          <StudyTool source={{ game: replay.game, ...battle }} prepare={nodeOnShow(query)} />
        </>
      }
    />
  );
}

export function SharedScreen({ id, query }: ScreenProps) {
  const code = id.toLowerCase(); // it is shown in capitals
  const { value: replay, error } = useLoaded(() => fetchShared(code), true);
  const { user } = useStore(client.state);
  if (!replay) return <Missing error={error} />;
  return (
    <ReplayView
      replay={replay}
      query={query}
      subject={{ code }}
      share={() => Promise.resolve({ code, url: `${location.origin}/s/${code}` })}
      save={(format) => Promise.resolve(`${sharedUrl(code)}/download?format=${format}`).then(saveUrl)}
      moreTools={user && <StudyTool source={{ game: replay.game, code }} prepare={nodeOnShow(query)} />}
    >
      <Link to={paths.lobby} class="button primary">
        {words().playHere}
      </Link>
    </ReplayView>
  );
}
