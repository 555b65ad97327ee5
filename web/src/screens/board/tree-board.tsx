// The one board with a move tree: the free board, the explorer, a record of the library and a study.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { BoardView } from '../../boards/board-view';
import { GAMES } from '../../boards/games';
import type { Arrow } from '../../boards/marks';
import { moveName, namesOf } from '../../boards/move-names';
import type { LibraryQuery } from '../../protocol/types';
import { amend } from '../../services/query';
import { usePageKeys } from '../../services/step-keys';
import { pictureWords } from '../../study/picture/picture-dialog';
import { MakePuzzleTool } from '../../study/make-puzzle';
import { Stepper } from '../../study/stepper';
import { Aside, Study } from '../../study/study';
import { attemptInStudy } from '../../study/study-tool';
import { bottomIn, FlipTool, NumbersTool, Tool, TOOL_ICONS, Tools } from '../../study/tools';
import { AnalysisPanel, lineCountIn, Thinking, useLines } from './analysis';
import { EditButtons } from './edit-buttons';
import { GameControls } from './game-controls';
import { LinePicture } from './line-picture';
import { labelsOf, shapesOf, withShapeToggled } from './marks';
import { Notes } from './notes';
import { PlayedMoves } from './played-moves';
import { ScoreSheet } from './score-sheet';
import { Status } from './status';
import { words } from './texts';
import { movesOf, type Step } from './tree';
import { useJudged } from './use-judged';
import type { OpenTree } from './use-tree';
import * as css from './tree.module.css';

interface Props {
  open: OpenTree;
  query: URLSearchParams;
  /** Says what is on the board, above the tools. */
  facts: ComponentChildren;
  /** Besides those that every tree has. `over` says that the game has ended in the position on show. */
  tools: (over: boolean) => ComponentChildren;
  /** Under the board's buttons. */
  banner?: ComponentChildren;
  /** Makes it a board to play on, with undo and hints in place of the stepper. */
  onPlayAgain?: () => void;
  /** When the library's moves show. With a filter they come first, and the score sheet goes aside. */
  libraryMoves?: 'always' | 'with-analysis' | LibraryQuery;
  /** In place of the step's own. */
  comment?: string;
  /** Further cards. */
  children?: ComponentChildren;
}

function arrowsOf({ children }: Step, suggested: string[], shapes: string[]): Arrow[] {
  const ways = suggested.length > 0 ? suggested : children.length > 1 ? movesOf(children) : [];
  return [
    ...ways.map((move, index): Arrow => ({ move, tone: index === 0 ? 'best' : 'other' })).reverse(),
    ...shapes.map((move): Arrow => ({ move, tone: 'drawn' })),
  ];
}

function useSiblingKeys({ step, show }: OpenTree): void {
  const siblings = step.parent?.children ?? [];
  const toSibling = (offset: number) => () => show(siblings[siblings.indexOf(step) + offset] ?? step);
  usePageKeys(siblings.length > 1 ? { ArrowUp: toSibling(-1), ArrowDown: toSibling(1) } : {});
}

export function TreeBoard({ open, query, onPlayAgain, libraryMoves = 'with-analysis', ...slots }: Props) {
  const { game, step, line, show } = open;
  const { board } = GAMES[game];
  const { position, judged, outcome, tryMove } = useJudged(open);
  const [penTaken, takePen] = useState(false);
  const [picturing, setPicturing] = useState(false);
  const [hinted, setHinted] = useState('');
  const lineCount = position ? lineCountIn(query) : 0;
  const helping = (lineCount > 0 || hinted === JSON.stringify(position)) && !outcome;
  const advice = useLines(helping ? position : null, lineCount || 1);
  useSiblingKeys(open);

  const w = words();
  const [bottom, { turn }] = [bottomIn(query), board.read(step.fen)];
  const check = judged?.check ?? step.check ?? false;
  const drawing = penTaken && open.mayDraw;
  const steps = { shown: step.ply, total: line.length - 1, onShow: (ply: number) => show(line[ply] ?? step) };
  const suggested = (advice.lines ?? []).flatMap((each) => each.line[0] ?? []);
  const marks = {
    lastMove: step.move,
    inCheck: check ? turn : undefined,
    forbidden: judged?.forbidden,
    line: judged?.line,
    warnings: judged?.warnings,
    arrows: arrowsOf(step, suggested, shapesOf(board, step.marks)),
    labels: labelsOf(board, step.marks),
  };
  const onShape = (shape: string) =>
    attemptInStudy(
      open.change({ change: 'marks', node_id: step.id, marks: withShapeToggled(board, step.marks ?? [], shape) }),
    );

  const status = <Status game={game} turn={turn} check={check} outcome={outcome} />;
  const best = advice.lines?.[0];
  const remarks = (
    <>
      {slots.banner}
      {drawing && (
        <div class="row spaced">
          <p class="hint summary">{w.howToDraw}</p>
          <button onClick={() => takePen(false)}>{w.doneDrawing}</button>
        </div>
      )}
      <Notes open={open} comment={slots.comment ?? step.comment ?? ''} />
      {helping && lineCount > 0 && (
        <AnalysisPanel {...advice} game={game} fen={step.fen} count={lineCount} onPlay={open.play} />
      )}
      {helping && lineCount === 0 && (
        <div class={css.help}>
          {best ? (
            <p class="good">{w.suggestion(namesOf(game, step.fen, best.line, best.notation)[0] ?? '')}</p>
          ) : (
            <Thinking error={advice.error} />
          )}
        </div>
      )}
    </>
  );
  const sheet = (
    <ScoreSheet game={game} root={open.tree.root} current={step} onPick={show}>
      <EditButtons open={open} drawing={drawing} onDrawing={takePen} />
    </ScoreSheet>
  );
  const filter = typeof libraryMoves === 'object' ? libraryMoves : undefined;
  const played = position && (
    <section class={filter ? 'card moves' : 'card stack'}>
      <h2>{w.playedFromHere}</h2>
      <PlayedMoves filter={{ game, fen: step.fen, ...filter }} onMove={tryMove} />
    </section>
  );
  return (
    <Study game={game}>
      <BoardView
        game={game}
        fen={step.fen}
        bottom={bottom}
        marks={marks}
        moves={movesOf(line.slice(0, step.ply + 1))}
        player={position && !outcome ? { seat: turn, legal: judged?.legal ?? [], onMove: tryMove } : undefined}
        pen={open.mayDraw ? { inHand: drawing, onShape } : undefined}
        moveName={moveName(step)}
      />
      {onPlayAgain ? (
        <section class="panel">
          {status}
          <GameControls
            {...steps}
            onHint={helping ? undefined : () => setHinted(JSON.stringify(position))}
            onAgain={outcome ? onPlayAgain : undefined}
          />
          {remarks}
        </section>
      ) : (
        <Stepper {...steps}>
          {outcome && status}
          {remarks}
        </Stepper>
      )}
      {filter ? played : sheet}
      <Aside>
        {!filter && lineCount > 0 && played}
        <section class="card stack">
          {slots.facts}
          <Tools>
            {slots.tools(outcome !== null)}
            {position && (
              <Tool
                icon={TOOL_ICONS.analysis}
                label={w.analysis}
                pressed={lineCount > 0}
                does={() => amend({ analyse: lineCount > 0 ? null : 1 })}
              />
            )}
            <Tool icon={TOOL_ICONS.picture} label={pictureWords().picture} does={() => setPicturing(true)} />
            {position && !outcome && (
              <MakePuzzleTool
                game={game}
                rule={position.rule}
                fen={step.fen}
                moves={movesOf(line.slice(step.ply + 1))}
              />
            )}
            <FlipTool game={game} bottom={bottom} />
            <NumbersTool game={game} />
          </Tools>
        </section>
        {libraryMoves === 'always' && lineCount === 0 && played}
        {slots.children}
        {filter && sheet}
      </Aside>
      {picturing && <LinePicture open={open} bottom={bottom} onClose={() => setPicturing(false)} />}
    </Study>
  );
}
