import type { VNode } from 'preact';
import { client } from '../../app/client';
import { paths } from '../../app/routes';
import { Link } from '../../components/link';
import { PagedList } from '../../components/paged-list';
import { otherSeat } from '../../protocol/room-state';
import type { ListedBattle } from '../../protocol/types';
import { dateText, reasonText, verdictFor } from '../../texts/phrases';
import { texts } from '../../texts/texts';

function BattleLine({ battle }: { battle: ListedBattle }) {
  const t = texts();
  const seat = battle.players[0].id === client.state.value.user?.id ? 0 : 1;
  const verdict = verdictFor(battle.result, seat);
  return (
    <li>
      <Link to={paths.replay(battle.battle_id)}>
        <span class={`verdict ${verdict}`}>{t.verdicts[verdict]}</span>
        <span class="summary">
          <strong>{t.against(battle.players[otherSeat(seat)].name)}</strong>
          <span class="hint">{[t.games[battle.game], reasonText(battle), t.plies(battle.plies)].join(' · ')}</span>
        </span>
        <time class="hint">{dateText(battle.ended_at)}</time>
      </Link>
    </li>
  );
}

/** The user's own finished battles. */
export function BattleList({ limit, more }: { limit: number; more?: VNode }) {
  const load = async (from: string | undefined) => {
    const { battles, cursor } = await client.request('replay.list', { limit, cursor: from });
    return { items: battles, cursor };
  };
  return (
    <section class="card stack">
      <h2>{texts().history}</h2>
      <PagedList
        class="battles"
        load={load}
        show={(battle) => <BattleLine key={battle.battle_id} battle={battle} />}
        emptyText={texts().noHistory}
        more={more}
      />
    </section>
  );
}
