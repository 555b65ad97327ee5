import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { BoardView } from '../../boards/board-view';
import { GAMES } from '../../boards/games';
import { namesOf } from '../../boards/move-names';
import { hasPoint, marksAfter, wordedMove } from '../../boards/opening';
import { recordedMove } from '../../boards/uncovered';
import { Captured, UnseenPieces } from '../../components/captured';
import { Desk } from '../../components/desk';
import { MoveList } from '../../components/move-list';
import { OutcomeHeading } from '../../components/outcome-heading';
import { PlayerBar } from '../../components/player-bar';
import { RatingGain } from '../../components/rating-gain';
import { otherSeat, sideOf } from '../../protocol/room-state';
import type { RecordFormat, Replay, ReviewSubject, SeatIndex } from '../../protocol/types';
import { client } from '../../services/client';
import { amend, amended, plyIn } from '../../services/query';
import { navigate } from '../../services/router';
import { paths } from '../../services/routes';
import { useTitle } from '../../services/title';
import { checkedSeat } from '../../study/check';
import { DownloadDialog } from '../../study/download-dialog';
import type { Frame } from '../../study/picture/paint';
import { PictureDialog, pictureWords } from '../../study/picture/picture-dialog';
import { Stepper } from '../../study/stepper';
import { words } from '../../study/texts';
import { bottomIn, FlipTool, NumbersTool, Tool, TOOL_ICONS, Tools } from '../../study/tools';
import { TryMovesTool } from '../../study/try-moves';
import { clockText, dateText, nameOf, reasonText, resultText, ruleText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { ReviewView } from '../review/review-view';
import { ShareDialog, type Share } from './share-dialog';

interface Props {
  replay: Replay;
  query: URLSearchParams;
  subject: ReviewSubject;
  share: () => Promise<Share>;
  save: (format: RecordFormat) => Promise<void>;
  moreTools?: ComponentChildren;
  /** Shown below the tools. */
  children?: ComponentChildren;
}

/** Each shows the result, and the move that led to it. */
function framesOf(replay: Replay): Frame[] {
  const result = resultText(replay.game, replay.result, null, replay.swapped);
  const later = replay.snapshots.map(({ fen, move, notation }, ply) => ({
    fen,
    lastMove: move,
    caption: `${result} · ${ply + 1 === replay.snapshots.length ? reasonText(replay) : wordedMove(notation)}`,
  }));
  return [{ fen: replay.start_fen, caption: result }, ...later];
}

export function ReplayView({ replay, query, subject, share, save, moreTools, children }: Props) {
  const { game, rule, snapshots, players, start_fen: fen } = replay;
  const [dialog, setDialog] = useState<'share' | 'picture' | 'download' | null>(null);
  const [t, w] = [texts(), words()];
  const moves = useMemo(() => snapshots.map((each) => recordedMove(each.move, each.revealed, each.captured)), [snapshots]);
  const notation = useMemo(() => snapshots.map((each) => each.notation), [snapshots]);
  const bottom = bottomIn(query, players[1].id === client.state.value.user?.id ? 1 : 0);
  const title = w.versus(nameOf(players[0]), nameOf(players[1]));
  useTitle(title);
  if (query.has('review')) {
    const played = { game, rule, fen, moves, notation, players: players.map(nameOf), swapped: replay.swapped };
    return <ReviewView subject={subject} played={played} query={query} bottom={bottom} />;
  }

  const names = namesOf(game, fen, moves, notation);
  const shown = plyIn(query, moves.length);
  const show = (ply: number) => amend({ ply: ply || null });
  const snapshot = snapshots[shown - 1];
  const marks = {
    ...marksAfter(moves.slice(0, shown)),
    inCheck: checkedSeat(game, snapshot),
    line: shown === moves.length ? replay.line : undefined,
  };
  const close = () => setDialog(null);

  const bar = (place: 'top' | 'bottom', seat: SeatIndex) => {
    const clock = { ms: snapshot?.clocks_ms[seat] ?? replay.clock.total_ms, running: false };
    const rated = replay.ratings?.[seat];
    const user = players[seat];
    return (
      <PlayerBar
        place={place}
        game={game}
        seat={sideOf(seat, snapshot)}
        user={user}
        clock={clock}
        rating={rated && [`${rated.rating} `, <RatingGain key="gain" change={rated.change} />]}
        onOpen={user.bot ? undefined : () => navigate(paths.user(user.id))}
      >
        <Captured game={game} startFen={fen} moves={moves.slice(0, shown)} fen={snapshot?.fen ?? fen} seat={seat} />
      </PlayerBar>
    );
  };
  return (
    <Desk game={game}>
      <h1 class="unseen">{title}</h1>
      {bar('top', otherSeat(bottom))}
      <BoardView
        game={game}
        fen={snapshot?.fen ?? fen}
        bottom={bottom}
        marks={marks}
        moves={moves.slice(0, shown)}
        moveName={names[shown - 1]}
      />
      {bar('bottom', bottom)}
      <Stepper shown={shown} total={moves.length} onShow={show}>
        {replay.opening && (
          <p class="hint" role="status">
            {snapshot?.seat !== undefined && !hasPoint(snapshot.move)
              ? [<bdi key="who">{nameOf(players[snapshot.seat])}</bdi>, ` · ${names[shown - 1] ?? ''}`]
              : '\u00a0'}
          </p>
        )}
      </Stepper>
      <section class="card stack facts">
        <UnseenPieces game={game} startFen={fen} moves={moves.slice(0, shown)} />
        <div class="stack tight">
          <OutcomeHeading game={game} outcome={replay} seat={null} />
          <p class="hint">{[t.games[game], ruleText(replay), ...(replay.ratings ? [t.rated] : [])].join(' · ')}</p>
          <p class="hint">{clockText(replay.clock)}</p>
          <p class="hint">{dateText(replay.ended_at)}</p>
        </div>
        <Tools>
          {moves.length > 0 && !GAMES[game].chance && (
            <Tool icon={TOOL_ICONS.review} label={w.review} does={amended({ review: 1 })} />
          )}
          <TryMovesTool game={game} rule={rule} fen={fen} moves={moves.slice(0, shown)} bottom={bottom} />
          <FlipTool game={game} bottom={bottom} />
          <NumbersTool game={game} />
          <Tool icon={TOOL_ICONS.share} label={w.share} does={() => setDialog('share')} />
          <Tool icon={TOOL_ICONS.picture} label={pictureWords().picture} does={() => setDialog('picture')} />
          <Tool icon={TOOL_ICONS.download} label={w.download} does={() => setDialog('download')} />
          {moreTools}
        </Tools>
        {children}
      </section>
      <MoveList names={names} moves={moves} firstMover={GAMES[game].board.read(fen).turn} shown={shown} onPick={show} />
      {dialog === 'share' && <ShareDialog share={share} onClose={close} />}
      {dialog === 'picture' && (
        <PictureDialog
          card={async () => ({ game, bottom, title, url: (await share()).url })}
          frames={framesOf(replay)}
          shown={shown}
          onClose={close}
        />
      )}
      {dialog === 'download' && <DownloadDialog game={game} save={save} onClose={close} />}
    </Desk>
  );
}
