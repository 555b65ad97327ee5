import { useState } from 'preact/hooks';
import { wordedMove } from '../../boards/opening';
import { IconButton, ICONS } from '../../components/icon';
import { useLoaded } from '../../services/hooks';
import { fetchShared } from '../../services/http';
import { plyIn } from '../../services/query';
import type { ScreenProps } from '../../services/routes';
import { stepsOf, usePageKeys } from '../../services/step-keys';
import type { Replay } from '../../protocol/types';
import { texts } from '../../texts/texts';
import { Diagram, outcomeText, Waiting } from './parts';

function Steps({ replay, query }: { replay: Replay; query: URLSearchParams }) {
  const { game, snapshots, players } = replay;
  const total = snapshots.length;
  const [shown, onShow] = useState(plyIn(query, total));
  const go = stepsOf({ shown, total, onShow });
  usePageKeys(go);
  const snapshot = snapshots[shown - 1];
  const t = texts();
  const name = wordedMove(snapshot?.notation ?? '');
  const status = shown === total ? outcomeText(game, replay) : `${shown} / ${total} ${name}`;
  return (
    <Diagram
      game={game}
      fen={snapshot?.fen ?? replay.start_fen}
      lastMove={snapshot?.move}
      players={players}
      swapped={snapshot?.swapped}
      status={status}
    >
      <div class="row even" data-quick>
        <IconButton icon={ICONS.first} label={t.firstMove} disabled={shown === 0} onClick={go.Home} />
        <IconButton icon={ICONS.previous} label={t.previousMove} disabled={shown === 0} onClick={go.ArrowLeft} />
        <IconButton icon={ICONS.next} label={t.nextMove} disabled={shown === total} onClick={go.ArrowRight} />
        <IconButton icon={ICONS.last} label={t.lastMove} disabled={shown === total} onClick={go.End} />
      </div>
    </Diagram>
  );
}

export function EmbeddedReplay({ id, query }: ScreenProps) {
  const { value: replay, error } = useLoaded(() => fetchShared(id.toLowerCase()), true);
  return replay ? <Steps replay={replay} query={query} /> : <Waiting error={error} />;
}
