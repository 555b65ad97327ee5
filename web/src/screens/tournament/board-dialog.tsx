import { useState } from 'preact/hooks';
import { Choice } from '../../components/choice';
import { Dialog } from '../../components/dialog';
import { Check, Select } from '../../components/field';
import { Form } from '../../components/form';
import { Link } from '../../components/link';
import type { BoardResult, SeatIndex, Tournament, TournamentBoard } from '../../protocol/types';
import { client } from '../../services/client';
import { attempt, tell } from '../../services/toast';
import { texts } from '../../texts/texts';
import { seatNames, tournamentWords } from '../../texts/tournaments';
import { arbiterWords } from './arbiter-texts';
import { boardPath } from './parts';
import { seatName, spanText, words } from './texts';

const RESULTS: BoardResult[] = ['1-0', '1/2-1/2', '0-1', '0-0'];
const SEATS: SeatIndex[] = [0, 1];
const ADDED_MS = [30_000, 60_000, 120_000, 300_000, 600_000];

interface Props {
  tournament: Tournament;
  round: number;
  board: TournamentBoard;
  onClose: () => void;
}

const placeOf = ({ tournament, round, board }: Props) => ({ tournament_id: tournament.id, round, board: board.board });

/** Both pause and resume are offered, since what the hall shows of a board may be delayed. */
function Clocks(props: Props) {
  const [ms, setMs] = useState(120_000);
  const a = arbiterWords();
  const act = (request: Promise<unknown>) =>
    attempt(
      request.then(() => {
        tell(a.done);
        props.onClose();
      }),
    );
  const pause = (paused: boolean) => () => act(client.request('tournament.pause', { ...placeOf(props), paused }));
  return (
    <>
      <div class="row even">
        <button onClick={pause(true)}>{a.pause}</button>
        <button onClick={pause(false)}>{a.resume}</button>
      </div>
      <div class="row bottom">
        <Select legend={a.timeToAdd} options={ADDED_MS} chosen={ms} label={spanText} onChoose={setMs} />
        {SEATS.map((seat) => {
          const side = seatNames(props.tournament)[seat];
          return (
            <button
              key={seat}
              aria-label={a.addFor(side)}
              onClick={() => act(client.request('tournament.add_time', { ...placeOf(props), seat, ms }))}
            >
              + {side}
            </button>
          );
        })}
      </div>
    </>
  );
}

/** What an arbiter can do about one board. */
export function BoardDialog(props: Props) {
  const { tournament, round, board, onClose } = props;
  const [result, setResult] = useState(board.result);
  const [forfeit, setForfeit] = useState(board.forfeit);
  const [w, a] = [tournamentWords(), arbiterWords()];
  const running = board.result === '*' && !board.aborted;
  const path = boardPath(tournament, board);
  const choose = (chosen: BoardResult) => {
    setResult(chosen);
    if (chosen === '0-0' || chosen === '1/2-1/2') setForfeit(chosen === '0-0');
  };
  const label = (option: BoardResult) => {
    if (option === '0-0') return w.bothLose;
    return option === '1/2-1/2' ? texts().drawn : texts().sideWon(seatNames(tournament)[option === '1-0' ? 0 : 1]);
  };
  const save = () => client.request('tournament.result', { ...placeOf(props), result, forfeit }).then(onClose);
  return (
    <Dialog title={w.boardOf(round, board.board)} onClose={onClose}>
      <div class="row">
        <p class="summary">
          {SEATS.map((seat) => (
            <strong key={seat}>
              <span class="hint">{seatNames(tournament)[seat]}</span> {seatName(board.players[seat])}
            </strong>
          ))}
        </p>
        {path !== null && (
          <Link to={path} class="button">
            {running ? a.watch : a.replay}
          </Link>
        )}
      </div>
      {running && <Clocks {...props} />}
      <Choice legend={words().result} options={RESULTS} chosen={result} label={label} onChoose={choose} />
      {result !== '*' && (
        <Form action={a.setResult} submit={save}>
          <Check checked={forfeit} disabled={result === '1/2-1/2'} onCheck={setForfeit}>
            {a.byForfeit}
          </Check>
          {running && <p class="hint">{a.endsBattle}</p>}
        </Form>
      )}
    </Dialog>
  );
}
