import { existsSync, readdirSync } from 'node:fs';

// Unlike libfaketime, this leaves timers alone.
const DATEFUDGE = ['', ...readdirSync('/usr/lib')]
  .map((folder) => `/usr/lib/${folder}/datefudge/datefudge.so`)
  .find(existsSync);

/** The variables that put a program's wall clock ahead, or behind if `ms` is negative. */
export function clockAheadBy(ms) {
  if (!DATEFUDGE) throw new Error('datefudge is not installed; "./run test" installs it');
  return {
    LD_PRELOAD: DATEFUDGE,
    DATEFUDGE: String(-Math.round(ms / 1000)),
    ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ''}:verify_asan_link_order=0`,
  };
}
