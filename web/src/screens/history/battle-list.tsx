import { Link } from '../../components/link';
import { PagedList } from '../../components/paged-list';
import { RatingGain } from '../../components/rating-gain';
import { UserName } from '../../components/user-name';
import { otherSeat } from '../../protocol/room-state';
import type { ListedBattle } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { client } from '../../services/client';
import { paths } from '../../services/routes';
import { dateText, reasonText, verdictFor } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { words } from './texts';
import * as css from './history.module.css';

/** The day alone, and without the year if it is this one. */
function dayText(ms: number): string {
  const day = new Date(ms);
  const year = day.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return day.toLocaleDateString(texts().tag, { year, month: 'short', day: 'numeric' });
}

function BattleLine({ battle, userId }: { battle: ListedBattle; userId: string }) {
  const [t, w] = [texts(), words()];
  const seat = battle.players[0].id === userId ? 0 : 1;
  const verdict = verdictFor(battle.result, seat);
  return (
    <li>
      <Link to={paths.replay(battle.battle_id)}>
        <span class={css.verdict} data-verdict={verdict}>
          {w.verdicts[verdict]}
        </span>
        <span class="summary">
          <strong class={css.opponent}>
            <span class="hint">{w.against}</span> <UserName user={battle.players[otherSeat(seat)]} />
          </strong>
          <span class={classNames('hint', css.facts)}>
            {[t.games[battle.game], reasonText(battle), t.plies(battle.plies)].join(' · ')}
          </span>
        </span>
        <span class={css.aside}>
          {battle.ratings && <RatingGain change={battle.ratings[seat].change} />}
          <time class="hint" title={dateText(battle.ended_at)}>
            {dayText(battle.ended_at)}
          </time>
        </span>
      </Link>
    </li>
  );
}

/** A user's finished battles, told from their side. */
export function BattleList({ userId }: { userId: string }) {
  const load = async (from: string | undefined) => {
    const { battles, cursor } = await client.request('replay.list', { user_id: userId, limit: 30, cursor: from });
    return { items: battles, cursor };
  };
  return (
    <PagedList
      key={userId}
      class="list"
      load={load}
      show={(battle) => <BattleLine key={battle.battle_id} battle={battle} userId={userId} />}
      emptyText={words().none}
    />
  );
}
