import { useLayoutEffect } from 'preact/hooks';

/** Keys of the whole page, unless a field, a dialog or the board has use for them. */
export function usePageKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const action = actions[event.key];
      const users = `input, select, textarea, [role=dialog]${event.key === ' ' ? ', button, summary' : ''}`;
      if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.target instanceof Element && event.target.closest(users)) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}

export interface Steps {
  shown: number;
  total: number;
  onShow: (shown: number) => void;
}

/** The ways through a list of moves, by the names of their keys. */
export function stepsOf({ shown, total, onShow }: Steps) {
  return {
    Home: () => onShow(0),
    ArrowLeft: () => onShow(Math.max(0, shown - 1)),
    ArrowRight: () => onShow(Math.min(total, shown + 1)),
    End: () => onShow(total),
  };
}
