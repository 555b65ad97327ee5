import { useState } from 'preact/hooks';
import { GAME_NAMES, GAMES } from '../../boards/games';
import { Choice } from '../../components/choice';
import { Field, Select } from '../../components/field';
import { Form } from '../../components/form';
import { Refusal } from '../../protocol/refusal';
import type { GameName, RecordFormat } from '../../protocol/types';
import { client } from '../../services/client';
import { allPages, saveText } from '../../services/downloads';
import { words as studyWords } from '../../study/texts';
import { texts } from '../../texts/texts';
import { DAY_MS } from './spans';
import { words } from './texts';

type Format = RecordFormat | 'csv';

/** As a date field has it, in the admin's own time zone. */
function dayOf(ms: number): string {
  return new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

async function saveBattles(game: GameName, format: Format, firstDay: string, lastDay: string): Promise<void> {
  const [from, to] = [Math.max(0, Date.parse(`${firstDay}T00:00`)), Date.parse(`${lastDay}T23:59:59.999`) + 1];
  const load = (cursor?: string) => client.request('admin.export', { game, format, from, to, limit: 100, cursor });
  const text = (await allPages(load)).map((page) => page.text).join('');
  const battles = format === 'csv' ? text.slice(text.indexOf('\n')) : text;
  if (battles.trim() === '') throw new Refusal({ code: 'not_found' });
  const extension = format === 'dhtmlxq' ? 'txt' : format.slice(0, 3);
  const mediaType = format === 'csv' ? 'text/csv' : `text/plain; charset=${format === 'pgn-gbk' ? 'gbk' : 'utf-8'}`;
  saveText(`${game}-${firstDay}-${lastDay}.${extension}`, mediaType, text);
}

export function ExportForm({ onDone }: { onDone: () => void }) {
  const [{ game, format }, choose] = useState<{ game: GameName; format: Format }>({ game: 'xiangqi', format: 'csv' });
  const [firstDay, setFirstDay] = useState(dayOf(Date.now() - 30 * DAY_MS));
  const [lastDay, setLastDay] = useState(dayOf(Date.now()));
  const [t, w] = [texts(), words()];
  const save = () => saveBattles(game, format, firstDay, lastDay).then(onDone);
  return (
    <Form action={studyWords().download} submit={save} errors={w.exportErrors}>
      <Choice
        legend={t.game}
        options={GAME_NAMES}
        chosen={game}
        label={(name) => t.games[name]}
        onChoose={(name) => choose({ game: name, format: 'csv' })}
      />
      <div class="row">
        <Field type="date" label={w.firstDay} value={firstDay} onValue={setFirstDay} max={lastDay} required />
        <Field type="date" label={w.lastDay} value={lastDay} onValue={setLastDay} required />
      </div>
      <Select<Format>
        legend={w.contents}
        options={['csv', ...GAMES[game].formats]}
        chosen={format}
        label={(name) => (name === 'csv' ? w.results : w.movesAs(studyWords().formats[name]))}
        onChoose={(name) => choose({ game, format: name })}
      />
    </Form>
  );
}
