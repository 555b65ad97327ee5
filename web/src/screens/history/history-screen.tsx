import { BattleList } from './battle-list';

export function HistoryScreen() {
  return (
    <div class="page narrow">
      <BattleList limit={30} />
    </div>
  );
}
