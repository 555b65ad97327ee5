import assert from 'node:assert/strict';
import { copyFileSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { describe, it } from 'node:test';
import { Program, temporaryFolder } from '../e2e/support/processes.js';
import { REPOSITORY } from './folders.js';

function copyOfSetup() {
  const folder = temporaryFolder();
  copyFileSync(`${REPOSITORY}/docker/setup`, `${folder}/setup`);
  const read = (name) => readFileSync(`${folder}/${name}`, 'utf8');
  const passwordIn = (name) => read(`secrets/${name}`).match(/\w{48}/)[0];
  return {
    folder,
    read,
    setup: (...args) => new Program(`${folder}/setup`, args).ended(),
    passwords: () => ['mysql-password', 'redis.conf', 'mysql-root-password'].map(passwordIn),
  };
}

describe('docker/setup', () => {
  it('writes every secret of compose.yaml, with passwords that differ and are not shown', async () => {
    const [site, other] = [copyOfSetup(), copyOfSetup()];
    const { status, stdout, stderr } = await site.setup('qiguan.example');
    await other.setup('qiguan.example');
    assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
    const wanted = readFileSync(`${REPOSITORY}/docker/compose.yaml`, 'utf8').match(/(?<=file: secrets\/)\S+/g);
    assert.deepEqual(readdirSync(`${site.folder}/secrets`).sort(), wanted.sort());
    assert.equal(statSync(`${site.folder}/secrets`).mode & 0o777, 0o700);
    assert.equal(new Set([...site.passwords(), ...other.passwords()]).size, 6);
    const [mysql, redis] = site.passwords();
    assert.match(site.read('secrets/qiguan.toml'), new RegExp(`:${redis}@redis.*:${mysql}@mysql`, 's'));
    assert.doesNotMatch(stdout, /\w{48}/);
  });

  it('keeps the passwords when the domain changes', async () => {
    const site = copyOfSetup();
    await site.setup('localhost');
    const before = site.passwords();
    await site.setup('Qiguan.Example');
    assert.deepEqual(site.passwords(), before);
    assert.deepEqual(site.read('.env').match(/^DOMAIN=.*/gm), ['DOMAIN=qiguan.example']);
  });

  it('turns a site over to the Sentinels of compose.sentinel.yaml, and keeps it there', async () => {
    const site = copyOfSetup();
    await site.setup('localhost');
    assert.doesNotMatch(site.read('.env'), /sentinel/);
    await site.setup('--sentinel', 'localhost');
    await site.setup('qiguan.example');
    assert.match(site.read('.env'), /^COMPOSE_FILE=compose.yaml:compose.sentinel.yaml$/m);
    const compose = readFileSync(`${REPOSITORY}/docker/compose.sentinel.yaml`, 'utf8');
    const sentinels = compose.match(/(?<=ipv4_address: )\S+/g).slice(2).map((address) => `${address}:26379`);
    const [, password] = site.passwords();
    const url = `redis+sentinel://:${password}@${sentinels.join()}/qiguan?sentinel-password=${password}`;
    assert.ok(site.read('secrets/qiguan.toml').includes(`redis = "${url}"`));
  });

  it('refuses what is no domain, and writes nothing', async () => {
    const site = copyOfSetup();
    for (const args of [[], [''], ['https://qiguan.example'], ['qiguan.example:8443'], ['a.example', 'b.example']]) {
      const { status, stderr } = await site.setup(...args);
      assert.equal(status, 2);
      assert.match(stderr, /^setup: .*domain/);
    }
    assert.deepEqual(readdirSync(site.folder), ['setup']);
  });
});
