import { Fragment } from 'preact';
import { GAMES } from '../boards/games';
import type { LobbyRoom } from '../protocol/types';
import { clockText, nameOf, ruleText } from '../texts/phrases';
import { defineTexts, texts } from '../texts/texts';
import { handicapIn, handicapNames } from './handicaps';

/** A term does not break, so a long name is cut to what fits a phone's line. */
const LONGEST_NAME = 10;

const words = defineTexts(
  {
    giver: (name: string) => `${name} is Red`,
    noGiver: 'Whoever sits down is Red',
    noUndo: 'No undo',
    keepSides: 'Sides stay',
  },
  {
    giver: (name) => `${name}执红`,
    noGiver: '入座者执红',
    noUndo: '不可悔棋',
    keepSides: '不换先',
  },
);

type AskedTerms = Pick<LobbyRoom, 'game' | 'rule' | 'opening' | 'clock' | 'rated'>;
type TableTerms = AskedTerms & Pick<LobbyRoom, 'start_fen' | 'seats' | 'keep_sides' | 'undo'>;

function shortened(name: string): string {
  const letters = Array.from(name);
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME).join('')}…` : name;
}

function startTerms({ game, start_fen, seats, keep_sides }: TableTerms): string[] {
  const w = words();
  const handicap = handicapIn(start_fen);
  const giver = seats[0] ? nameOf(seats[0].user) : undefined;
  if (handicap) return [handicapNames()[handicap], giver === undefined ? w.noGiver : w.giver(shortened(giver))];
  const special = start_fen?.startsWith(GAMES[game].board.startFen) === false;
  return [...(special ? [texts().specialStart] : []), ...(keep_sides ? [w.keepSides] : [])];
}

/** What is played in a room, or asked for. */
export function TermsLine({ room }: { room: TableTerms | AskedTerms }) {
  const t = texts();
  const terms = [t.games[room.game], ruleText(room), ...clockText(room.clock).split(' · ')];
  if ('seats' in room) terms.push(...startTerms(room));
  if ('undo' in room && room.undo === false) terms.push(words().noUndo);
  if (room.rated) terms.push(t.rated);
  return <TermList terms={terms} />;
}

/** The line breaks only between terms. */
export function TermList({ terms }: { terms: string[] }) {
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
