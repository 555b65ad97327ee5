import { moveName } from '../../boards/move-names';
import { classNames } from '../../services/class-names';
import { words } from './texts';
import { mainLineBeside } from './tree';
import type { OpenTree } from './use-tree';
import * as css from './tree.module.css';

/** The comment on a move, and the ways on from it. */
export function Notes({ open: { step, show }, comment }: { open: OpenTree; comment: string }) {
  const main = mainLineBeside(step);
  const w = words();
  return (
    <>
      {comment && (
        <p class={css.comment} role="status" tabIndex={0}>
          {comment}
        </p>
      )}
      {(step.children.length > 1 || main) && (
        <div class={classNames('row wrap', css.ways)} role="group" aria-label={w.variations} data-quick>
          {step.children.length > 1 &&
            step.children.map((next, index) => (
              <button key={next.id} onClick={() => show(next)}>
                {index > 0 && <span class="hint">{w.variation(index)}&nbsp;</span>}
                {moveName(next)}
              </button>
            ))}
          {main && (
            <button class="quiet" onClick={() => show(main)}>
              {w.toMainLine}
            </button>
          )}
        </div>
      )}
    </>
  );
}
