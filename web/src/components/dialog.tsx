import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { closers } from '../services/router';
import { texts } from '../texts/texts';
import { IconButton, ICONS } from './icon';

const FOCUSABLE = 'a[href], button:enabled, input:enabled, select:enabled, textarea:enabled';

interface Props {
  title: string;
  onClose: () => void;
  children?: ComponentChildren;
}

/** Open while it is rendered: a sheet on a phone, else a box. Not the dialog element, which older iPhones lack. */
export function Dialog({ title, onClose, children }: Props) {
  const box = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    box.current?.focus({ preventScroll: true });
    return () => opener?.focus({ preventScroll: true });
  }, []);

  useLayoutEffect(() => {
    closers.push(onClose);
    return () => closers.splice(closers.indexOf(onClose), 1);
  }, [onClose]);

  const onKeyDown = (event: KeyboardEvent) => {
    event.stopPropagation();
    if (event.key === 'Escape') onClose();
    if (event.key !== 'Tab' || !box.current) return;
    const stops = [...box.current.querySelectorAll<HTMLElement>(FOCUSABLE)];
    if (event.shiftKey) stops.reverse();
    if (event.target !== stops[stops.length - 1] && event.target !== box.current) return;
    event.preventDefault();
    stops[0]?.focus();
  };
  return (
    <div class="veil" onClick={(event) => event.target === event.currentTarget && onClose()}>
      <div
        ref={box}
        class="dialog stack"
        role="dialog"
        aria-modal
        aria-label={title}
        tabIndex={-1}
        onKeyDown={onKeyDown}
      >
        <div class="heading">
          <h2>{title}</h2>
          <IconButton class="quiet" icon={ICONS.close} label={texts().close} onClick={onClose} />
        </div>
        {children}
      </div>
    </div>
  );
}

/** Asks before something that cannot be taken back, and closes on either answer. */
export function Confirm({ action, onConfirm, children, ...dialog }: Props & { action: string; onConfirm: () => void }) {
  const confirm = () => {
    dialog.onClose();
    onConfirm();
  };
  return (
    <Dialog {...dialog}>
      {children}
      <div class="row even">
        <button type="button" onClick={dialog.onClose}>
          {texts().cancel}
        </button>
        <button type="button" class="primary" onClick={confirm}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}
