import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { isDecision } from '../boards/opening';
import type { SeatIndex } from '../protocol/types';
import { texts } from '../texts/texts';

interface Props {
  names: ComponentChildren[];
  /** Needed where some may be decisions of an opening rule. Those get no place, but a swap leaves a sign. */
  moves?: string[];
  firstMover: SeatIndex;
  /** How many moves stand on the board that is shown. */
  shown: number;
  onPick?: (shown: number) => void;
}

export function MoveList({ names, moves = [], firstMover, shown, onPick }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const t = texts();

  // Not scrollIntoView, which on a phone would also scroll the board away.
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>('[aria-current=true]');
    list.current?.scrollTo(0, current ? current.offsetTop - list.current.clientHeight / 2 : 0);
  }, [shown]);

  const plies = names.map((_, ply) => ply).filter((ply) => moves[ply] === undefined || !isDecision(moves[ply]));
  const cell = (place: number) => {
    const [ply, next = names.length] = [plies[place], plies[place + 1]];
    if (ply === undefined) return <span />;
    const name = [names[ply], moves.slice(ply, next).includes('swap') && ' ⇄'];
    const current = ply < shown && shown <= next;
    if (!onPick)
      return (
        <span class="move" aria-current={current}>
          {name}
        </span>
      );
    return (
      <button class="move" aria-current={current} onClick={() => onPick(ply + 1)}>
        {name}
      </button>
    );
  };
  return (
    <section class="card moves" aria-label={t.moves}>
      <h2>{t.moves}</h2>
      {names.length === 0 ? (
        <p class="empty">{t.noMoves}</p>
      ) : (
        <ol ref={list}>
          {Array.from({ length: Math.ceil((plies.length + firstMover) / 2) }, (_, round) => (
            <li key={round}>
              {cell(2 * round - firstMover)}
              {cell(2 * round + 1 - firstMover)}
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
