import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { GAMES } from '../../boards/games';
import { moveName } from '../../boards/move-names';
import type { GameName, SeatIndex } from '../../protocol/types';
import { preferences } from '../../services/preferences';
import { language, texts } from '../../texts/texts';
import { words } from './texts';
import { passagesOf, type Passage, type Step } from './tree';
import * as css from './tree.module.css';

/** Deeper variations would leave no room for their moves. */
const DEEPEST_INDENT = 4;

interface PassageProps {
  passage: Passage;
  current?: Step;
  firstMover: SeatIndex;
  countsStones: boolean;
  onPick: (step: Step) => void;
}

/** Rendered anew only as the current move enters or leaves it, for an opening book has thousands of moves. */
function PassageView({ passage, current, firstMover, countsStones, onPick }: PassageProps) {
  const { depth, steps } = passage;
  const cells = (step: Step, index: number) => {
    const turn = step.ply - 1 + firstMover;
    const opensRound = turn % 2 === 0;
    return [
      !countsStones && (opensRound || index === 0) && <span class="hint">{Math.floor(turn / 2) + 1}.</span>,
      !opensRound && index === 0 && <span class={css.gap}>…</span>,
      <button
        key={step.id}
        class="move"
        data-stone={countsStones ? step.ply : undefined}
        aria-current={step === current}
        onClick={() => onPick(step)}
      >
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

interface Props {
  game: GameName;
  root: Step;
  current: Step;
  onPick: (step: Step) => void;
  /** Beside the heading. */
  children?: ComponentChildren;
}

/** Every move of a tree, with each variation set in below the move that it replaces. */
export function ScoreSheet({ game, root, current, onPick, children }: Props) {
  const { board } = GAMES[game];
  const sheet = useRef<HTMLDivElement>(null);
  const passages = useMemo(() => passagesOf(root), [root]);
  // A passage outlasts the render that made it.
  const pick = useRef(onPick);
  pick.current = onPick;

  // Not scrollIntoView, which on a phone would also scroll the board away.
  useLayoutEffect(() => {
    const move = sheet.current?.querySelector<HTMLElement>('[aria-current=true]');
    sheet.current?.scrollTo(0, move ? move.offsetTop - sheet.current.clientHeight / 2 : 0);
  }, [current]);

  return (
    <section class="card moves" aria-label={texts().moves}>
      <div class={css.sheetHead}>
        <h2>{texts().moves}</h2>
        {children}
      </div>
      {passages.length === 0 && <p class="empty">{texts().noMoves}</p>}
      <div ref={sheet} class={css.sheet} data-handling={board.handling}>
        {passages.map((passage, index) => (
          <PassageView
            key={index}
            firstMover={board.read(root.fen).turn}
            countsStones={board.handling === 'placing'}
            onPick={(step) => pick.current(step)}
            passage={passage}
            current={passage.steps.find((step) => step === current)}
          />
        ))}
      </div>
    </section>
  );
}
