import { useRef } from 'preact/hooks';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { address } from '../../services/router';
import { attempt } from '../../services/toast';
import { STUDIED_GAMES } from '../../study/study-tool';
import { positionOf, type OpenTree } from './use-tree';

/** What the server says of the position on show, and the way to try a move there. */
export function useJudged(open: OpenTree) {
  const position = STUDIED_GAMES.includes(open.game) ? positionOf(open, open.step) : null;
  const { value: judged } = useFetched(
    async () => (position ? await client.request('position.get', position) : undefined),
    [position],
  );
  const latest = useRef(open);
  latest.current = open;

  /** The server is asked about a move that is not known to be legal, so that it names the cause. */
  const tryMove = (move: string) => {
    const triedAt = address.value;
    const ask = async () => {
      if (position) await client.request('position.get', { ...position, moves: [...position.moves, move] });
      if (address.value === triedAt && latest.current.step.fen === open.step.fen) latest.current.play([move]);
    };
    if (judged?.legal.includes(move) || open.step.children.some((next) => next.move === move)) open.play([move]);
    else attempt(ask());
  };
  return { position, judged, outcome: judged && judged.reason !== 'none' ? judged : null, tryMove };
}
