import { useMemo, useState } from 'preact/hooks';
import { BoardView } from '../../boards/board-view';
import { GAMES } from '../../boards/games';
import { namesOf } from '../../boards/move-names';
import { marksAfter } from '../../boards/opening';
import { fensAfter } from '../../boards/points';
import { IconButton, ICONS } from '../../components/icon';
import { MoveList } from '../../components/move-list';
import type { GameName, ReviewSubject, Rule, SeatIndex, Verdict } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { amend, amended, plyIn } from '../../services/query';
import { stepsOf, usePageKeys } from '../../services/step-keys';
import { Aside, Study } from '../../study/study';
import { words as studyWords } from '../../study/texts';
import { FlipTool, Tool, Tools } from '../../study/tools';
import { TryMovesTool } from '../../study/try-moves';
import { errorText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { BestLine, ChanceBar, standingText } from './evaluation';
import { GradeSign, isFault } from './grades';
import { Graph } from './graph';
import { RetryTool } from './retry-tool';
import { Summary } from './summary';
import { words } from './texts';
import { useReview } from './use-review';
import * as css from './review.module.css';

interface Props {
  subject: ReviewSubject;
  played: {
    game: GameName;
    rule?: Rule;
    fen: string;
    moves: string[];
    notation: string[];
    players: string[];
    swapped?: boolean;
  };
  query: URLSearchParams;
  bottom: SeatIndex;
}

export function ReviewView({ subject, played, query, bottom }: Props) {
  const { game, rule, fen, moves } = played;
  const { board } = GAMES[game];
  const { review, error } = useReview(subject);
  const [t, w] = [texts(), words()];
  const fens = useMemo(() => fensAfter(board, fen, moves), [fen, moves]);
  const names = namesOf(game, fen, moves, played.notation);
  const total = moves.length;
  const shown = plyIn(query, total);

  // The better line is laid on the board in place of the move shown, `depth` moves deep.
  const [detour, setDetour] = useState({ at: 0, depth: 0 });
  const verdict = review?.moves.find(({ ply, opening }) => ply === shown - 1 && !opening);
  const better = verdict && verdict.grade !== 'best' ? review?.positions[shown - 1] : undefined;
  const before = fens[shown - 1] ?? fen;
  const line = better?.line ?? [];
  const lineNames = namesOf(game, before, line, better?.notation ?? []);
  const depth = detour.at === shown ? Math.min(detour.depth, line.length) : 0;
  const follow = (count: number) => setDetour({ at: shown, depth: count });
  const show = (ply: number) => {
    follow(0);
    amend({ ply: ply || null });
  };
  const go = stepsOf({ shown, total, onShow: show });
  if (depth > 0) {
    go.ArrowLeft = () => follow(depth - 1);
    go.ArrowRight = () => follow(Math.min(line.length, depth + 1));
  }
  usePageKeys(go);

  const faults = review?.moves.filter(isFault) ?? [];
  const nextFault = faults.find(({ ply }) => ply >= shown) ?? faults[0];
  const onBoard = depth > 0 ? [...moves.slice(0, shown - 1), ...line.slice(0, depth)] : moves.slice(0, shown);
  const arrows = depth === 0 && verdict && line[0] ? arrowsOf(verdict, line[0]) : [];
  const standing = review?.positions[shown];
  const graded = names.map((name, ply) => {
    const each = review?.moves[ply];
    return [name, isFault(each) && <GradeSign key="sign" grade={each.grade} />];
  });
  return (
    <Study game={game}>
      <BoardView
        game={game}
        fen={(depth > 0 ? fensAfter(board, before, line)[depth] : fens[shown]) ?? fen}
        moves={onBoard}
        bottom={bottom}
        marks={{ arrows, ...(arrows.length <= 1 && marksAfter(onBoard)) }}
        moveName={depth > 0 ? lineNames[depth - 1] : names[shown - 1]}
      />
      <section class={classNames('panel', css.panel)}>
        <div class="row" data-quick>
          <IconButton icon={ICONS.previous} label={t.previousMove} disabled={shown === 0} onClick={go.ArrowLeft} />
          <button class="primary" disabled={!nextFault} onClick={() => nextFault && show(nextFault.ply + 1)}>
            {review?.status === 'done' && !nextFault ? w.noFaults : w.nextFault}
          </button>
          <IconButton
            icon={ICONS.next}
            label={t.nextMove}
            disabled={depth > 0 ? depth === line.length : shown === total}
            onClick={go.ArrowRight}
          />
        </div>
        <div class={css.verdict}>
          <p class="row" role="status">
            <strong>{names[shown - 1] ?? w.start}</strong>
            {verdict && (
              <span class={classNames(css.grade, css.graded)} data-grade={verdict.grade}>
                {w.grades[verdict.grade]}
              </span>
            )}
            <span class="hint">{depth > 0 ? w.inBetterLine : standing && standingText(game, standing)}</span>
          </p>
          {better && (
            <div class="row">
              <span class="good">{isFault(verdict) ? w.betterWas : w.bestWas}</span>
              <BestLine names={lineNames} shown={depth} onPick={(count) => follow(count === depth ? 0 : count)} />
            </div>
          )}
          {!better && standing && review.status === 'done' && <ChanceBar game={game} chance={standing.chance} />}
          {error !== undefined && <p class="alarm">{errorText(error, w.errors)}</p>}
          {error === undefined && !better && review?.status !== 'done' && (
            <label class="row hint">
              {w.progress(review?.done ?? 0, total + 1)}
              <progress value={review?.done ?? 0} max={total + 1} />
            </label>
          )}
        </div>
        <Graph game={game} review={review} shown={shown} total={total} onShow={show} />
      </section>
      <Aside>
        <section class="card stack">
          <h1>{studyWords().review}</h1>
          {review?.status === 'done' && <Summary {...played} seats={review.seats} />}
          <Tools>
            <Tool icon={ICONS.undo} label={w.backToGame} does={amended({ review: null })} />
            <TryMovesTool game={game} rule={rule} fen={fen} moves={onBoard} bottom={bottom} analyse />
            <RetryTool subject={subject} verdicts={review?.moves ?? []} seat={bottom} shown={verdict} />
            <FlipTool game={game} bottom={bottom} />
          </Tools>
        </section>
      </Aside>
      <MoveList names={graded} moves={moves} firstMover={board.read(fen).turn} shown={shown} onPick={show} />
    </Study>
  );
}

function arrowsOf(verdict: Verdict, best: string) {
  const played = isFault(verdict) ? [{ move: verdict.move, tone: 'mistake' as const }] : [];
  return [...played, { move: best, tone: 'best' as const }];
}
