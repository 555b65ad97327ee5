import { useRef } from 'preact/hooks';
import { fenAfter, GAMES } from '../../boards/games';
import { wordedMove } from '../../boards/opening';
import { roomAt, runningBattle, type RoomState } from '../../protocol/room-state';
import { client } from '../../services/client';
import { clockTime } from '../../services/clock-time';
import { useLoaded, useNow, useStore } from '../../services/hooks';
import type { ScreenProps } from '../../services/routes';
import { Diagram, outcomeText, Waiting } from './parts';

function LiveBoard({ state }: { state: RoomState }) {
  const now = useNow(runningBattle(state.room) !== null);
  const { game, battle, seats, start_fen: startFen } = roomAt(state, clockTime(state, now));
  if (!battle) {
    const fen = startFen ?? GAMES[game].board.startFen;
    return <Diagram game={game} fen={fen} players={[seats[0]?.user ?? null, seats[1]?.user ?? null]} status="" />;
  }
  const last = battle.moves.length - 1;
  return (
    <Diagram
      game={game}
      fen={battle.fen}
      lastMove={battle.moves[last]}
      players={battle.players}
      clocksMs={battle.clocks_ms}
      swapped={battle.swapped}
      status={battle.reason === 'none' ? wordedMove(battle.notation[last] ?? '') : outcomeText(game, battle)}
    />
  );
}

export function EmbeddedBattle({ id }: ScreenProps) {
  const { watched, link } = useStore(client.state);
  const { error } = useLoaded(() => client.watch(id, fenAfter).then(() => true), link === 'online');
  // The last position stays on show after the room has closed.
  const latest = useRef(watched);
  latest.current = watched ?? latest.current;
  return latest.current ? <LiveBoard state={latest.current} /> : <Waiting error={error} />;
}
