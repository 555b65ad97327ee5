import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { SeatIndex } from '../../protocol/types';
import { texts } from '../../texts/texts';
import { moveName } from './names';
import { words } from './texts';
import { passagesOf, type Step } from './tree';

/** Deeper variations would leave no room for their moves. */
const DEEPEST_INDENT = 4;

interface Props {
  root: Step;
  current: Step;
  firstMover: SeatIndex;
  onPick: (step: Step) => void;
}

/** Every move of a record, with each variation set in below the move that it replaces. */
export function ScoreSheet({ root, current, firstMover, onPick }: Props) {
  const sheet = useRef<HTMLDivElement>(null);
  const passages = useMemo(() => passagesOf(root), [root]);

  // Not scrollIntoView, which on a phone would also scroll the board away.
  useLayoutEffect(() => {
    const move = sheet.current?.querySelector<HTMLElement>('[aria-current=true]');
    sheet.current?.scrollTo(0, move ? move.offsetTop - sheet.current.clientHeight / 2 : 0);
  }, [current]);

  const cell = (step: Step, index: number) => {
    const turn = step.ply - 1 + firstMover;
    const opensRound = turn % 2 === 0;
    return [
      (opensRound || index === 0) && <span class="hint">{Math.floor(turn / 2) + 1}.</span>,
      !opensRound && index === 0 && <span class="library-gap">…</span>,
      <button key={step.id} class="move" aria-current={step === current} onClick={() => onPick(step)}>
        {moveName(step)}
        {step.comment && <span class="library-noted" role="img" aria-label={words().hasComment} />}
      </button>,
    ];
  };
  return (
    <section class="card moves">
      <h2>{texts().moves}</h2>
      <div ref={sheet} class="library-sheet">
        {passages.map(({ depth, steps }, index) => (
          <div
            key={index}
            class={depth > 0 ? 'library-variation' : undefined}
            style={{ marginLeft: `${10 * Math.min(depth, DEEPEST_INDENT)}px` }}
          >
            {steps.map(cell)}
          </div>
        ))}
      </div>
    </section>
  );
}
