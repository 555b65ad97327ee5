import type { ComponentChildren } from 'preact';
import { Desk } from '../components/desk';
import type { GameName } from '../protocol/types';
import * as css from './study.module.css';

/** A desk without players. Its children are the board, a `.panel`, the `.moves` and an `Aside`. */
export function Study({ game, children }: { game: GameName; children: ComponentChildren }) {
  return (
    <div class={css.study}>
      <Desk game={game}>{children}</Desk>
    </div>
  );
}

/** The cards that say what is on the board, and what can be done with it. */
export function Aside({ children }: { children: ComponentChildren }) {
  return <div class="facts stack">{children}</div>;
}
