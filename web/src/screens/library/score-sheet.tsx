import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { SeatIndex } from '../../protocol/types';
import { preferences } from '../../services/preferences';
import { language, texts } from '../../texts/texts';
import { moveName } from './names';
import { words } from './texts';
import { passagesOf, type Passage, type Step } from './tree';
import * as css from './library.module.css';

/** Deeper variations would leave no room for their moves. */
const DEEPEST_INDENT = 4;

interface Props {
  firstMover: SeatIndex;
  onPick: (step: Step) => void;
}

/** Rendered anew only as the current move enters or leaves it, for an opening book has thousands of moves. */
function PassageView({ passage, current, firstMover, onPick }: Props & { passage: Passage; current?: Step }) {
  const { depth, steps } = passage;
  const cells = (step: Step, index: number) => {
    const turn = step.ply - 1 + firstMover;
    const opensRound = turn % 2 === 0;
    return [
      (opensRound || index === 0) && <span class="hint">{Math.floor(turn / 2) + 1}.</span>,
      !opensRound && index === 0 && <span class={css.gap}>…</span>,
      <button key={step.id} class="move" aria-current={step === current} onClick={() => onPick(step)}>
        {moveName(step)}
        {step.comment && <span class={css.noted} role="img" aria-label={words().hasComment} />}
      </button>,
    ];
  };
  return useMemo(
    () => (
      <div
        class={depth > 0 ? css.variation : undefined}
        style={{ marginLeft: `${10 * Math.min(depth, DEEPEST_INDENT)}px` }}
      >
        {steps.map(cells)}
      </div>
    ),
    [passage, current, language.value, preferences.value],
  );
}

/** Every move of a record, with each variation set in below the move that it replaces. */
export function ScoreSheet({ root, current, ...props }: Props & { root: Step; current: Step }) {
  const sheet = useRef<HTMLDivElement>(null);
  const passages = useMemo(() => passagesOf(root), [root]);

  // Not scrollIntoView, which on a phone would also scroll the board away.
  useLayoutEffect(() => {
    const move = sheet.current?.querySelector<HTMLElement>('[aria-current=true]');
    sheet.current?.scrollTo(0, move ? move.offsetTop - sheet.current.clientHeight / 2 : 0);
  }, [current]);

  return (
    <section class="card moves">
      <h2>{texts().moves}</h2>
      <div ref={sheet} class={css.sheet}>
        {passages.map((passage, index) => (
          <PassageView
            key={index}
            {...props}
            passage={passage}
            current={passage.steps.find((step) => step === current)}
          />
        ))}
      </div>
    </section>
  );
}
