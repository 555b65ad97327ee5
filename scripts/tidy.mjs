// Runs clang-tidy on all that a build folder compiles. Usage: node tidy.mjs BUILD
// Nearly all of its time goes to the libraries' headers, so folders are joined into a few large units.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';

const build = resolve(process.argv[2]);
const folder = join(build, 'tidy');
const FOLDERS_A_UNIT = 12;
// Left apart: server/base, which compiles Asio itself and so must come first, and a benchmark with its own main().
const JOINED = [/^server\/(?!base\/)/, /^tests\/server\/(?!.*bench)/, /^tests\/common\//, /^common\//];

const entries = JSON.parse(readFileSync(join(build, 'compile_commands.json'), 'utf8'))
  .map((entry) => ({ ...entry, name: relative(build, entry.file) }))
  .filter(({ name }) => !name.startsWith('embedded/'));

/** One entry that includes them all, with the definitions and include paths of each. */
function joined(parts, number) {
  const file = join(folder, `unit_${number}.cpp`);
  writeFileSync(file, parts.map((part) => `#include "${part.file}"\n`).join(''));
  const flags = new Set(parts.flatMap(({ command }) => command.match(/ (-[DI]|-isystem |-std=)\S+/g)));
  return { directory: build, file, command: `c++${[...flags].join('')} -c ${file}` };
}

mkdirSync(folder, { recursive: true });
const units = [];
for (const pattern of JOINED) {
  const rest = entries.filter(({ name }) => pattern.test(name));
  while (rest.length > 0) units.push(joined(rest.splice(0, FOLDERS_A_UNIT), units.length));
}
for (const { name, directory, file, command } of entries) {
  if (!JOINED.some((pattern) => pattern.test(name))) units.push({ directory, file, command });
}
writeFileSync(join(folder, 'compile_commands.json'), JSON.stringify(units));

const files = new Set(units.map(({ file }) => file)).values();
async function work() {
  for (const file of files) {
    const options = ['--quiet', '--config-file=.clang-tidy', '-p', folder, '--extra-arg=-Wno-unknown-warning-option'];
    const started = Date.now();
    const [status] = await once(spawn('clang-tidy-16', [...options, file], { stdio: 'inherit' }), 'exit');
    console.log(
      `${status === 0 ? 'ok' : 'FAILED'} ${relative(build, file)} (${Math.round((Date.now() - started) / 1000)} s)`,
    );
    if (status !== 0) process.exitCode = 1;
  }
}
await Promise.all([work(), work()]);
