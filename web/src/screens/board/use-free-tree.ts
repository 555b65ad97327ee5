// The free board's tree. The address holds the line on show, so that links and Back work; a draft holds the rest.
import { useMemo } from 'preact/hooks';
import { GAMES } from '../../boards/games';
import type { RecordNode } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched, useStore } from '../../services/hooks';
import { amend, plyIn } from '../../services/query';
import { gameIn, movesIn } from './address';
import { changed, lowestId, newNodes, withChange, type Change } from './changes';
import { drafts, replaceDraft, type Draft } from './drafts';
import { follow, growTree, lineThrough, movesOf, type Step } from './tree';
import { useTree, type OpenTree } from './use-tree';

export interface DraftTree extends OpenTree {
  changes: Change[];
}

function showLine(line: Step[], ply: number): void {
  amend({ moves: movesOf(line).join(' '), ply: ply === line.length - 1 ? null : ply });
}

/** Whether the moves are one of the tree's lines, to its very end. */
function hasLine(nodes: RecordNode[], moves: string[]): boolean {
  const end = follow(growTree(nodes).root, moves);
  return end.ply === moves.length && end.children.length === 0;
}

/** There is no tree while its start is being judged, or if the address holds what cannot be played. */
export function useFreeTree(query: URLSearchParams): { open?: DraftTree; error: unknown } {
  const terms = gameIn(query);
  const { board } = GAMES[terms.game];
  const written = query.get('fen');
  const start = useFetched(
    async () => (written === null ? undefined : await client.request('position.get', { ...terms, fen: written })),
    [terms, written],
  );
  const fen = written === null ? board.startFen : start.value?.fen;
  const root: RecordNode = { id: 0, parent: null, fen: fen ?? board.startFen };
  const base = `${terms.rule} ${root.fen}`;
  const moves = fen === undefined ? [] : movesIn(query);
  const nodesOf = ({ changes }: Draft) => changes.reduce(changed, [root]);

  const kept = useStore(drafts);
  const draft = useMemo((): Draft => {
    const found = kept.find((each) => each.base === base && hasLine(nodesOf(each), moves));
    const nodes = found ? [] : newNodes(board, growTree([root]).root, moves, 0);
    return found ?? { base, changes: nodes.length > 0 ? [{ change: 'moves', nodes }] : [] };
  }, [kept, base, moves.join()]);
  const nodes = useMemo(() => nodesOf(draft), [draft]);
  const { tree, error } = useTree(terms, nodes);
  if (fen === undefined || error !== undefined) return { error: start.error ?? error };

  const line = lineThrough(follow(tree.root, moves));
  const step = line[plyIn(query, moves.length, moves.length)] ?? tree.root;
  const show = (shown: Step) => showLine(line[shown.ply] === shown ? line : lineThrough(shown), shown.ply);
  /** Then shows the node with that id. */
  const commit = (change: Change, id: number) => {
    const changes = withChange(draft.changes, change);
    replaceDraft(draft, { base, changes, plain: changes.length === 1 && change.change === 'moves' });
    const after = growTree(changed(nodes, change));
    const shown = after.steps.get(id) ?? after.root;
    showLine(lineThrough(shown), shown.ply);
  };
  const play = (more: string[]) => {
    const added = newNodes(board, step, more, lowestId(draft.changes));
    const last = added[added.length - 1];
    if (last) commit({ change: 'moves', nodes: added }, last.id);
    else show(follow(step, more));
  };
  const change = (made: Change) => {
    commit(made, made.change === 'deleted' ? (step.parent?.id ?? 0) : step.id);
    return Promise.resolve();
  };
  const open = { ...terms, tree, step, line, show, play, change, mayDraw: true, mayEdit: true, changes: draft.changes };
  return { open, error };
}
