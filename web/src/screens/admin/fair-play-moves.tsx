import { useEffect, useState } from 'preact/hooks';
import { Figures } from '../../components/figures';
import { Card } from '../../components/page';
import type { MoveSample } from '../../protocol/types';
import { client } from '../../services/client';
import { tell } from '../../services/toast';
import { errorText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { words } from './fair-play-texts';

const POLL_MS = 700;

/** Has the battles reviewed one after another, for as long as the screen shows. */
function ReviewButton({ battleIds, onReviewed }: { battleIds: string[]; onReviewed: () => void }) {
  const [running, setRunning] = useState(false);
  const [next] = battleIds;
  useEffect(() => {
    if (!running || next === undefined) return undefined;
    const stop = (error: unknown) => {
      setRunning(false);
      tell(errorText(error));
    };
    const ask = () =>
      void client
        .request('review.start', { battle_id: next })
        .then(({ review }) => review.status === 'done' && onReviewed(), stop);
    const timer = setInterval(ask, POLL_MS);
    return () => clearInterval(timer);
  }, [running, next]);
  if (next === undefined) return null;
  const w = words();
  return (
    <button disabled={running} onClick={() => setRunning(true)}>
      {(running ? w.reviewing : w.review)(battleIds.length)}
    </button>
  );
}

export function Moves({ own, peers, onReviewed }: { own: MoveSample; peers: MoveSample; onReviewed: () => void }) {
  const w = words();
  const percent = (figure: number) => `${figure}%`;
  const seconds = (ms: number) => texts().seconds(Math.round(ms / 100) / 10);
  const row = (name: string, key: Exclude<keyof MoveSample, 'unreviewed'>, text: (figure: number) => string = String) => [
    name,
    ...[own[key], peers[key]].map((figure) => (figure === null ? '–' : text(figure))),
  ];
  return (
    <Card title={w.moves}>
      <Figures
        headings={w.columns}
        rows={[
          row(w.battles, 'battles'),
          row(w.reviewedMoves, 'reviewed_moves'),
          row(w.agreement, 'agreement', percent),
          row(w.median, 'median_ms', seconds),
          row(w.variation, 'variation', percent),
        ]}
      />
      <p class="hint">{w.peers(peers.players)}</p>
      <ReviewButton battleIds={[...new Set([...own.unreviewed, ...peers.unreviewed])]} onReviewed={onReviewed} />
    </Card>
  );
}
