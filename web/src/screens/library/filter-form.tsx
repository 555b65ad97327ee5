import { useEffect, useState } from 'preact/hooks';
import { GAME_NAMES } from '../../boards/games';
import { Check, Field } from '../../components/field';
import { onSubmit } from '../../components/on-submit';
import { Tabs } from '../../components/tabs';
import type { GameName, LibraryQuery } from '../../protocol/types';
import { amend } from '../../services/query';
import { texts } from '../../texts/texts';
import { words } from './texts';

const TYPING_PAUSE_MS = 350;

export function filterIn(query: URLSearchParams): LibraryQuery {
  const part = (name: string) => query.get(name)?.slice(0, 100);
  return { player: part('player'), event: part('event'), mine: query.has('mine') };
}

export function GameTabs({ game, games = GAME_NAMES }: { game: GameName; games?: GameName[] }) {
  const t = texts();
  const choose = (name: GameName) => amend({ game: name, rule: null, fen: null, moves: null, ply: null });
  return <Tabs legend={t.game} options={games} chosen={game} label={(name) => t.games[name]} onChoose={choose} />;
}

/** Puts what is typed into the address, once the typing pauses. */
function SearchField({ name, label, query }: { name: string; label: string; query: URLSearchParams }) {
  const searched = query.get(name) ?? '';
  const [typed, setTyped] = useState(searched);
  useEffect(() => setTyped((text) => (text.trim() === searched ? text : searched)), [searched]);
  useEffect(() => {
    const timer = setTimeout(() => typed.trim() !== searched && amend({ [name]: typed.trim() }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return <Field label={label} type="search" value={typed} onValue={setTyped} maxLength={100} />;
}

export function FilterForm({ query }: { query: URLSearchParams }) {
  const w = words();
  return (
    <form class="stack tight" role="search" onSubmit={onSubmit(() => undefined)}>
      <div class="row">
        <SearchField name="player" label={w.player} query={query} />
        <SearchField name="event" label={w.eventOrTitle} query={query} />
      </div>
      <Check checked={query.has('mine')} onCheck={(mine) => amend({ mine: mine ? 1 : null })}>
        {w.onlyMine}
      </Check>
    </form>
  );
}
