// Small things that several parts of the hall use.
import type { ComponentChildren } from 'preact';
import { CopyField } from '../../components/copy-field';
import { Link } from '../../components/link';
import { QrCode } from '../../components/qr-code';
import { useTimeLeft } from '../../components/tournament-lines';
import type { Tournament, TournamentBoard } from '../../protocol/types';
import type { TimedTournament } from '../../services/own-tournaments';
import { paths } from '../../services/routes';
import { errorText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { phaseText, tournamentWords } from '../../texts/tournaments';
import { words } from './texts';
import { isArbiter } from './use-hall';

/** What a tap on a board does: an address to go to, something to do, or nothing. */
export type BoardAction = (round: number, board: TournamentBoard) => string | (() => void) | null;

/** Where a board's battle can be seen, if it can. */
export function boardPath(
  tournament: Tournament,
  { result, forfeit, aborted, room_id: roomId, battle_id: battleId }: TournamentBoard,
): string | null {
  if (roomId === null || battleId === null || forfeit || aborted) return null;
  if (result !== '*') return paths.replay(battleId);
  const closed = tournament.cancelled || (tournament.delay_ms > 0 && !isArbiter(tournament));
  return closed ? null : paths.watch(roomId);
}

interface TappableProps {
  action: ReturnType<BoardAction>;
  class: string | undefined;
  label?: string;
  children: ComponentChildren;
}

export function Tappable({ action, label, children, class: kind }: TappableProps) {
  if (action === null) return <div class={kind}>{children}</div>;
  const face = { class: kind, 'aria-label': label, children };
  return typeof action === 'string' ? <Link to={action} {...face} /> : <button onClick={action} {...face} />;
}

export function Pending({ error }: { error: unknown }) {
  return <p class="empty">{error === undefined ? texts().loading : errorText(error)}</p>;
}

export function Phase({ tournament }: { tournament: TimedTournament }) {
  const { playing, status } = tournament;
  const phase = phaseText(tournament, useTimeLeft(tournament));
  return <>{playing > 0 && status === 'running' ? `${phase} · ${tournamentWords().stillPlaying(playing)}` : phase}</>;
}

export function linkTo({ id }: Tournament): string {
  return location.origin + paths.tournament(id);
}

export function SharedLink({ tournament }: { tournament: Tournament }) {
  const w = words();
  return (
    <>
      <QrCode text={linkTo(tournament)} label={w.scan} />
      <CopyField label={w.link} text={linkTo(tournament)} />
    </>
  );
}
