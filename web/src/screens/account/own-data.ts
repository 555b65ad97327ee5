import { client } from '../../services/client';
import { allPages, saveText } from '../../services/downloads';

type Row = Record<string, unknown>;

/** Saves all that the site keeps of the user as one JSON file, with a record of each battle. */
export async function saveOwnData(): Promise<void> {
  const data: Record<string, Row[]> = {};
  for (const { part, rows } of await allPages((cursor) => client.request('account.export', { cursor }))) {
    (data[part] ??= []).push(...(rows as Row[]));
  }
  for (const battle of data.battles ?? []) {
    if (battle.plies !== 0)
      battle.record = (await client.request('replay.export', { battle_id: String(battle.id) })).text;
  }
  saveText('my-data.json', 'application/json', JSON.stringify(data, null, 2));
}
