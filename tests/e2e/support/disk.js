// A small disk that a test can fill.
import { spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { removeFolder, temporaryFolder } from './processes.js';

const BYTES = 64 << 20;

/** Undefined, and the test is skipped, where this user may not mount one. */
export function smallDisk(t) {
  const folder = temporaryFolder();
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${BYTES}`, 'tmpfs', folder]).status !== 0) {
    return t.skip('a tmpfs cannot be mounted');
  }
  const unmount = () => spawnSync('umount', ['--lazy', folder]);
  process.prependListener('exit', unmount);
  t.after(() => {
    unmount();
    removeFolder(folder);
  });
  return {
    folder,
    fill() {
      try {
        writeFileSync(`${folder}/ballast`, Buffer.alloc(BYTES));
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      }
    },
    free: () => rmSync(`${folder}/ballast`),
  };
}
