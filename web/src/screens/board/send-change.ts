// Changes as requests to a study.
import { GAMES } from '../../boards/games';
import type { GameName, Study } from '../../protocol/types';
import { client } from '../../services/client';
import type { Change } from './changes';
import { shapesOf } from './marks';

const MOST_MOVES_A_REQUEST = 200;

/** Resolves to the moves' ids. */
export async function sendLine(study_id: string, from: number, moves: string[]): Promise<number[]> {
  const ids: number[] = [];
  while (ids.length < moves.length) {
    const part = moves.slice(ids.length, ids.length + MOST_MOVES_A_REQUEST);
    const parent = ids[ids.length - 1] ?? from;
    ids.push(...(await client.request('study.line', { study_id, parent, moves: part })).node_ids);
  }
  return ids;
}

/** For any change but moves. `count` is how many moves a deletion may take. */
export function sendChange(study_id: string, game: GameName, made: Change, count?: number): Promise<unknown> {
  const at = { study_id, node_id: made.node_id ?? 0 };
  switch (made.change) {
    case 'comment':
      return client.request('study.comment', { ...at, text: made.text ?? '' });
    case 'marks':
      return client.request('study.draw', { ...at, shapes: shapesOf(GAMES[game].board, made.marks) });
    case 'promoted':
      return client.request('study.promote', at);
    default:
      return client.request('study.cut', { ...at, count });
  }
}

/** Repeats a draft's changes in a study of the same start or record. Resolves to the study's id for a node's. */
export async function sendDraft({ id, game }: Study, changes: Change[], nodeId: number): Promise<number> {
  const ids = new Map<number, number | undefined>();
  const inStudy = (own: number) => ids.get(own) ?? own;
  for (const made of changes) {
    const { nodes } = made;
    if (nodes) {
      const moves = nodes.flatMap(({ move }) => move ?? []);
      const given = await sendLine(id, inStudy(nodes[0]?.parent ?? 0), moves);
      nodes.forEach((node, index) => ids.set(node.id, given[index]));
    } else {
      await sendChange(id, game, { ...made, node_id: inStudy(made.node_id ?? 0) });
    }
  }
  return inStudy(nodeId);
}
