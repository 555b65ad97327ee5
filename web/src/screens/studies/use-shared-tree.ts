// A study's tree, and where this user stands in it: with the leader, or somewhere of their own.
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { GAMES } from '../../boards/games';
import type { Study, StudyRole } from '../../protocol/types';
import { client } from '../../services/client';
import { attemptInStudy } from '../../study/study-tool';
import { changed, newNodes } from '../board/changes';
import { sendChange, sendLine } from '../board/send-change';
import { follow, growTree, lineThrough, movesOf, ownSteps, type Step } from '../board/tree';
import { useTree, type OpenTree } from '../board/use-tree';

/**
 * A node of the study, and moves from it that the study may lack: a follower's trial, or a mover's on their way
 * to the server. Those merge with the study's own as they arrive.
 */
interface Place {
  from: number;
  moves: string[];
  /** How many of the moves stand. */
  shown: number;
}

const NO_MOVES: string[] = [];

export function useSharedTree(study: Study, role: StudyRole) {
  const { id: study_id, game, rule } = study;
  const [place, setPlace] = useState<Place | null>(null);
  const [unanswered, setUnanswered] = useState(0);
  const tried = place?.moves ?? NO_MOVES;
  const nodes = useMemo(() => {
    const from = place && tried.length > 0 && growTree(study.nodes).steps.get(place.from);
    if (!from) return study.nodes;
    return changed(study.nodes, { change: 'moves', nodes: newNodes(GAMES[game].board, from, tried, 0) });
  }, [study.nodes, tried, tried.length > 0 && place?.from]);
  const { tree } = useTree({ game, rule }, nodes);

  const from = place && tree.steps.get(place.from);
  const step = from ? follow(from, tried.slice(0, place.shown)) : (tree.steps.get(study.position) ?? tree.root);
  const leads = role === 'leader';
  const withLeader = leads || step.id === study.position;
  useLayoutEffect(() => {
    if (withLeader && unanswered === 0) setPlace(null);
  }, [withLeader, unanswered, place]);

  const send = (request: Promise<unknown>) => {
    setUnanswered((count) => count + 1);
    request.catch(() => setPlace(null));
    attemptInStudy(request.finally(() => setUnanswered((count) => count - 1)));
  };
  const mayEdit = leads || role === 'editor';
  const mayMove = mayEdit || role === 'mover';
  const show = (shown: Step) => {
    if (shown.id < 0 && place && from) setPlace({ ...place, shown: shown.ply - from.ply });
    else setPlace({ from: shown.id, moves: NO_MOVES, shown: 0 });
    if (leads && shown.id >= 0) send(client.request('study.show', { study_id, node_id: shown.id }));
  };
  const play = (more: string[]) => {
    const { from: known, own } = ownSteps(step);
    const moves = [...movesOf(own), ...more];
    setPlace({ from: known.id, moves, shown: moves.length });
    if (mayMove) send(sendLine(study_id, known.id, moves));
  };
  const open: OpenTree = {
    game,
    rule,
    tree,
    step,
    line: lineThrough(step),
    show,
    play,
    change: (made, count) => sendChange(study_id, game, made, count),
    mayDraw: mayMove,
    mayEdit,
  };
  return { open, wandering: !withLeader && unanswered === 0, rejoin: () => setPlace(null) };
}
