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
  lobby: 'M3 10.5Q9 8.5 12 4q3 4.5 9 6.5M5.5 10v10h13V10M10 20v-6h4v6',
  history: 'M12 3.5a8.5 8.5 0 100 17 8.5 8.5 0 000-17zM12 7.5V12l3 2',
  library: 'M12 7Q8.5 4.5 3.5 5.5v13q5-1 8.5 1.5 3.5-2.5 8.5-1.5v-13Q15.5 4.5 12 7v13',
  board: 'M4 4h16v16H4zM4 12h16M12 4v16',
  leaderboard: 'M9 20V5h6v15M9 11H3.5v9h17v-6H15',
  more: 'M4 7h16M4 12h16M4 17h16',
  settings:
    'M4 8h8M17 8h3M4 16h3M12 16h8M14.5 5.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM9.5 13.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z',
  people:
    'M9 4.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM2.5 20q.5-5.5 6.5-5.5t6.5 5.5M16 5a3.3 3.3 0 010 6.2M18 15q3.2 1.2 3.5 5',
  computer:
    'M7 8h10a2 2 0 012 2v7a2 2 0 01-2 2H7a2 2 0 01-2-2v-7a2 2 0 012-2zM12 8V4.5M9.5 12.5v1.5M14.5 12.5v1.5M2 12v3M22 12v3',
  eye: 'M2.5 12Q6 5.5 12 5.5t9.5 6.5Q18 18.5 12 18.5T2.5 12zM12 9a3 3 0 100 6 3 3 0 000-6z',
  puzzles:
    'M12 3.5a8.5 8.5 0 100 17 8.5 8.5 0 000-17zM9.5 9.8a2.5 2.5 0 115 0c0 1.9-2.5 1.7-2.5 3.7M12 16.4v.2',
  star: 'M12 3.5l2.6 5.6 6 .8-4.4 4.2 1.1 6-5.3-2.9-5.3 2.9 1.1-6L3.4 9.9l6-.8z',
  trophy: 'M7 4h10v5a5 5 0 01-10 0zM7 6H4q0 5 3.5 5M17 6h3q0 5-3.5 5M12 14v6M8 20h8',
  plus: 'M12 5v14M5 12h14',
  leave: 'M10 4H5v16h5M10 12h10M16 8l4 4-4 4',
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
