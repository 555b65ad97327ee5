// The hall for a wall: it fills the screen, and turns its own pages.
import { useEffect, useState } from 'preact/hooks';
import { GAMES } from '../../boards/games';
import { extent } from '../../boards/points';
import { IconButton, ICONS } from '../../components/icon';
import { QrCode } from '../../components/qr-code';
import type { Tournament } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { amend } from '../../services/query';
import { attempt } from '../../services/toast';
import { nameOf } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { BoardGrid } from './board-grid';
import { linkTo, Phase } from './parts';
import { PlayerTable, TeamTable } from './standings';
import { words } from './texts';
import { useEntries, useStandings, type Hall } from './use-hall';
import * as css from './projector.module.css';

const PAGE_MS = 20_000;
const BOARDS_A_PAGE = 12;
const BOARDS_IN_ONE_ROW = 3;
const ROWS_A_PAGE = 16;
const NAMES_A_PAGE = 60;
const EXPAND = 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5';

/** The index of the first of `total` things to show at this turn. */
const startOf = (turn: number, total: number, size: number) => (turn % Math.max(1, Math.ceil(total / size))) * size;

function pageOf<T>(items: T[], turn: number, size: number): T[] {
  const start = startOf(turn, items.length, size);
  return items.slice(start, start + size);
}

function Entering({ tournament, turn }: { tournament: Tournament; turn: number }) {
  const { value: entries = [] } = useEntries(tournament);
  return (
    <div class={css.entering}>
      <div class="stack">
        <QrCode text={linkTo(tournament)} label={words().link} />
        <p>{words().scan}</p>
      </div>
      <ul>
        {pageOf(entries, turn, NAMES_A_PAGE).map(({ user }) => (
          <li key={user.id}>{nameOf(user)}</li>
        ))}
      </ul>
    </div>
  );
}

function Playing({ hall, turn }: { hall: Hall; turn: number }) {
  const { game, boards, system, tiebreaks } = hall.tournament;
  const { value } = useStandings(hall.tournament, false);
  const count = Math.max(1, Math.min(boards, BOARDS_A_PAGE));
  const rows = count > BOARDS_IN_ONE_ROW ? 2 : 1;
  const { x, y } = extent(GAMES[game].board);
  return (
    <div
      class={css.playing}
      style={{ '--rows': rows, '--columns': Math.ceil(count / rows), '--width-by-height': x / y }}
    >
      <BoardGrid
        class={css.boards}
        hall={hall}
        first={startOf(turn, boards, count) + 1}
        count={count}
        action={() => null}
      />
      <section class={classNames('card', css.ranking)}>
        {value &&
          (system === 'team_league' ? (
            <TeamTable teams={pageOf(value.teams, turn, ROWS_A_PAGE)} />
          ) : (
            <PlayerTable
              terms={hall.tournament}
              rows={pageOf(value.rows, turn, ROWS_A_PAGE)}
              tiebreaks={tiebreaks.slice(0, 1)}
            />
          ))}
      </section>
    </div>
  );
}

export function Projector({ hall }: { hall: Hall }) {
  const { tournament } = hall;
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    setTurn(0);
    const timer = setInterval(() => setTurn((before) => before + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, [tournament.round]);
  useEffect(() => () => void (document.fullscreenElement && document.exitFullscreen()), []);
  return (
    <div class={css.projector}>
      <header class="row spaced">
        <h1>{tournament.name}</h1>
        <p class="good">
          <Phase tournament={tournament} />
        </p>
        {document.fullscreenEnabled && (
          <IconButton
            class="quiet"
            icon={EXPAND}
            label={words().fullScreen}
            onClick={() => attempt(document.documentElement.requestFullscreen())}
          />
        )}
        <IconButton class="quiet" icon={ICONS.close} label={texts().close} onClick={() => amend({ view: null })} />
      </header>
      {tournament.round === 0 ? <Entering tournament={tournament} turn={turn} /> : <Playing hall={hall} turn={turn} />}
    </div>
  );
}
