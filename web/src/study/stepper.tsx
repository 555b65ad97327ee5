import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { IconButton, ICONS } from '../components/icon';
import { classNames } from '../services/class-names';
import { useKeepAwake } from '../services/keep-awake';
import { stepsOf, usePageKeys, type Steps } from '../services/step-keys';
import { recall, remember } from '../services/storage';
import { texts } from '../texts/texts';
import { words } from './texts';
import * as css from './stepper.module.css';

const MOVE_MS = 1_600;
const SPEEDS = [1, 2, 4, 0.5];
const PLAY = 'M8 5l11 7-11 7z';
const PAUSE = 'M9 5v14M15 5v14';

function useAutoplay({ shown, total, onShow }: Steps) {
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(
    () => SPEEDS.find((each) => String(each) === recall('localStorage', 'speed')) ?? 1,
  );

  useKeepAwake(playing);
  useEffect(() => {
    if (shown === total) setPlaying(false);
    if (!playing || shown === total) return undefined;
    const timer = setTimeout(() => onShow(shown + 1), MOVE_MS / speed);
    return () => clearTimeout(timer);
  }, [playing, shown, total, speed]);

  const toggle = () => {
    if (!playing) onShow(shown === total ? 0 : shown + 1);
    setPlaying(!playing);
  };
  const changeSpeed = () => {
    const next = SPEEDS[SPEEDS.indexOf(speed) + 1] ?? 1;
    remember('localStorage', 'speed', String(next));
    setSpeed(next);
  };
  return { playing, speed, toggle, changeSpeed, stop: () => setPlaying(false) };
}

interface Props extends Steps {
  /** What there is to say of the move that is shown. */
  children?: ComponentChildren;
}

export function Stepper({ children, ...steps }: Props) {
  const { shown, total } = steps;
  const { playing, speed, toggle, changeSpeed, stop } = useAutoplay(steps);
  const [t, w] = [texts(), words()];
  const onShow = (count: number) => {
    stop();
    steps.onShow(count);
  };
  const go = stepsOf({ shown, total, onShow });
  usePageKeys({ ...go, ' ': toggle });
  return (
    <section class={classNames('panel', css.stepper)} data-quick>
      <div class="row even">
        <IconButton icon={ICONS.first} label={t.firstMove} disabled={shown === 0} onClick={go.Home} />
        <IconButton icon={ICONS.previous} label={t.previousMove} disabled={shown === 0} onClick={go.ArrowLeft} />
        <IconButton
          class="primary"
          icon={playing ? PAUSE : PLAY}
          label={playing ? w.pause : w.play}
          disabled={total === 0}
          onClick={toggle}
        />
        <IconButton icon={ICONS.next} label={t.nextMove} disabled={shown === total} onClick={go.ArrowRight} />
        <IconButton icon={ICONS.last} label={t.lastMove} disabled={shown === total} onClick={go.End} />
      </div>
      {children}
      <div class="row">
        <output aria-live="off">
          {shown} / {total}
        </output>
        <input
          type="range"
          aria-label={w.slider}
          min={0}
          max={total}
          value={shown}
          onInput={(event) => onShow(event.currentTarget.valueAsNumber)}
        />
        <button
          class={classNames('quiet', css.speed)}
          aria-label={w.speed(speed)}
          title={w.speed(speed)}
          onClick={changeSpeed}
        >
          {speed}×
        </button>
      </div>
    </section>
  );
}
