import { useState } from 'preact/hooks';
import { namesOf } from '../../boards/move-names';
import { Icon, ICONS } from '../../components/icon';
import { MoveList } from '../../components/move-list';
import { classNames } from '../../services/class-names';
import { useKeepAwake } from '../../services/keep-awake';
import { amend, withQuery } from '../../services/query';
import { paths } from '../../services/routes';
import { stepsOf, usePageKeys } from '../../services/step-keys';
import { Aside, Study } from '../../study/study';
import { bottomIn, FlipTool, Tool, TOOL_ICONS, Tools } from '../../study/tools';
import { errorText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { BestLine, ChanceBar, standingText } from '../review/evaluation';
import { words as reviewWords } from '../review/texts';
import { ComputerDialog } from './computer-dialog';
import { LineBoard } from './line-board';
import { AwaitedLine, LineStatus } from './line-status';
import { NewGameDialog } from './new-game';
import { words } from './texts';
import { useAnalysis } from './use-analysis';
import { useLine } from './use-line';
import * as css from './free-board.module.css';

const REDO = 'M16 5l4 4-4 4M20 9H10a5 5 0 000 10h4';

export function PlayView({ query }: { query: URLSearchParams }) {
  const line = useLine(query);
  const { game, fen, position, steps, names, outcome } = line;
  const { rule } = position;
  const [dialog, setDialog] = useState<'new' | 'computer' | null>(null);
  const [hinted, setHinted] = useState('');
  const [t, w] = [texts(), words()];
  const analysing = query.has('analyse');
  const hinting = hinted === JSON.stringify(position);
  const helping = (analysing || hinting) && !outcome;
  const { analysis, error } = useAnalysis(helping ? position : null);
  const go = stepsOf(steps);
  usePageKeys(go);
  useKeepAwake(steps.total > 0 && !outcome);
  if (fen === undefined || line.error !== undefined) return <AwaitedLine line={line} />;

  const bottom = bottomIn(query);
  const best = analysis?.line ?? [];
  const bestNames = namesOf(game, fen, best, analysis?.notation ?? []);
  const here = { game, rule, fen, seat: bottom || null };
  const setUp = withQuery(paths.board, { ...here, edit: 1, trial: query.get('trial') });
  const close = () => setDialog(null);
  return (
    <Study game={game}>
      <LineBoard line={line} fen={fen} bottom={bottom} best={best[0]} />
      <section class={classNames('panel', css.panel)}>
        <LineStatus line={line} />
        <div class="row even">
          <button data-quick disabled={steps.shown === 0} onClick={go.ArrowLeft}>
            <Icon path={ICONS.undo} /> {w.undo}
          </button>
          <button data-quick disabled={steps.shown === steps.total} onClick={go.ArrowRight}>
            <Icon path={REDO} /> {w.redo}
          </button>
          {outcome ? (
            <button class="primary" onClick={() => setDialog('new')}>
              {w.playAgain}
            </button>
          ) : (
            <button disabled={helping} onClick={() => setHinted(JSON.stringify(position))}>
              <Icon path={ICONS.hint} /> {w.hint}
            </button>
          )}
        </div>
        {helping && (
          <div class={classNames(css.help, analysing && css.tall)}>
            {!analysis ? (
              <p class={error === undefined ? 'hint' : 'alarm'}>
                {error === undefined ? w.thinking : errorText(error, reviewWords().errors)}
              </p>
            ) : analysing ? (
              <>
                <ChanceBar game={game} chance={analysis.chance} />
                <BestLine names={bestNames} onPick={(count) => line.extend(best.slice(0, count))} />
                <p class="hint">{standingText(game, analysis)}</p>
              </>
            ) : (
              <p class="good">{w.suggestion(bestNames[0] ?? '')}</p>
            )}
          </div>
        )}
      </section>
      <Aside>
        <section class="card stack">
          <div class="stack tight">
            <h1>{w.title}</h1>
            <p class="hint">{w.about}</p>
            <p class="hint">
              {t.games[game]} · {t.rules[rule]}
            </p>
          </div>
          <Tools>
            <Tool icon={TOOL_ICONS.fresh} label={w.newGame} does={() => setDialog('new')} />
            <Tool icon={TOOL_ICONS.edit} label={w.setUp} does={setUp} />
            <FlipTool game={game} bottom={bottom} />
            <Tool
              icon={TOOL_ICONS.review}
              label={w.analysis}
              pressed={analysing}
              does={() => amend({ analyse: analysing ? null : 1 })}
            />
            <Tool icon={TOOL_ICONS.book} label={w.inLibrary} does={withQuery(`${paths.library}/explore`, here)} />
            {!outcome && <Tool icon={ICONS.computer} label={w.playComputer} does={() => setDialog('computer')} />}
            {!outcome && (
              <Tool icon={TOOL_ICONS.online} label={w.playOnline} does={withQuery(paths.create, { game, rule, fen })} />
            )}
          </Tools>
        </section>
      </Aside>
      <MoveList names={names} firstMover={line.firstMover} shown={steps.shown} onPick={steps.onShow} />
      {dialog === 'new' && <NewGameDialog game={game} rule={rule} onClose={close} />}
      {dialog === 'computer' && <ComputerDialog game={game} rule={rule} fen={fen} onClose={close} />}
    </Study>
  );
}
