import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { GAMES } from '../../boards/games';
import { moveNames } from '../../boards/move-names';
import { fensAfter } from '../../boards/points';
import { recordedMove } from '../../boards/uncovered';
import { UnseenPieces } from '../../components/captured';
import { Desk } from '../../components/desk';
import { MoveList } from '../../components/move-list';
import { otherSeat, type RoomState } from '../../protocol/room-state';
import type { Result, SeatIndex, User } from '../../protocol/types';
import { client } from '../../services/client';
import { useEvent, useMedia, useStore } from '../../services/hooks';
import { useKeepAwake } from '../../services/keep-awake';
import { ownTournament } from '../../services/own-tournaments';
import { preferences } from '../../services/preferences';
import { useTitle } from '../../services/title';
import { verdictFor } from '../../texts/phrases';
import { Chat, useUnread } from './chat';
import { commandsOf } from './commands';
import { RoomBoard } from './room-board';
import { RoomDialogs } from './room-dialogs';
import { RoomFacts, roomTitle } from './room-facts';
import { RoomPanel } from './room-panel';
import { sceneOf, type RoomDialog, type Scene } from './scene';
import { SeatBar } from './seat-bar';
import { TableCard } from './table-card';
import { useHint } from './use-hint';
import { useLookBack } from './use-look-back';
import { words } from './words';
import * as css from './room.module.css';

/** Where desk.css has three columns. */
const ROOM_FOR_CHAT = '(min-width: 1150px) and (min-height: 451px) and (orientation: landscape)';
const SEALS = { won: '胜', lost: '负', drawn: '和' };

/** Stamps the board for a moment when the user's battle ends. */
function ResultSeal({ scene: { room, side } }: { scene: Scene }) {
  const [result, setResult] = useState<Result>('*');
  useEvent('battle.ended', (event) => event.room_id === room.id && setResult(event.result));
  const verdict = side === null ? 'aborted' : verdictFor(result, side);
  if (verdict === 'aborted') return null;
  return <i class={css.resultSeal} data-verdict={verdict} data-character={SEALS[verdict]} aria-hidden="true" />;
}

/** A room as its players and its watchers see it. */
export function RoomView({ state }: { state: RoomState }) {
  const [dialog, open] = useState<RoomDialog | null>(null);
  const [flipped, setFlipped] = useState(false);
  const scene = sceneOf(state, client.state.value.user?.id, open);
  const { room, running, side, own, opponent } = scene;
  const { game, battle } = room;
  const { board } = GAMES[game];
  const { notation } = useStore(preferences);
  const chatInView = useMedia(ROOM_FOR_CHAT);
  const unread = useUnread(state.chat, chatInView || dialog === 'chat');
  const lookBack = useLookBack(scene);
  const { hint, askHint } = useHint(scene);
  useTitle(roomTitle(room));
  useKeepAwake(room.status !== 'BATTLE_OVER' || ownTournament(room.tournament?.id)?.tournament.status === 'running');

  // No dialog may hide that the user's clock has started, or ask what has been overtaken.
  useLayoutEffect(() => {
    if (own && running) open(null);
    if (own && running) setFlipped(false);
  }, [running?.id]);
  useLayoutEffect(() => {
    const kicking = typeof dialog === 'object' && dialog !== null && 'kick' in dialog;
    if (kicking || dialog === 'resign' || dialog === 'invite' || dialog === 'computer') open(null);
  }, [running?.id, opponent?.user.id]);

  const startFen = battle?.start_fen ?? room.start_fen ?? board.startFen;
  const moves = battle?.moves.map((move, ply) => recordedMove(move, battle.revealed?.[ply], battle.captured?.[ply]));
  const names = useMemo(
    () => (battle ? moveNames(game, startFen, moves ?? [], battle.notation, notation) : []),
    [battle?.moves, notation],
  );
  const { shown, total } = lookBack;
  const standing = moves?.slice(0, shown) ?? [];
  const earlier = shown < total ? fensAfter(board, startFen, standing).pop() : undefined;
  const fen = earlier ?? battle?.fen ?? startFen;
  const bottom: SeatIndex = flipped ? otherSeat(side ?? 0) : (side ?? 0);
  const { tools, menu } = commandsOf(scene, {
    flip: () => setFlipped(!flipped),
    askHint,
    unread: chatInView ? null : unread,
  });
  const bar = { state, fen, moves: standing, onOpen: (user: User) => open({ user }) };
  return (
    <>
      <Desk game={game}>
        <SeatBar place="top" side={otherSeat(bottom)} {...bar} />
        <RoomBoard scene={scene} bottom={bottom} fen={fen} names={names.slice(0, shown)} hint={hint?.move} />
        {battle ? <ResultSeal key={battle.id} scene={scene} /> : <TableCard scene={scene} />}
        <SeatBar place="bottom" side={bottom} {...bar} />
        <RoomPanel scene={scene} tools={tools} lookBack={lookBack} hint={hint?.text} />
        <MoveList
          names={names}
          moves={battle?.moves}
          firstMover={board.read(startFen).turn}
          shown={shown}
          onPick={lookBack.show}
        />
        <RoomFacts scene={scene}>
          {battle && <UnseenPieces game={game} startFen={startFen} moves={standing} />}
        </RoomFacts>
        {chatInView && (
          <section class="card chat">
            <h2>{words().chat}</h2>
            <Chat scene={scene} />
          </section>
        )}
      </Desk>
      {dialog !== null && <RoomDialogs scene={scene} dialog={dialog} menu={menu} />}
    </>
  );
}
