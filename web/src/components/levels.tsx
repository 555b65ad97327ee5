import { defineTexts } from '../texts/texts';
import * as css from './levels.module.css';

export const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8];

const words = defineTexts(
  ['Child', 'Novice', 'Casual', 'Steady', 'Club', 'Strong', 'Expert', 'Top'],
  ['启蒙', '入门', '初级', '中级', '高级', '精英', '大师', '最强'],
);

export function levelName(level: number): string {
  return words()[level - 1] ?? '';
}

/** One button for each of the computer's strengths. */
export function Levels({ onChoose }: { onChoose: (level: number) => void }) {
  return (
    <div class={css.levels}>
      {LEVELS.map((level) => (
        <button key={level} style={{ '--level': String(level) }} onClick={() => onChoose(level)}>
          <strong>{level}</strong> <span>{levelName(level)}</span>
        </button>
      ))}
    </div>
  );
}
