import { useLayoutEffect } from 'preact/hooks';
import { texts } from '../../texts/texts';

interface Props {
  shown: number;
  total: number;
  /** Gets the way from the number of moves shown to the next, so that quick steps add up. */
  onStep: (step: (shown: number) => number) => void;
  onFlip?: () => void;
}

const ICONS = {
  first: 'M7 5v14M18 5l-7 7 7 7',
  previous: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  last: 'M17 5v14M6 5l7 7-7 7',
  flip: 'M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4',
};

function IconButton({
  icon,
  label,
  disabled,
  onClick,
}: {
  icon: string;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}) {
  return (
    <button class="icon" aria-label={label} title={label} disabled={disabled} onClick={onClick}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={icon} />
      </svg>
    </button>
  );
}

export function Stepper({ shown, total, onStep, onFlip }: Props) {
  const t = texts();
  const first = () => onStep(() => 0);
  const previous = () => onStep((count) => Math.max(0, count - 1));
  const next = () => onStep((count) => Math.min(total, count + 1));
  const last = () => onStep(() => total);

  useLayoutEffect(() => {
    const keys: Record<string, () => void> = { Home: first, ArrowLeft: previous, ArrowRight: next, End: last };
    const onKey = (event: KeyboardEvent) => {
      const step = keys[event.key];
      const inField = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
      if (!step || inField || event.altKey || event.metaKey) return;
      event.preventDefault();
      step();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  const slide = (count: number) => onStep(() => count);
  return (
    <section class="panel">
      <div class="row">
        <input
          type="range"
          aria-label={t.moveSlider}
          min={0}
          max={total}
          value={shown}
          onInput={(event) => slide(event.currentTarget.valueAsNumber)}
        />
        <output>
          {shown} / {total}
        </output>
      </div>
      <div class="row even">
        <IconButton icon={ICONS.first} label={t.firstMove} disabled={shown === 0} onClick={first} />
        <IconButton icon={ICONS.previous} label={t.previousMove} disabled={shown === 0} onClick={previous} />
        <IconButton icon={ICONS.next} label={t.nextMove} disabled={shown === total} onClick={next} />
        <IconButton icon={ICONS.last} label={t.lastMove} disabled={shown === total} onClick={last} />
        {onFlip && <IconButton icon={ICONS.flip} label={t.flip} onClick={onFlip} />}
      </div>
    </section>
  );
}
