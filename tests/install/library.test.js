import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { Program, run, temporaryFolder } from '../e2e/support/processes.js';
import { BUILD, REPOSITORY } from './folders.js';

const read = (path) => readFileSync(path, 'utf8');

/** Builds the example without a build type or flags of its own, and checks that it was given none. */
async function buildExample(settings) {
  const folder = temporaryFolder();
  const plain = { CMAKE_EXPORT_COMPILE_COMMANDS: 'ON', CMAKE_BUILD_TYPE: '', CMAKE_CXX_FLAGS: '' };
  const flags = Object.entries({ ...plain, ...settings }).map(([name, value]) => `-D${name}=${value}`);
  await run('cmake', ['-S', `${REPOSITORY}/examples/rules`, '-B', folder, '-GNinja', ...flags]);
  await run('cmake', ['--build', folder, '--parallel', '2']);
  const cache = read(`${folder}/CMakeCache.txt`);
  assert.match(cache, /^CMAKE_BUILD_TYPE:STRING=$/m);
  assert.doesNotMatch(cache, /^(Boost|spdlog|hiredis|NODE)_/m);

  const commands = JSON.parse(read(`${folder}/compile_commands.json`));
  const { command } = commands.find(({ file }) => file.endsWith('referee.cpp'));
  assert.doesNotMatch(command, / -[DOWf]/);
  const includes = [...command.matchAll(/ -(?:I|isystem )(\S+)/g)].map(([, path]) => readdirSync(path));
  assert.deepEqual(includes, [['qiguan']]);

  assert.match(await run(`${folder}/referee`, ['h2e2']), /1\. 炮二平五 \S{4}/);
  const { status, stderr } = await new Program(`${folder}/referee`, ['b0d1']).ended();
  assert.equal(status, 1);
  assert.match(stderr, /^b0d1: The horse's leg is blocked/);
  return folder;
}

describe('qiguan::common', () => {
  it('is found where it was installed, even if that folder has moved', async () => {
    const folder = temporaryFolder();
    await run('cmake', ['--install', BUILD, '--component', 'library', '--prefix', `${folder}/old`]);
    renameSync(`${folder}/old`, `${folder}/new`);
    await buildExample({ CMAKE_PREFIX_PATH: `${folder}/new` });

    const include = `${folder}/new/include`;
    const headers = readdirSync(include, { recursive: true }).filter((path) => path.endsWith('.hpp'));
    const released = read(`${REPOSITORY}/tests/install/headers-0.1.0.txt`).trim().split('\n');
    assert.deepEqual(headers.sort(), released.sort());
    writeFileSync(`${folder}/all.cpp`, headers.map((path) => `#include <${path}>\n`).join(''));
    await run('c++', ['-std=c++20', '-fsyntax-only', `-I${include}`, `${folder}/all.cpp`]);
  });

  it('builds inside another project, and installs nothing with it', async () => {
    // The second setting puts this working tree in the place of a clone.
    const folder = await buildExample({ QIGUAN_REPOSITORY: REPOSITORY, FETCHCONTENT_SOURCE_DIR_QIGUAN: REPOSITORY });
    await run('cmake', ['--install', folder, '--prefix', `${folder}/prefix`]);
    assert.ok(!existsSync(`${folder}/prefix`));
  });
});
