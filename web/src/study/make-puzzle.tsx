import { PUZZLE_GAMES } from '../components/daily-puzzle';
import { ICONS } from '../components/icon';
import type { GameName, Rule } from '../protocol/types';
import { withQuery } from '../services/query';
import { paths } from '../services/routes';
import { words } from './texts';
import { Tool } from './tools';

/** The server takes no longer solution. A line that long is a game, and the position is judged without it. */
const MOST_PLIES = 61;

interface Props {
  game: GameName;
  rule: Rule | undefined;
  fen: string;
  /** The moves that follow the position. */
  moves?: string[];
}

function makePuzzleAddress({ moves = [], ...position }: Props): string {
  return withQuery(paths.addPuzzle, { ...position, moves: moves.length > MOST_PLIES ? null : moves.join(' ') });
}

export function MakePuzzleTool(props: Props) {
  if (!PUZZLE_GAMES.some((game) => game === props.game)) return null;
  return <Tool icon={ICONS.puzzles} label={words().makePuzzle} does={makePuzzleAddress(props)} />;
}
