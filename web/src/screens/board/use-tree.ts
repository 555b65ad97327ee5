import { useEffect, useMemo, useState } from 'preact/hooks';
import { isPassing } from '../../protocol/refusal';
import type { Fields, RecordNode } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import type { Terms } from './address';
import type { Change } from './changes';
import { growTree, movesOf, ownSteps, type Step, type Tree } from './tree';

const RETRY_MS = 2_000;

/** A tree on the board, wherever it is kept: in the address, in the library or in a study. */
export interface OpenTree extends Terms {
  tree: Tree;
  step: Step;
  /** From the start through `step` to an end, indexed by ply. */
  line: Step[];
  show: (step: Step) => void;
  /** From `step`. They are known to be legal. */
  play: (moves: string[]) => void;
  /** Any but moves. `count` is how many moves a deletion is meant to take. */
  change: (change: Change, count?: number) => Promise<unknown>;
  mayDraw: boolean;
  mayEdit: boolean;
}

/**
 * The fields that name a step's position in a request. The server's own moves are left out, since a record may
 * have been played under other rules.
 */
export function positionOf({ game, rule }: Terms, step: Step): Fields<'position.get'> & { moves: string[] } {
  const { from, own } = ownSteps(step);
  const fen = from.parent ? from.fen.split(' ', 2).join(' ') : from.fen;
  return { game, rule, fen, moves: movesOf(own) };
}

type Names = Pick<RecordNode, 'notation' | 'wxf'>;

const keyOf = ({ move, fen }: Pick<RecordNode, 'move' | 'fen'>) => `${move ?? ''} ${fen}`;

/** A move shows at once, and gets its name when the server has given it. `error` says that it refused one. */
export function useTree(terms: Terms, nodes: RecordNode[]): { tree: Tree; error: unknown } {
  const [names, setNames] = useState(new Map<string, Names>());
  const tree = useMemo(
    () => growTree(nodes.map((node) => (node.id < 0 ? { ...node, ...names.get(keyOf(node)) } : node))),
    [nodes, names],
  );
  const unnamed = useMemo(
    () => [...tree.steps.values()].reverse().find(({ id, notation }) => id < 0 && notation === undefined),
    [tree],
  );
  const position = unnamed && positionOf(terms, unnamed);
  const { error, reload } = useFetched(async () => {
    if (!unnamed || !position) return;
    const { notation, wxf } = await client.request('position.get', position);
    const learnt = ownSteps(unnamed).own.map((step, ply): [string, Names] => [
      keyOf(step),
      { notation: notation[ply], wxf: wxf[ply] },
    ]);
    setNames((known) => new Map([...known, ...learnt]));
  }, [position]);
  useEffect(() => {
    const timer = isPassing(error) ? setTimeout(reload, RETRY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [error]);
  return { tree, error: isPassing(error) ? undefined : error };
}
