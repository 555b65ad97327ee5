/** Each is a stroked path in a square of 24. */
export const ICONS = {
  close: 'M6 6l12 12M18 6L6 18',
  first: 'M7 5v14M18 5l-7 7 7 7',
  previous: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  last: 'M17 5v14M6 5l7 7-7 7',
  flip: 'M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4',
  undo: 'M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-4',
  hint: 'M9.5 20.5h5M9.5 17c0-3-3.5-4-3.5-8a6 6 0 0112 0c0 4-3.5 5-3.5 8z',
};

export function Icon({ path }: { path: string }) {
  return (
    <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

interface Props {
  icon: string;
  label: string;
  class?: string;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, class: kind, ...button }: Props) {
  return (
    <button type="button" class={`icon ${kind ?? ''}`} aria-label={label} title={label} {...button}>
      <Icon path={icon} />
    </button>
  );
}
