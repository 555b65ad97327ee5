// Moves with their variations. No DOM.
import type { RecordNode } from '../../protocol/types';

export interface Step extends Omit<RecordNode, 'parent'> {
  parent: Step | null;
  /** The first continues the line, and the others are variations. */
  children: Step[];
  /** How many moves lead here. */
  ply: number;
}

export interface Tree {
  root: Step;
  steps: Map<number, Step>;
}

/** A stretch of the score as it is read: moves in a row, at some depth of variation. */
export interface Passage {
  depth: number;
  steps: Step[];
}

/** Each parent comes before its children. */
export function growTree(nodes: RecordNode[]): Tree {
  const steps = new Map<number, Step>();
  for (const node of nodes) {
    const parent = (node.parent === null ? null : steps.get(node.parent)) ?? null;
    const step: Step = { ...node, parent, children: [], ply: parent ? parent.ply + 1 : 0 };
    parent?.children.push(step);
    steps.set(node.id, step);
  }
  const [root] = steps.values();
  if (!root) throw new Error('A record has no start position');
  return { root, steps };
}

/** The line from the start through `step` to its end, indexed by ply. */
export function lineThrough(step: Step): Step[] {
  const line: Step[] = [];
  for (let earlier: Step | null = step; earlier; earlier = earlier.parent) line.push(earlier);
  line.reverse();
  for (let later = step.children[0]; later; later = later.children[0]) line.push(later);
  return line;
}

/** As far along the moves as the tree has them. */
export function follow(from: Step, moves: string[]): Step {
  let reached = from;
  for (const move of moves) {
    const next = reached.children.find((child) => child.move === move);
    if (!next) break;
    reached = next;
  }
  return reached;
}

export function movesOf(steps: Step[]): string[] {
  return steps.flatMap(({ move }) => move ?? []);
}

/** The last step on the way to `step` that came from the server, and those after it, which have ids below 0. */
export function ownSteps(step: Step): { from: Step; own: Step[] } {
  const own: Step[] = [];
  let from = step;
  for (; from.id < 0 && from.parent; from = from.parent) own.push(from);
  return { from, own: own.reverse() };
}

/** The moves that would go with `step`, itself included. */
export function branchSize(step: Step): number {
  const branch = [step];
  for (const { children } of branch) branch.push(...children);
  return branch.length;
}

/** The main line's move in place of which the variation that holds `step` began; null on the main line. */
export function mainLineBeside(step: Step): Step | null {
  let found: Step | null = null;
  for (let at = step; at.parent; at = at.parent) {
    if (at.parent.children[0] !== at) found = at.parent.children[0] ?? null;
  }
  return found;
}

/** The whole score in reading order: a move, then the variations that replace it, then the line again. */
export function passagesOf(root: Step): Passage[] {
  const passages: Passage[] = [];
  const waiting = root.children.slice(0, 1).map((first) => ({ first, depth: 0 }));
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { first, depth } = next;
    const steps: Step[] = [];
    passages.push({ depth, steps });
    for (let step: Step | undefined = first; step; step = step.children[0]) {
      steps.push(step);
      const [main, ...variations]: Step[] = step.parent?.children ?? [];
      if (step !== main || variations.length === 0) continue;
      if (step.children[0]) waiting.push({ first: step.children[0], depth });
      for (const variation of variations.reverse()) waiting.push({ first: variation, depth: depth + 1 });
      break;
    }
  }
  return passages;
}
