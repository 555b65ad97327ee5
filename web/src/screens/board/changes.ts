// Changes to a tree's nodes, whether this browser made them or a study's server tells of them. No DOM.
import type { Board } from '../../boards/board';
import { fensAfter } from '../../boards/points';
import type { EventOf, RecordNode } from '../../protocol/types';
import { follow, type Step } from './tree';

export type Change = Pick<EventOf<'study.changed'>, 'change' | 'nodes' | 'node_id' | 'text' | 'marks'>;

/** A parent stays before its children, and siblings are in their order. */
export function changed(nodes: RecordNode[], { change, node_id: id, ...news }: Change): RecordNode[] {
  switch (change) {
    case 'moves': {
      const known = new Set(nodes.map((node) => node.id));
      const isNew = (node: RecordNode) => !known.has(node.id) && known.has(node.parent ?? 0) && known.add(node.id);
      return [...nodes, ...(news.nodes ?? []).filter(isNew)];
    }
    case 'comment':
      return nodes.map((node) => (node.id === id ? { ...node, comment: news.text } : node));
    case 'marks':
      return nodes.map((node) => (node.id === id ? { ...node, marks: news.marks } : node));
    case 'promoted': {
      const way = new Set<number | null | undefined>([id]);
      for (const node of [...nodes].reverse()) if (way.has(node.id)) way.add(node.parent);
      return [...nodes.filter((node) => way.has(node.id)), ...nodes.filter((node) => !way.has(node.id))];
    }
    case 'deleted': {
      const branch = new Set<number | null | undefined>([id]);
      for (const node of nodes) if (branch.has(node.parent)) branch.add(node.id);
      return nodes.filter((node) => !branch.has(node.id));
    }
    default:
      return nodes;
  }
}

/** The nodes that `moves` from a step would add. Until a server has them, their ids run down from `belowId`. */
export function newNodes(board: Board, from: Step, moves: string[], belowId: number): RecordNode[] {
  const known = follow(from, moves);
  const rest = moves.slice(known.ply - from.ply);
  const fens = fensAfter(board, known.fen, rest).slice(1);
  return fens.map((fen, index) => ({
    id: belowId - 1 - index,
    parent: index === 0 ? known.id : belowId - index,
    move: rest[index],
    fen,
  }));
}

export function lowestId(changes: Change[]): number {
  return changes.flatMap(({ nodes }) => nodes ?? []).reduce((lowest, { id }) => Math.min(lowest, id), 0);
}

/** Moves that go on from the last change become part of it. */
export function withChange(changes: Change[], change: Change): Change[] {
  const before = changes[changes.length - 1]?.nodes;
  if (!before || !change.nodes || change.nodes[0]?.parent !== before[before.length - 1]?.id)
    return [...changes, change];
  return [...changes.slice(0, -1), { change: 'moves', nodes: [...before, ...change.nodes] }];
}
