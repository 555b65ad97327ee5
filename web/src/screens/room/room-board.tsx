import { useLayoutEffect, useState } from 'preact/hooks';
import { BoardView } from '../../boards/board-view';
import type { Arrow, Marks } from '../../boards/marks';
import { marksAfter, offerOf, pointOffered } from '../../boards/opening';
import { Refusal } from '../../protocol/refusal';
import { sideOf } from '../../protocol/room-state';
import type { Battle, SeatIndex } from '../../protocol/types';
import { client } from '../../services/client';
import { preferences } from '../../services/preferences';
import { tell } from '../../services/toast';
import { errorText } from '../../texts/phrases';
import { openPoints, promptMarks } from './opening';
import type { Scene } from './scene';

interface Props {
  scene: Scene;
  bottom: SeatIndex;
  /** The position on show, and the number and names of the moves that lead to it. */
  fen: string;
  names: string[];
  hint: string | undefined;
}

/** In an opening, a player may place either colour. */
function handOf(battle: Battle, seat: SeatIndex, ownTurn: boolean): { seat: SeatIndex; legal: string[] } {
  if (!battle.prompt || !ownTurn) return { seat: sideOf(seat, battle), legal: ownTurn ? battle.legal : [] };
  return { seat: battle.prompt.stone % 2 === 1 ? 0 : 1, legal: openPoints(battle) };
}

export function RoomBoard({ scene: { state, room, running, side }, bottom, fen, names, hint }: Props) {
  const [blame, setBlame] = useState<{ seq: number; points: string[] } | null>(null);
  const [marked, setMarked] = useState<{ battleId: string; ply: number; move: string } | null>(null);
  const { battle, game } = room;
  const { pending } = state;
  const ply = battle?.moves.length ?? 0;
  const live = names.length === ply;
  const ownTurn = running?.turn === side && !pending;
  const premove =
    marked && marked.battleId === running?.id && marked.ply - ply <= 1 + Number(pending !== null) ? marked : null;

  const play = (move: string) => {
    client.play(move).catch((error: unknown) => {
      tell(errorText(error));
      if (error instanceof Refusal) setBlame({ seq: room.seq, points: error.points });
    });
  };
  const onMove = (move: string) => {
    if (running?.prompt) play(running.prompt.task === 'offer' ? offerOf(move) : move);
    else if (ownTurn || !running || !preferences.value.premoves) play(move);
    else setMarked(premove?.move === move ? null : { battleId: running.id, ply: ply + (pending ? 2 : 1), move });
  };
  useLayoutEffect(() => {
    if (!ownTurn) return;
    setMarked(null);
    if (premove?.ply === ply && running.legal.includes(premove.move)) play(premove.move);
  }, [ownTurn, ply]);

  const arrows: Arrow[] = [];
  if (hint !== undefined && ownTurn) arrows.push({ move: pointOffered(hint) ?? hint, tone: 'best' });
  if (premove) arrows.push({ move: premove.move, tone: 'other' });
  const played = marksAfter([
    ...(battle?.moves.slice(0, names.length) ?? []),
    ...(live && pending ? [pending.move] : []),
  ]);
  const marks: Marks =
    !battle || !live || pending
      ? played
      : {
          ...played,
          arrows,
          inCheck: battle.check ? battle.turn : undefined,
          line: battle.line,
          forbidden: running?.forbidden,
          warnings: ownTurn ? battle.warnings : undefined,
          blamed: blame?.seq === room.seq ? blame.points : undefined,
          ...(ownTurn && running.prompt && promptMarks(running, running.prompt)),
        };
  return (
    <BoardView
      game={game}
      fen={fen}
      pendingMove={live ? pending?.move : undefined}
      bottom={bottom}
      marks={marks}
      moves={battle?.moves.slice(0, names.length)}
      moveName={names[names.length - 1]}
      player={
        running && !running.paused && live && side !== null ? { ...handOf(running, side, ownTurn), onMove } : undefined
      }
    />
  );
}
