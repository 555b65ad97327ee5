// A record's tree, with what the user has added to it in this browser.
import { useMemo } from 'preact/hooks';
import { GAMES } from '../../boards/games';
import type { LibraryRecord, RecordNode } from '../../protocol/types';
import { useStore } from '../../services/hooks';
import { amend, plyIn } from '../../services/query';
import { STUDIED_GAMES } from '../../study/study-tool';
import { changed, lowestId, newNodes, withChange, type Change } from '../board/changes';
import { drafts, replaceDraft } from '../board/drafts';
import { follow, lineThrough, mainLineBeside, type Step } from '../board/tree';
import type { DraftTree } from '../board/use-free-tree';
import { useTree } from '../board/use-tree';
import { ruleOf } from './names';

const NONE: Change[] = [];

/** The main line's moves go by ply, as in a search's results and a review. */
function show(step: Step): void {
  amend(mainLineBeside(step) ? { node: step.id, ply: null } : { node: null, ply: step.ply || null });
}

export function useRecordTree(record: LibraryRecord, stored: RecordNode[], query: URLSearchParams) {
  const { game } = record;
  const terms = { game, rule: ruleOf(record) ?? GAMES[game].rules[0] };
  const base = `record ${record.id} ${record.added_at}`;
  const draft = useStore(drafts).find((each) => each.base === base) ?? { base, changes: NONE };
  const { changes } = draft;
  const { tree } = useTree(
    terms,
    useMemo(() => changes.reduce(changed, stored), [stored, changes]),
  );
  const mainLine = lineThrough(tree.root);
  const named = query.has('node') ? tree.steps.get(Number(query.get('node'))) : undefined;
  const step = named ?? mainLine[plyIn(query, mainLine.length - 1)] ?? tree.root;

  const commit = (change: Change, node: number | undefined) => {
    replaceDraft(draft, { base, changes: withChange(changes, change) });
    amend({ node, ply: null });
  };
  const play = (moves: string[]) => {
    const nodes = newNodes(GAMES[game].board, step, moves, lowestId(changes));
    if (nodes.length > 0) commit({ change: 'moves', nodes }, nodes[nodes.length - 1]?.id);
    else show(follow(step, moves));
  };
  const change = (made: Change) => {
    commit(made, made.change === 'deleted' ? step.parent?.id : step.id);
    return Promise.resolve();
  };
  const mayEdit = STUDIED_GAMES.includes(game);
  const line = lineThrough(step);
  const open: DraftTree = { ...terms, tree, step, line, show, play, change, mayEdit, mayDraw: mayEdit, changes };
  return { open, discard: () => replaceDraft(draft, null) };
}
