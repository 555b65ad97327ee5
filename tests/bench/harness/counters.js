// A server's heap allocations and system calls, as tests/bench/counters counts them.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const LIBRARY = fileURLToPath(new URL('../../../build/libqiguan_counters.so', import.meta.url));
const NAMES = ['allocations', 'bytes', 'reads', 'emptyReads', 'sends', 'waits', 'others'];

/** Hands `body` the `env` for a server, and `during(work)`, which resolves to what the server did meanwhile. */
export async function withCounters(body) {
  const folder = mkdtempSync(join(tmpdir(), 'qiguan-counts-'));
  const file = join(folder, 'counts');
  writeFileSync(file, new BigUint64Array(NAMES.length));
  const read = () => new BigUint64Array(Uint8Array.from(readFileSync(file)).buffer);
  const during = async (work) => {
    const before = read();
    await work();
    const after = read();
    return Object.fromEntries(NAMES.map((name, index) => [name, Number(after[index] - before[index])]));
  };
  try {
    return await body({ env: { LD_PRELOAD: LIBRARY, CALL_COUNTS_FILE: file }, during });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
