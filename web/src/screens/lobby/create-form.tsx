import { useState } from 'preact/hooks';
import { client } from '../../app/client';
import { navigate } from '../../app/router';
import { paths } from '../../app/routes';
import { attempt } from '../../app/toast';
import { GAME_NAMES, GAMES } from '../../boards/games';
import { Choice } from '../../components/choice';
import { onSubmit } from '../../components/on-submit';
import type { Clock, RoomSettings } from '../../protocol/types';
import { clockText } from '../../texts/phrases';
import { texts } from '../../texts/texts';

const MINUTE_MS = 60_000;
const USUAL_CLOCK: Clock = { total_ms: 15 * MINUTE_MS, move_ms: 90_000 };
const CLOCKS: Clock[] = [
  { total_ms: 3 * MINUTE_MS, increment_ms: 2_000 },
  { total_ms: 5 * MINUTE_MS, increment_ms: 3_000 },
  { total_ms: 10 * MINUTE_MS, increment_ms: 5_000 },
  USUAL_CLOCK,
  { total_ms: 20 * MINUTE_MS, byoyomi_ms: 30_000 },
  { total_ms: 60 * MINUTE_MS, increment_ms: 30_000 },
];
const SEATS = [undefined, 0, 1] as const;

export function CreateForm({ onCancel }: { onCancel: () => void }) {
  const [settings, setSettings] = useState<RoomSettings>({
    game: 'xiangqi',
    rule: GAMES.xiangqi.rules[0],
    clock: USUAL_CLOCK,
    rated: false,
    private: false,
  });
  const t = texts();
  const change = (part: Partial<RoomSettings>) => setSettings({ ...settings, ...part });
  const create = () => attempt(client.sit('room.create', settings).then(({ id }) => navigate(paths.room(id))));
  return (
    <form class="card stack" onSubmit={onSubmit(create)}>
      <h2>{t.createRoom}</h2>
      <Choice
        legend={t.game}
        options={GAME_NAMES}
        chosen={settings.game}
        label={(game) => t.games[game]}
        onChoose={(game) => change({ game, rule: GAMES[game].rules[0] })}
      />
      <div class="stack tight">
        <Choice
          legend={t.rule}
          options={GAMES[settings.game].rules}
          chosen={settings.rule}
          label={(rule) => t.rules[rule]}
          onChoose={(rule) => change({ rule })}
        />
        <p class="hint">{t.ruleHints[settings.rule]}</p>
      </div>
      <label class="field">
        <span>{t.clock}</span>
        <select
          value={CLOCKS.indexOf(settings.clock)}
          onChange={(event) => change({ clock: CLOCKS[event.currentTarget.selectedIndex] })}
        >
          {CLOCKS.map((clock, index) => (
            <option key={index} value={index}>
              {clockText(clock)}
            </option>
          ))}
        </select>
      </label>
      <Choice
        legend={t.side}
        options={SEATS}
        chosen={settings.seat}
        label={(seat) => (seat === undefined ? t.randomSide : t.sides[settings.game][seat])}
        onChoose={(seat) => change({ seat })}
      />
      <label class="check">
        <input
          type="checkbox"
          checked={settings.private}
          onChange={(event) => change({ private: event.currentTarget.checked })}
        />
        {t.privateRoom}
      </label>
      <div class="row even">
        <button class="primary">{t.create}</button>
        <button type="button" onClick={onCancel}>
          {t.cancel}
        </button>
      </div>
    </form>
  );
}
