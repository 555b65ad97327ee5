import { useLayoutEffect } from 'preact/hooks';
import { BoardView } from '../boards/board-view';
import { Dialog } from '../components/dialog';
import { OutcomeHeading } from '../components/outcome-heading';
import { RatingGain } from '../components/rating-gain';
import { isRefusal } from '../protocol/refusal';
import { runningBattle } from '../protocol/room-state';
import { client } from '../services/client';
import { useFetched, useStore, useVisible } from '../services/hooks';
import { navigate } from '../services/router';
import { paths } from '../services/routes';
import { markResultSeen, unseenBattle } from '../services/unseen-result';
import { nameOf } from '../texts/phrases';
import { defineTexts, texts } from '../texts/texts';
import * as css from './missed-result.module.css';

const words = defineTexts(
  { title: 'Your battle has ended', against: (name: string) => `Against ${name}`, replay: 'Replay', ok: 'OK' },
  { title: '你的对局已结束', against: (name) => `对手：${name}`, replay: '回放', ok: '知道了' },
);

function ResultDialog({ battleId, path }: { battleId: string; path: string }) {
  const { user, table } = client.state.value;
  const { value, error } = useFetched(() => client.request('replay.get', { battle_id: battleId }));
  const close = () => markResultSeen(battleId);
  useLayoutEffect(() => {
    if (isRefusal(error, 'not_found', 'forbidden')) close();
  }, [error]);
  if (!value) return null;

  const { replay } = value;
  const [t, w] = [texts(), words()];
  const seat = replay.players[0].id === user?.id ? 0 : 1;
  const last = replay.snapshots[replay.snapshots.length - 1];
  const rated = replay.ratings?.[seat];
  const tablePath = table ? paths.room(table.room.id) : path;
  const goTo = (to: string) => () => {
    close();
    navigate(to);
  };
  return (
    <Dialog title={w.title} onClose={close}>
      <div class={css.result}>
        <OutcomeHeading game={replay.game} outcome={replay} seat={seat} />
        <p class="hint">
          <bdi>{w.against(nameOf(replay.players[seat === 0 ? 1 : 0]))}</bdi>
          {rated && [` · ${rated.rating} `, <RatingGain key="gain" change={rated.change} />]}
        </p>
        <BoardView
          small
          game={replay.game}
          fen={last?.fen ?? replay.start_fen}
          bottom={seat}
          marks={{ lastMove: last?.move, line: replay.line }}
        />
      </div>
      <div class="row even">
        <button onClick={goTo(paths.replay(battleId))}>{w.replay}</button>
        <button class="primary" onClick={tablePath === path ? close : goTo(tablePath)}>
          {tablePath === path ? w.ok : t.returnToTable}
        </button>
      </div>
    </Dialog>
  );
}

/** Shows how the user's battle ended, unless the screen on show does: they were offline, or are on another screen. */
export function MissedResult({ path }: { path: string }) {
  const { table } = useStore(client.state);
  const battleId = useStore(unseenBattle);
  const visible = useVisible();
  const room = table?.room;
  const ended = room && runningBattle(room) ? null : battleId;
  const inRoom = room?.battle?.id === ended && path === paths.room(room.id);
  const onShow = ended !== null && (inRoom || path === paths.replay(ended));
  useLayoutEffect(() => {
    if (onShow && visible) markResultSeen(ended);
  }, [ended, onShow, visible]);
  return ended === null || onShow ? null : <ResultDialog key={ended} battleId={ended} path={path} />;
}
