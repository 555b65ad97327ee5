import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { it } from 'node:test';
import { Program, run, temporaryFolder } from '../e2e/support/processes.js';
import { BUILD, REPOSITORY } from './folders.js';

const skip = !existsSync('/etc/debian_version') && 'this system is not like Debian';

it('the .deb names its libraries, and its program serves with its settings from any folder', { skip }, async () => {
  const folder = temporaryFolder();
  await run('cpack', ['--config', `${BUILD}/CPackConfig.cmake`, '-B', folder]);
  const deb = `${folder}/${readdirSync(folder).find((name) => name.endsWith('.deb'))}`;
  const depends = await run('dpkg-deb', ['--field', deb, 'Depends']);
  assert.match(depends, /^adduser, ca-certificates, .*libhiredis.*libsqlite3/);
  const listing = await run('dpkg-deb', ['--contents', deb]);
  assert.match(listing, /^-rw-r----- root\/root .* \.\/etc\/qiguan\/qiguan\.toml$/m);
  assert.match(listing, /^-rw-r--r-- root\/root .* \.\/lib\/systemd\/system\/qiguan\.service$/m);

  await run('dpkg-deb', ['--extract', deb, `${folder}/root`]);
  const flags = ['--config', 'etc/qiguan/qiguan.toml', '--data', 'data', '--listen', '127.0.0.1:0'];
  const options = { cwd: `${folder}/root`, env: { QIGUAN_ROOMS_COUNTDOWN_MS: '0' } };
  const server = new Program('usr/bin/qiguan', ['serve', ...flags], options);
  const [url] = await server.until('it listened', () => server.stdout.match(/http:\S+(?=\n)/));
  assert.match(await run(process.execPath, [`${REPOSITORY}/tests/install/visit.js`, 'play', url]), /answered h2e2/);
  assert.equal((await server.stop('SIGTERM')).status, 0);
});
