import { GAME_NAMES } from '../../boards/games';
import { Avatar } from '../../components/avatar';
import { Link } from '../../components/link';
import { Card, Page } from '../../components/page';
import { PagedList } from '../../components/paged-list';
import { Tabs } from '../../components/tabs';
import { TermList } from '../../components/terms-line';
import type { GameName, Leader, Stats, User } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { useFetched, useStore } from '../../services/hooks';
import { thenTo } from '../../services/onward';
import { redirect } from '../../services/router';
import { paths, type ScreenProps } from '../../services/routes';
import { ratingText, titleText } from '../../texts/phrases';
import { defineTexts, texts } from '../../texts/texts';
import * as css from './leaderboard.module.css';

const words = defineTexts(
  {
    title: 'Leaderboard',
    tally: ({ wins, draws, losses }: Stats) => `${wins} W ${draws} D ${losses} L`,
    nobody: 'Nobody has played a rated battle yet. The first place is free.',
    yourPlace: 'Your place',
    unranked: 'Play a rated battle to get your place.',
    register: 'Register to get your place',
  },
  {
    title: '排行榜',
    tally: ({ wins, draws, losses }) => `${wins}胜 ${draws}和 ${losses}负`,
    nobody: '还没有人下过计分对局，榜首虚位以待。',
    yourPlace: '我的名次',
    unranked: '下一盘计等级分的棋，就能上榜。',
    register: '注册账号，参加排名',
  },
);

function Standing({ entry, name }: { entry: Leader; name: string }) {
  const { user, rank } = entry;
  return (
    <li>
      <Link to={paths.user(user.id)}>
        <span class={css.rank} data-rank={rank}>
          {rank}
        </span>
        <Avatar user={user} />
        <span class="summary">
          <strong>{name}</strong>
          <TermList terms={[titleText(entry), words().tally(entry)]} />
        </span>
        <strong class={css.rating}>{ratingText(entry)}</strong>
      </Link>
    </li>
  );
}

function OwnPlace({ user, game }: { user: User; game: GameName }) {
  const stats = useFetched(() => client.request('user.get', { user_id: user.id })).value?.stats[game];
  const w = words();
  if (user.guest) {
    return (
      <Link to={thenTo(paths.register, paths.leaderboard)} class="button">
        {w.register}
      </Link>
    );
  }
  if (!stats) return null;
  if (stats.rank === null) return <p class="hint">{w.unranked}</p>;
  return (
    <ul class={classNames('card list', css.own)} aria-label={w.yourPlace}>
      <Standing entry={{ ...stats, user }} name={w.yourPlace} />
    </ul>
  );
}

export function LeaderboardScreen({ query }: ScreenProps) {
  const { user } = useStore(client.state);
  const game = GAME_NAMES.find((name) => name === query.get('game')) ?? 'xiangqi';
  const [t, w] = [texts(), words()];
  const load = async (from: string | undefined) => {
    const { entries, cursor } = await client.request('leaderboard.get', { game, limit: 50, cursor: from });
    return { items: entries, cursor };
  };
  return (
    <Page title={w.title} width="narrow">
      <Tabs
        legend={t.game}
        options={GAME_NAMES}
        chosen={game}
        label={(name) => t.games[name]}
        onChoose={(name) => redirect(`${paths.leaderboard}?game=${name}`)}
      />
      {user && <OwnPlace user={user} game={game} />}
      <Card>
        <PagedList
          key={game}
          class="list"
          load={load}
          show={(entry) => <Standing key={entry.user.id} entry={entry} name={entry.user.name} />}
          emptyText={w.nobody}
        />
      </Card>
    </Page>
  );
}
