import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from './load.js';

const { fenIn, GAMES, growTree, labelsOf, lineThrough, mainLineBeside, onwardPath, passagesOf, ...more } = await load(
  'boards/games',
  'services/onward',
  'screens/board/placing',
  'screens/board/changes',
  'screens/board/marks',
  'screens/board/tree',
  'screens/studies/follow',
  'services/share-code',
);
const { changed, followed, hasGap, shapesOf, withShapeToggled, shareCodeIn, spacedCode, withPiece } = more;

const treeOf = (parents) => growTree(parents.map((parent, id) => ({ id, parent, fen: '' })));
const ids = (steps) => steps.map(({ id }) => id);

test('a score is read move by move, each variation after the move that it replaces', () => {
  // 1 2 (5 6 (7)) (8) 3 4
  const { root, steps } = treeOf([null, 0, 1, 2, 3, 1, 5, 5, 1]);
  const passages = passagesOf(root).map((passage) => `${passage.depth}: ${ids(passage.steps)}`);
  assert.deepEqual(passages, ['0: 1,2', '1: 5,6', '2: 7', '1: 8', '0: 3,4']);
  assert.deepEqual(ids(lineThrough(steps.get(5))), [0, 1, 5, 6]);
  assert.equal(mainLineBeside(steps.get(7)).id, 2);
  assert.equal(mainLineBeside(steps.get(4)), null);
  assert.deepEqual(passagesOf(treeOf([null]).root), []);
});

test('SGF labels and shapes land on their points', () => {
  const marks = Object.entries({ LB: 'ih:A:1', TR: 'aa:ba', XX: 'hh', SQ: 'zz' }).map(([name, value]) => ({
    name,
    value,
  }));
  assert.deepEqual(labelsOf(GAMES.gomoku.board, marks), { i8: 'A:1', a15: '△', b15: '△' });
});

test('arrows and circles are drawn and removed among a record’s other marks', () => {
  const { board } = GAMES.xiangqi;
  const label = { name: 'LB', value: 'aa:A' };
  const marks = ['e2', 'h0g2', 'a9', 'a9'].reduce((drawn, shape) => withShapeToggled(board, drawn, shape), [label]);
  assert.deepEqual(marks, [label, { name: 'CR', value: 'eh' }, { name: 'AR', value: 'hj:gh' }]);
  assert.deepEqual(shapesOf(board, marks), ['e2', 'h0g2']);
  assert.deepEqual(shapesOf(GAMES.gomoku.board, [{ name: 'AR', value: 'aa:oo' }]), ['a15o1']);
});

test('a variation is promoted from the start on, and deleted with all that follows it', () => {
  const nodes = [null, 0, 1, 2, 1, 4, 4].map((parent, id) => ({ id, parent, fen: '' }));
  const promoted = changed(nodes, { change: 'promoted', node_id: 6 });
  assert.deepEqual(ids(lineThrough(growTree(promoted).root)), [0, 1, 4, 6]);
  assert.deepEqual(ids(changed(promoted, { change: 'deleted', node_id: 4 })), [0, 1, 2, 3]);
});

test('a follower ends with the same study in whatever order its reply and events come', () => {
  const study = { version: 1, position: 0, members: [], nodes: [{ id: 0, parent: null }] };
  const move = (id) => ({ change: 'moves', version: id + 1, position: id, nodes: [{ id, parent: id - 1 }] });
  const stale = { change: 'comment', version: 1, position: 0, node_id: 0, text: 'Old' };
  const after = (...news) => news.reduce(followed, { events: [] });
  for (const news of [
    [study, move(1), move(2)],
    [move(2), stale, move(1), study],
    [study, move(2), move(1), move(1), study],
  ]) {
    const state = after(...news);
    assert.deepEqual(state.study.nodes, [study.nodes[0], ...move(1).nodes, ...move(2).nodes]);
    assert.deepEqual([state.study.position, hasGap(state)], [2, false]);
  }
  assert.ok(hasGap(after(study, move(2))));
});

test('a share code is understood as people read it out, type or paste it', () => {
  const code = '01abcdefghjkmn';
  for (const typed of [spacedCode(code), 'ＯＩabc-defgh-jkmn', `看这盘 https://example.org/s/${code}?ply=3。`]) {
    assert.equal(shareCodeIn(typed), code, typed);
  }
  for (const typed of ['', '482913', `${code}0`]) assert.equal(shareCodeIn(typed), null, typed);
});

test('a pasted FEN is taken only in the shape of its board', () => {
  const xiangqi = (typed) => fenIn(GAMES.xiangqi.board, 'KABNRCPkabnrcp', typed);
  assert.equal(xiangqi('fen ３k2e2/9/9/9/9/9/9/9/9/1H2K4 B - - 0 1'), '3k2b2/9/9/9/9/9/9/9/9/1N2K4 b');
  assert.equal(xiangqi('3k5/9/9/9/9/9/9/9/9/4K4'), '3k5/9/9/9/9/9/9/9/9/4K4 w');
  for (const typed of ['', '3k5/9/9/9/9/9/9/9/9/4K5 w', '3q5/9/9/9/9/9/9/9/9/4K4 w', GAMES.gomoku.coverFen]) {
    assert.equal(xiangqi(typed), null, typed);
  }
  assert.equal(fenIn(GAMES.gomoku.board, 'xo', GAMES.gomoku.coverFen), GAMES.gomoku.coverFen);
});

test('a placed general leaves his old point, and a second tap clears one', () => {
  const setup = new Map(Object.entries({ e0: 'K', a0: 'R' }));
  assert.deepEqual(Object.fromEntries(withPiece(setup, 'd0', 'K')), { a0: 'R', d0: 'K' });
  assert.deepEqual(Object.fromEntries(withPiece(setup, 'a0', 'R')), { e0: 'K' });
});

test('a login leads only to a screen of the site', () => {
  const onward = (next) => onwardPath(new URLSearchParams({ next }));
  assert.equal(onward('/room/1?x=1'), '/room/1?x=1');
  for (const next of ['//example.org', '/\\example.org', '/\t/example.org', 'https://example.org', '']) {
    assert.equal(onward(next), '/', next);
  }
});
