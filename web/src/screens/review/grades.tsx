import type { Verdict } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { words } from './texts';
import * as css from './review.module.css';

type Grade = Verdict['grade'];
type Fault = Exclude<Grade, 'best' | 'good'>;

const SIGNS: Partial<Record<Grade, string>> = { inaccuracy: '?!', mistake: '?', blunder: '??' };

export function isFault(verdict: Verdict | undefined): verdict is Verdict & { grade: Fault } {
  return verdict !== undefined && verdict.grade in SIGNS;
}

/** The sign that books put after a bad move. */
export function GradeSign({ grade }: { grade: Fault }) {
  return (
    <span class={classNames(css.sign, css.graded)} data-grade={grade} role="img" aria-label={words().grades[grade]}>
      {SIGNS[grade]}
    </span>
  );
}
