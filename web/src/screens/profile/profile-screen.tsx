import { GAME_NAMES } from '../../boards/games';
import { Avatar } from '../../components/avatar';
import { Link } from '../../components/link';
import { Awaited, Notice } from '../../components/notice';
import { Card } from '../../components/page';
import { isRefusal } from '../../protocol/refusal';
import type { GameName, Stats } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { useFetched, useStore } from '../../services/hooks';
import { paths, type ScreenProps } from '../../services/routes';
import { useTitle } from '../../services/title';
import { nameOf, ratingText, titleText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { BattleList } from '../history/battle-list';
import { Conduct } from './conduct';
import { PlacesWon } from './places-won';
import { Relation } from './relation';
import { Results } from './results';
import { words } from './texts';
import * as css from './profile.module.css';

function StatsCard({ game, stats }: { game: GameName; stats: Stats }) {
  const [t, w] = [texts(), words()];
  return (
    <section class={classNames('card', css.stats)}>
      <h2>{t.games[game]}</h2>
      <strong class={css.rating}>{stats.rank === null ? '–' : ratingText(stats)}</strong>
      <p class="hint">
        {stats.rank === null ? w.noRating : [titleText(stats), <br key="break" />, w.rank(stats.rank)]}
      </p>
      <dl>
        {(['wins', 'draws', 'losses'] as const).map((kind) => (
          <div key={kind}>
            <dt class="hint">{w.tally[kind]}</dt>
            <dd>{stats[kind]}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function ProfileScreen({ id }: ScreenProps) {
  const isSelf = useStore(client.state).user?.id === id;
  const { value, error } = useFetched(() => client.request('user.get', { user_id: id }));
  const w = words();
  useTitle(value ? nameOf(value.user) : null);
  if (isRefusal(error, 'not_found')) return <Notice text={w.noSuchUser} />;
  if (!value) return <Awaited error={error} />;
  if (value.user.deleted) return <Notice text={w.deleted} />;
  const { user, online, stats } = value;
  return (
    <div class="page narrow">
      <header class={css.head}>
        <Avatar user={user} large />
        <div>
          <h1>
            <bdi>{user.name}</bdi>
          </h1>
          <p>
            <span class={online ? 'good' : 'hint'}>{online ? w.online : w.offline}</span>
            {user.guest && <span class="tag">{w.guest}</span>}
          </p>
        </div>
        {isSelf && (
          <Link to={paths.account} class="button">
            {w.edit}
          </Link>
        )}
      </header>
      {!isSelf && <Relation user={user} />}
      <div class={css.games}>
        {GAME_NAMES.map((game) => (
          <StatsCard key={game} game={game} stats={stats[game]} />
        ))}
      </div>
      {isSelf && GAME_NAMES.some((game) => stats[game].provisional && stats[game].rank !== null) && (
        <p class="hint">{w.provisionalHint}</p>
      )}
      <Results userId={id} stats={stats} />
      {!isSelf && <Conduct user={user} />}
      {!user.guest && <PlacesWon userId={id} />}
      <Card title={w.battles}>
        <BattleList userId={id} />
      </Card>
    </div>
  );
}
