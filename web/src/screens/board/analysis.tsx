import { useState } from 'preact/hooks';
import { namesOf } from '../../boards/move-names';
import type { Analysis, Fields, GameName } from '../../protocol/types';
import { amend } from '../../services/query';
import { errorText } from '../../texts/phrases';
import { BestLine, ChanceBar, standingText } from '../review/evaluation';
import { words as reviewWords } from '../review/texts';
import { words } from './texts';
import { useAnalysis } from './use-analysis';
import * as css from './tree.module.css';

const LINE_COUNTS = [1, 2, 3, 4, 5];
const LONG_MS = 10_000;

/** The lines share the time, so more of them get more. */
const usualMs = (count: number) => 250 + 250 * count;

/** 0 while the analysis is off. */
export function lineCountIn(query: URLSearchParams): number {
  return query.has('analyse') ? (LINE_COUNTS.find((count) => String(count) === query.get('analyse')) ?? 1) : 0;
}

/** The computer's lines, which stay on show while it thinks longer. Null asks nothing. */
export function useLines(position: Fields<'position.get'> | null, count: number) {
  const subject = JSON.stringify([position, count]);
  const [pondered, ponder] = useState('');
  const ask = (think_ms: number) => position && { ...position, lines: count, think_ms };
  const usual = useAnalysis(ask(usualMs(count)));
  const long = useAnalysis(pondered === subject ? ask(LONG_MS) : null);
  return {
    lines: long.lines ?? usual.lines,
    error: long.error ?? usual.error,
    pondering: pondered === subject && !long.lines,
    thinkLonger: pondered === subject || !usual.lines ? undefined : () => ponder(subject),
  };
}

export function Thinking({ error }: { error: unknown }) {
  if (error === undefined) return <p class="hint">{words().thinking}</p>;
  return <p class="alarm">{errorText(error, reviewWords().errors)}</p>;
}

/** For the first seat, whoever is to move. */
function scoreText({ score, ends_in }: Analysis): string {
  const size = ends_in === null || score === 0 ? String(Math.abs(score)) : words().winIn(Math.ceil(ends_in / 2));
  return (score > 0 ? '+' : score < 0 ? '−' : '') + size;
}

interface Props extends ReturnType<typeof useLines> {
  game: GameName;
  fen: string;
  count: number;
  onPlay: (moves: string[]) => void;
}

export function AnalysisPanel({ game, fen, count, lines = [], error, pondering, thinkLonger, onPlay }: Props) {
  const [best] = lines;
  const w = words();
  return (
    <div class={css.analysis} role="group" aria-label={w.analysis}>
      <div class={css.lines} style={{ '--lines': String(count) }}>
        {best ? <ChanceBar game={game} chance={best.chance} /> : <Thinking error={error} />}
        {lines.map((analysis) => (
          <div key={analysis.line[0]} class="row">
            <p class={css.evaluation}>
              <strong>{scoreText(analysis)}</strong> <small class="hint">{w.depth(analysis.depth)}</small>
            </p>
            <BestLine
              names={namesOf(game, fen, analysis.line, analysis.notation)}
              onPick={(moves) => onPlay(analysis.line.slice(0, moves))}
            />
          </div>
        ))}
      </div>
      <div class="row">
        {best && error !== undefined ? (
          <Thinking error={error} />
        ) : (
          <p class="hint">{best && standingText(game, best)}</p>
        )}
        <select aria-label={w.lines} value={count} onChange={(event) => amend({ analyse: event.currentTarget.value })}>
          {LINE_COUNTS.map((each) => (
            <option key={each} value={each}>
              {w.lineCount(each)}
            </option>
          ))}
        </select>
        <button disabled={!thinkLonger} onClick={thinkLonger}>
          {pondering ? w.thinkingLonger : w.thinkLonger}
        </button>
      </div>
    </div>
  );
}
