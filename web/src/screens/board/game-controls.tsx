import { Icon, ICONS } from '../../components/icon';
import { classNames } from '../../services/class-names';
import { useKeepAwake } from '../../services/keep-awake';
import { stepsOf, usePageKeys, type Steps } from '../../services/step-keys';
import { words } from './texts';
import * as css from './tree.module.css';

const REDO = 'M16 5l4 4-4 4M20 9H10a5 5 0 000 10h4';

interface Props extends Steps {
  /** Missing while the computer helps already. */
  onHint: (() => void) | undefined;
  /** Given once the game is over. */
  onAgain: (() => void) | undefined;
}

/** For two people who play on one screen. */
export function GameControls({ onHint, onAgain, ...steps }: Props) {
  const go = stepsOf(steps);
  const w = words();
  usePageKeys(go);
  useKeepAwake(steps.total > 0 && !onAgain);
  return (
    <div class={classNames('row even', css.controls)}>
      <button data-quick disabled={steps.shown === 0} onClick={go.ArrowLeft}>
        <Icon path={ICONS.undo} /> {w.undo}
      </button>
      <button data-quick disabled={steps.shown === steps.total} onClick={go.ArrowRight}>
        <Icon path={REDO} /> {w.redo}
      </button>
      {onAgain ? (
        <button class="primary" onClick={onAgain}>
          {w.playAgain}
        </button>
      ) : (
        <button disabled={!onHint} onClick={onHint}>
          <Icon path={ICONS.hint} /> {w.hint}
        </button>
      )}
    </div>
  );
}
