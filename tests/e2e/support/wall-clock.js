import { existsSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from './processes.js';

const findLibrary = (path) =>
  ['', ...readdirSync('/usr/lib')].map((folder) => `/usr/lib/${folder}/${path}`).find(existsSync);
// datefudge is light and leaves timers alone, but only libfaketime can change the date of a running program.
const DATEFUDGE = findLibrary('datefudge/datefudge.so');
const FAKETIME = findLibrary('faketime/libfaketimeMT.so.1');

const preloading = (library) => ({
  LD_PRELOAD: library,
  ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ''}:verify_asan_link_order=0`,
});

/** The variables that put a program's wall clock ahead, or behind if `ms` is negative. */
export function clockAheadBy(ms) {
  if (!DATEFUDGE) throw new Error('datefudge is not installed; "./run test" installs it');
  return { ...preloading(DATEFUDGE), DATEFUDGE: String(-Math.round(ms / 1000)) };
}

/** A wall clock that can be set while a program runs with its `env`. `offset` is like `-400d`, or `+0`. */
export function settableClock(offset) {
  if (!FAKETIME) throw new Error('libfaketime is not installed; "./run test" installs it');
  const file = join(temporaryFolder(), 'offset');
  const set = (to) => {
    writeFileSync(`${file}.new`, `${to}\n`);
    renameSync(`${file}.new`, file);
  };
  set(offset);
  const faking = { FAKETIME_TIMESTAMP_FILE: file, FAKETIME_NO_CACHE: '1', FAKETIME_DONT_FAKE_MONOTONIC: '1' };
  return { set, env: { ...preloading(FAKETIME), ...faking } };
}
