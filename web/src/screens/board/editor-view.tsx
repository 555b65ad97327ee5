import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { BoardView } from '../../boards/board-view';
import { GAMES } from '../../boards/games';
import { PieceIcon } from '../../boards/piece-icon';
import { fenOf } from '../../boards/points';
import { pieceName } from '../../boards/words';
import { Choice } from '../../components/choice';
import { Field } from '../../components/field';
import { Icon, ICONS } from '../../components/icon';
import type { GameName, SeatIndex } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { amend, amended, withQuery } from '../../services/query';
import { navigate, redirect } from '../../services/router';
import { paths } from '../../services/routes';
import { MakePuzzleTool } from '../../study/make-puzzle';
import { Aside, Study } from '../../study/study';
import { bottomIn, FlipTool, Tool, TOOL_ICONS, Tools } from '../../study/tools';
import { errorText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { gameIn } from './address';
import { ComputerDialog } from './computer-dialog';
import { bareSetup, fenIn, setupOf, withMoved, withPiece, type Setup } from './placing';
import { words } from './texts';
import * as css from './board.module.css';

/** Each seat's pieces. */
const LETTERS: Record<GameName, [string, string]> = {
  xiangqi: ['KABNRCP', 'kabnrcp'],
  gomoku: ['x', 'o'],
  jieqi: ['KABNRCPX', 'kabnrcpx'],
};
const HANDS = {
  move: 'M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3',
  erase: 'M9 19l-5-5L14 4l6 6-9 9zM8 10l6 6M9 19h11',
};

/** `held` is a piece's letter, or a key of HANDS. */
function Palette({ game, held, onHold }: { game: GameName; held: string; onHold: (held: string) => void }) {
  const w = words();
  const key = (item: string, label: string, picture: ComponentChildren) => (
    <button key={item} aria-label={label} title={label} aria-pressed={held === item} onClick={() => onHold(item)}>
      {picture}
    </button>
  );
  const pieces = (seat: SeatIndex) =>
    LETTERS[game][seat].split('').map((letter) => {
      const label = pieceName(game, GAMES[game].board.pieceOf(letter));
      return key(letter, label, <PieceIcon game={game} letter={letter} />);
    });
  return (
    <div class={css.palette} data-game={game} role="group" aria-label={w.palette}>
      {pieces(0)}
      {game === 'gomoku' && pieces(1)}
      {key('move', w.movePieces, <Icon path={HANDS.move} />)}
      {game !== 'gomoku' && pieces(1)}
      {key('erase', w.removePieces, <Icon path={HANDS.erase} />)}
    </div>
  );
}

export function EditorView({ query }: { query: URLSearchParams }) {
  const { game, rule } = gameIn(query);
  const { board } = GAMES[game];
  const read = (text: string) => fenIn(board, LETTERS[game].join(''), text);
  const fen = read(query.get('fen') ?? '') ?? board.startFen;
  const [setup, { turn }] = [setupOf(board, fen), board.read(fen)];
  const [held, setHeld] = useState(game === 'gomoku' ? 'x' : 'move');
  const [selected, setSelected] = useState<string | null>(null);
  const [typed, setTyped] = useState<string | null>(null);
  const [challenging, setChallenging] = useState(false);
  const { value: judged, error } = useFetched(() => client.request('position.get', { game, rule, fen }), [game, fen]);
  // Each request counts against a limit, so the server is asked only once the text has rows.
  const unknown = typed && read(typed) === null ? typed : null;
  const spelled = unknown !== null && unknown.split(/[/／]|%2F/i).length >= board.rows ? unknown : null;
  const { value: respelled, error: unread } = useFetched(
    async () => (spelled === null ? null : (await client.request('position.get', { game, rule, fen: spelled })).fen),
    [game, spelled],
  );
  useEffect(() => {
    if (respelled) amend({ fen: read(respelled) });
  }, [respelled]);
  const [t, w] = [texts(), words()];

  const change = (next: Setup, seat = turn) => {
    setSelected(null);
    setTyped(null);
    amend({ fen: fenOf(board, next, seat) });
  };
  const onDrag = (from: string, to: string | null) => change(withMoved(setup, from, to));
  const onTap = (point: string) => {
    if (held !== 'move') change(withPiece(setup, point, held === 'erase' ? null : held));
    else if (selected !== null) onDrag(selected, point);
    else if (setup.has(point)) setSelected(point);
  };
  const hold = (item: string) => {
    setSelected(null);
    setHeld(item);
  };
  const type = (text: string) => {
    setTyped(text);
    amend({ fen: read(text) ?? fen });
  };

  const problem = error !== undefined ? errorText(error) : judged && judged.reason !== 'none' ? w.decided : null;
  const advice = held === 'move' ? w.howToMove : held === 'erase' ? w.howToRemove : w.howToPlace;
  const bottom = bottomIn(query);
  return (
    <Study game={game}>
      <BoardView game={game} fen={fen} bottom={bottom} editor={{ onTap, onDrag, selected }} />
      <section class={classNames('panel', css.editor)}>
        <Palette game={game} held={held} onHold={hold} />
        <p class={problem === null ? 'hint' : 'hint alarm'} role="status">
          {problem ?? advice}
        </p>
        <div class="row even">
          <button disabled={problem !== null} onClick={() => navigate(withQuery(paths.create, { game, rule, fen }))}>
            {w.playOnline}
          </button>
          <button disabled={problem !== null} onClick={() => setChallenging(true)}>
            {w.playComputer}
          </button>
          <button class="primary" disabled={problem !== null} onClick={() => redirect(amended({ edit: null }))}>
            {w.playHere}
          </button>
        </div>
      </section>
      <Aside>
        <section class="card stack">
          <h1>{w.setUpTitle}</h1>
          <Choice<SeatIndex>
            legend={w.firstToMove}
            options={[0, 1]}
            chosen={turn}
            label={(seat) => t.sides[game][seat]}
            onChoose={(seat) => change(setup, seat)}
          />
          <Field
            label={w.fen}
            value={typed ?? fen}
            onValue={type}
            error={unknown !== spelled || unread !== undefined ? w.notAFen : null}
            onFocus={(event) => event.currentTarget.select()}
            autocapitalize="off"
            spellcheck={false}
          />
          <Tools>
            <Tool icon={TOOL_ICONS.bin} label={w.clear} does={() => change(bareSetup(board))} />
            {game === 'xiangqi' && (
              <Tool icon={ICONS.undo} label={w.allPieces} does={() => change(setupOf(board, board.startFen), 0)} />
            )}
            {problem === null && <MakePuzzleTool game={game} rule={rule} fen={fen} />}
            <FlipTool game={game} bottom={bottom} />
          </Tools>
        </section>
      </Aside>
      {challenging && <ComputerDialog game={game} rule={rule} fen={fen} onClose={() => setChallenging(false)} />}
    </Study>
  );
}
