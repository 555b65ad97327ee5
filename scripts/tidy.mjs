// Runs clang-tidy on all that a build folder compiles. Usage: node tidy.mjs BUILD [FILTER]
// Nearly all of its time goes to the libraries' headers, so the server's folders are joined into a few large units.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';

const [build, filter = ''] = [resolve(process.argv[2]), process.argv[3]];
const folder = join(build, 'tidy');
const FOLDERS_A_UNIT = 12;

const entries = JSON.parse(readFileSync(join(build, 'compile_commands.json'), 'utf8'))
  .map((entry) => ({ ...entry, name: relative(build, entry.file) }))
  .filter(({ name }) => !name.startsWith('embedded/') && new RegExp(filter).test(name));
// Base compiles Asio itself, which must come before any other use of it.
const joins = ({ name }) => name.startsWith('server/') && !name.startsWith('server/base/');

/** One entry that includes them all, with the definitions and include paths of each. */
function joined(parts, number) {
  const file = join(folder, `server_${number}.cpp`);
  writeFileSync(file, parts.map((part) => `#include "${part.file}"\n`).join(''));
  const flags = new Set(parts.flatMap(({ command }) => command.match(/ (-[DI]|-isystem |-std=)\S+/g)));
  return { directory: build, file, command: `c++${[...flags].join('')} -c ${file}` };
}

mkdirSync(folder, { recursive: true });
const units = [];
for (const rest = entries.filter(joins); rest.length > 0; ) units.push(joined(rest.splice(0, FOLDERS_A_UNIT), units.length));
units.push(...entries.filter((entry) => !joins(entry)).map(({ directory, file, command }) => ({ directory, file, command })));
writeFileSync(join(folder, 'compile_commands.json'), JSON.stringify(units));

const files = new Set(units.map(({ file }) => file)).values();
async function work() {
  for (const file of files) {
    const options = ['--quiet', '--config-file=.clang-tidy', '-p', folder, '--extra-arg=-Wno-unknown-warning-option'];
    const started = Date.now();
    const [status] = await once(spawn('clang-tidy-16', [...options, file], { stdio: 'inherit' }), 'exit');
    console.log(`${status === 0 ? 'ok' : 'FAILED'} ${relative(build, file)} (${Math.round((Date.now() - started) / 1000)} s)`);
    if (status !== 0) process.exitCode = 1;
  }
}
await Promise.all([work(), work()]);
