import { useState } from 'preact/hooks';
import { GAME_NAMES } from '../../boards/games';
import { Dialog } from '../../components/dialog';
import { Select } from '../../components/field';
import { levelName, Levels, LEVELS } from '../../components/levels';
import { Card } from '../../components/page';
import { Tabs } from '../../components/tabs';
import { LEISURELY_CLOCK } from '../../components/terms-fields';
import type { GameName } from '../../protocol/types';
import { client } from '../../services/client';
import { prefer, preferences } from '../../services/preferences';
import { navigate } from '../../services/router';
import { paths } from '../../services/routes';
import { sitDown } from '../../services/seating';
import { attempt } from '../../services/toast';
import { texts } from '../../texts/texts';
import { words } from './words';
import * as css from './lobby.module.css';

function DuelDialog({ game, onClose }: { game: GameName; onClose: () => void }) {
  const [first, setFirst] = useState(5);
  const [second, setSecond] = useState(5);
  const [firstSide, secondSide] = texts().sides[game];
  const label = (level: number) => `${level} · ${levelName(level)}`;
  const start = async () => {
    const { room } = await client.request('bot.duel', { game, level: first, opponent_level: second });
    navigate(paths.watch(room.id));
  };
  return (
    <Dialog title={words().duel} onClose={onClose}>
      <div class="row">
        <Select legend={firstSide} options={LEVELS} chosen={first} label={label} onChoose={setFirst} />
        <Select legend={secondSide} options={LEVELS} chosen={second} label={label} onChoose={setSecond} />
      </div>
      <button class="primary large" onClick={() => attempt(start())}>
        {words().watch}
      </button>
    </Dialog>
  );
}

export function ComputerCard() {
  const [dueling, setDueling] = useState(false);
  const { game } = preferences.value;
  const t = texts();
  const tabs = (
    <Tabs
      legend={t.game}
      options={GAME_NAMES}
      chosen={game}
      label={(option) => t.games[option]}
      onChoose={(option) => prefer('game', option)}
    />
  );
  return (
    <Card title={words().computer} actions={tabs} class={css.computer}>
      <Levels onChoose={(level) => sitDown('bot.play', { game, level, seat: 0, clock: LEISURELY_CLOCK })} />
      <button class="quiet" onClick={() => setDueling(true)}>
        {words().duel}
      </button>
      {dueling && <DuelDialog game={game} onClose={() => setDueling(false)} />}
    </Card>
  );
}
