import { useMemo } from 'preact/hooks';
import { BoardView } from '../../boards/board-view';
import { GAMES } from '../../boards/games';
import { Awaited, Notice } from '../../components/notice';
import { isRefusal } from '../../protocol/refusal';
import type { RecordSummary } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { allPages } from '../../services/downloads';
import { useFetched } from '../../services/hooks';
import { amend, plyIn, withQuery } from '../../services/query';
import { navigate } from '../../services/router';
import type { ScreenProps } from '../../services/routes';
import { usePageKeys } from '../../services/step-keys';
import { useTitle } from '../../services/title';
import { checkedSeat } from '../../study/check';
import { Stepper } from '../../study/stepper';
import { Aside, Study } from '../../study/study';
import { bottomIn } from '../../study/tools';
import { ReviewView } from '../review/review-view';
import { inOwnLanguage, libraryPaths, moveName, recordTitle, ruleOf } from './names';
import { PlayedMoves } from './played-moves';
import { RecordFacts } from './record-facts';
import { ScoreSheet } from './score-sheet';
import { labelsOf } from './sgf-marks';
import { words } from './texts';
import { growTree, lineThrough, mainLineBeside, type Step } from './tree';
import * as css from './library.module.css';

async function loadRecord(record_id: string) {
  const pages = await allPages((cursor) => client.request('library.get', { record_id, cursor }));
  return { record: pages[0].record, tree: growTree(pages.flatMap(({ nodes }) => nodes)) };
}

/** The main line's moves go by ply, as in a search's results and a review. */
function show(step: Step | null | undefined): void {
  if (step) amend(mainLineBeside(step) ? { node: step.id, ply: null } : { node: null, ply: step.ply || null });
}

/** The comment on a move, and the ways on from it. */
function Notes({ record, step }: { record: RecordSummary; step: Step }) {
  const main = mainLineBeside(step);
  const w = words();
  return (
    <>
      {step.comment && (
        <p class={css.comment} role="status" tabIndex={0}>
          {inOwnLanguage(record, step.comment)}
        </p>
      )}
      {(step.children.length > 1 || main) && (
        <div class={classNames('row wrap', css.ways)} role="group" aria-label={w.variations} data-quick>
          {step.children.length > 1 &&
            step.children.map((next, index) => (
              <button key={next.id} onClick={() => show(next)}>
                {index > 0 && <span class="hint">{w.variation(index)}&nbsp;</span>}
                {moveName(next)}
              </button>
            ))}
          {main && (
            <button class="quiet" onClick={() => show(main)}>
              {w.toMainLine}
            </button>
          )}
        </div>
      )}
    </>
  );
}

interface Props extends Awaited<ReturnType<typeof loadRecord>> {
  query: URLSearchParams;
  onChanged: () => void;
}

function RecordView({ record, tree, query, onChanged }: Props) {
  const { game } = record;
  const rule = ruleOf(record);
  const { root } = tree;
  const mainLine = useMemo(() => lineThrough(root), [root]);
  const played = useMemo(() => {
    const moves = mainLine.slice(1).map(({ move = '' }) => move);
    const notation = mainLine.slice(1).map(({ notation = '' }) => notation);
    return { game, rule, fen: root.fen, moves, notation, players: record.players };
  }, [root]);
  const named = query.has('node') ? tree.steps.get(Number(query.get('node'))) : undefined;
  const step = named ?? mainLine[plyIn(query, mainLine.length - 1)] ?? root;
  const bottom = bottomIn(query);
  const reviewing = query.has('review');
  const siblings = reviewing ? [] : (step.parent?.children ?? []);
  const sibling = (offset: number) =>
    siblings.length > 1 ? () => show(siblings[siblings.indexOf(step) + offset]) : undefined;
  usePageKeys({ ArrowUp: sibling(-1), ArrowDown: sibling(1) });
  useTitle(recordTitle(record));
  if (reviewing) return <ReviewView subject={{ record_id: record.id }} played={played} query={query} bottom={bottom} />;

  const line = lineThrough(step);
  const arrows = (step.children.length > 1 ? step.children : []).map(({ move = '' }, index) => ({
    move,
    tone: index === 0 ? ('best' as const) : ('other' as const),
  }));
  const follow = (move: string) => {
    const next = step.children.find((child) => child.move === move);
    if (next) show(next);
    else navigate(withQuery(libraryPaths.explore, { game, rule, fen: step.fen, moves: move, seat: bottom }));
  };
  return (
    <Study game={game}>
      <BoardView
        game={game}
        fen={step.fen}
        bottom={bottom}
        marks={{ lastMove: step.move, inCheck: checkedSeat(game, step), arrows, labels: labelsOf(step.marks) }}
        moveName={moveName(step)}
      />
      <Stepper shown={step.ply} total={line.length - 1} onShow={(ply) => show(line[ply])}>
        <Notes record={record} step={step} />
      </Stepper>
      <ScoreSheet root={root} current={step} firstMover={GAMES[game].board.read(root.fen).turn} onPick={show} />
      <Aside>
        {' '}
        <RecordFacts record={record} step={step} bottom={bottom} onChanged={onChanged} />
        <section class="card stack">
          <h2>{words().playedFromHere}</h2>
          <PlayedMoves filter={{ game, fen: step.fen }} onMove={follow} />
        </section>
      </Aside>
    </Study>
  );
}

export function RecordScreen({ id, query }: ScreenProps) {
  const { value, error, reload } = useFetched(() => loadRecord(id));
  if (value) return <RecordView {...value} query={query} onChanged={reload} />;
  return isRefusal(error, 'not_found') ? <Notice text={words().noSuchRecord} /> : <Awaited error={error} />;
}
