import { useState } from 'preact/hooks';
import { GAME_NAMES } from '../../boards/games';
import { Figures } from '../../components/figures';
import { LinePlot } from '../../components/line-plot';
import { Card } from '../../components/page';
import { Tabs } from '../../components/tabs';
import type { GameName, Reply, ScoreTally } from '../../protocol/types';
import { client } from '../../services/client';
import { useFetched } from '../../services/hooks';
import { dayText, errorText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { openingText } from './openings';
import { words } from './texts';

const OPENINGS_SHOWN = 8;

const battlesIn = ({ wins, draws, losses }: ScoreTally) => wins + draws + losses;

/** One step for each battle. It ends at today's rating, which a refund may have raised. */
function RatingGraph({ graph, rating }: Pick<Reply<'user.results'>, 'graph'> & { rating: number }) {
  const [first, last] = [graph[0], graph[graph.length - 1]];
  if (!first || !last) return null;
  const ratings = [...graph.map((point) => point.rating), ...(last.rating === rating ? [] : [rating])];
  return (
    <LinePlot
      label={words().graph(first.rating, rating)}
      points={ratings.map((y, x) => ({ x, y }))}
      ends={[dayText(first.at), dayText(last.at)]}
    />
  );
}

function Tallies({ heading, rows }: { heading: string; rows: [string, ScoreTally][] }) {
  const { tally, score } = words();
  const played = rows.filter(([, each]) => battlesIn(each) > 0);
  if (played.length === 0) return null;
  return (
    <Figures
      headings={[heading, tally.wins, tally.draws, tally.losses, score]}
      rows={played.map(([name, each]) => [
        name,
        each.wins,
        each.draws,
        each.losses,
        `${Math.round((100 * (each.wins + each.draws / 2)) / battlesIn(each))}%`,
      ])}
    />
  );
}

function GameResults({ userId, game, rating }: { userId: string; game: GameName; rating: number }) {
  const { value, error } = useFetched(() => client.request('user.results', { user_id: userId, game }), [userId, game]);
  const [t, w] = [texts(), words()];
  if (!value) return <p class="empty">{error === undefined ? t.loading : errorText(error)}</p>;
  const { graph, sides, openings, against_you: againstYou } = value;
  const sideNames = t.sides[game];
  return (
    <>
      <RatingGraph graph={graph} rating={rating} />
      <Tallies
        heading={w.results}
        rows={[
          [w.asSide(sideNames[0]), sides[0]],
          [w.asSide(sideNames[1]), sides[1]],
          [w.againstYou, againstYou],
        ]}
      />
      <Tallies
        heading={w.opening}
        rows={openings
          .slice(0, OPENINGS_SHOWN)
          .map((each) => [`${openingText(each.opening)} · ${w.asSide(sideNames[each.side])}`, each])}
      />
    </>
  );
}

/** Of the games that the user has played, the most played at first. */
export function Results({ userId, stats }: { userId: string; stats: Reply<'user.get'>['stats'] }) {
  const played = GAME_NAMES.filter((name) => battlesIn(stats[name]) > 0);
  const [chosen, setChosen] = useState<GameName | null>(null);
  const game = chosen ?? [...played].sort((one, other) => battlesIn(stats[other]) - battlesIn(stats[one]))[0];
  const t = texts();
  if (!game) return null;
  return (
    <Card title={`${words().lately} · ${t.games[game]}`}>
      {played.length > 1 && (
        <Tabs legend={t.game} options={played} chosen={game} label={(name) => t.games[name]} onChoose={setChosen} />
      )}
      <GameResults userId={userId} game={game} rating={stats[game].rating} />
    </Card>
  );
}
