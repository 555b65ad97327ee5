import { Fragment } from 'preact';
import { GAMES } from '../boards/games';
import type { Room } from '../protocol/types';
import { clockText } from '../texts/phrases';
import { defineTexts, texts } from '../texts/texts';

const words = defineTexts({ special: 'Special start' }, { special: '非标准开局' });

/** What is played in a room. The line breaks only between terms. */
export function TermsLine({ room: { game, rule, clock, rated, start_fen } }: { room: Room }) {
  const t = texts();
  const terms = [t.games[game], t.rules[rule], ...clockText(clock).split(' · ')];
  if (start_fen?.startsWith(GAMES[game].board.startFen) === false) terms.push(words().special);
  else if (rated) terms.push(t.rated);
  return (
    <span class="hint terms">
      {terms.map((term, index) => (
        <Fragment key={term}>
          <span>{index < terms.length - 1 ? `${term} ·` : term}</span>{' '}
        </Fragment>
      ))}
    </span>
  );
}
