// This tab's imports. They outlast the import screen, and their reports outlast a reload.
import { Store } from '../../protocol/store';
import type { GameName, Reply } from '../../protocol/types';
import { client } from '../../services/client';
import { recall, remember } from '../../services/storage';
import { importRecords } from './upload';

const MOST_REMEMBERED = 20;

export interface Job {
  id: number;
  userId: string;
  /** Of the file; null for a pasted text. */
  name: string | null;
  /** Gone after a reload. */
  source?: File | string;
  isPrivate: boolean;
  /** The share that has arrived; absent while it waits its turn. */
  sent?: number;
  report?: Reply<'library.import'>;
  /** Of the last game that it added. */
  game?: GameName;
  error?: unknown;
}

/** The newest first. */
export const jobs = new Store(JSON.parse(recall('sessionStorage', 'imports') ?? '[]') as Job[]);

function rememberReports(): void {
  const reported = jobs.value.filter(({ report }) => report).slice(0, MOST_REMEMBERED);
  remember('sessionStorage', 'imports', JSON.stringify(reported.map((job) => ({ ...job, source: undefined }))));
}

/** The report stands without it. */
async function latestOwnGame(): Promise<GameName | undefined> {
  const found = await client.request('library.search', { mine: true, limit: 1 }).catch(() => undefined);
  return found?.records[0]?.game;
}

let last = Promise.resolve();

/** Runs imports one after another, as the server takes one at a time from a user. */
export function addImport(userId: string, source: File | string, isPrivate: boolean, replaces?: Job): void {
  const id = (jobs.value[0]?.id ?? 0) + 1;
  const job: Job = { id, userId, name: typeof source === 'string' ? null : source.name, source, isPrivate };
  const update = (part: Partial<Job>) =>
    jobs.set(jobs.value.map((each) => (each.id === id ? { ...each, ...part } : each)));
  jobs.set([job, ...jobs.value.filter((each) => each.id !== replaces?.id)]);
  last = last
    .then(async () => {
      if (client.state.value.user?.id !== userId) throw new Error('Another user has logged in');
      const report = await importRecords(source, isPrivate, (sent) => update({ sent }));
      update({ report, game: report.imported > 1 ? await latestOwnGame() : undefined });
      rememberReports();
    })
    .catch((error: unknown) => update({ error }));
}
