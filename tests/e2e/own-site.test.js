// What an operator sets to make the site their own, and to keep it.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { MATE } from './support/games.js';
import {
  deedsOf,
  from,
  logIn,
  member,
  newAccount,
  newAdmin,
  newEmail,
  PASSWORD,
  register,
  who,
} from './support/people.js';
import { Program, temporaryFolder, until } from './support/processes.js';
import { BINARY, qiguan } from './support/server.js';
import { startSmtp } from './support/smtp.js';
import { onBothStores, unstartedServer, withServer } from './support/suite.js';
import { pages, seatTwo, startBattle } from './support/table.js';
import { clockAheadBy } from './support/wall-clock.js';

const DAY_MS = 86_400_000;
const LOGO = new URL('../../web/src/app-icon.png', import.meta.url).pathname;

function folderWith(files) {
  const folder = temporaryFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(join(folder, path, '..'), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

it('a site has its own name, footer, terms and files', async () => {
  const name = '城南<棋社> & "Co"';
  const folder = folderWith({
    'terms.txt': Buffer.from('b1beb9ddbdfbd6b9d7f7b1d7a1a30d0a', 'hex'), // GBK, as Notepad saves it
    'public/MP_verify_x.txt': 'proof',
    'public/.well-known/a.json': '{}',
  });
  const mailbox = await startSmtp();
  const settings = {
    ...mailbox.settings,
    'site.name': name,
    'site.footer': '京ICP备1号',
    'site.links': '京公网安备 2 号 https://beian.example/?code=2, 关于 /about.txt',
    'site.logo': LOGO,
    'site.terms_file': join(folder, 'terms.txt'),
    'site.public_dir': join(folder, 'public'),
  };
  await withServer({ settings }, async (server) => {
    const visitor = await server.connect();
    const site = await visitor.call('site.get');
    assert.deepEqual([site.name, site.footer, site.privacy], [name, '京ICP备1号', null]);
    assert.deepEqual(site.links[0], { text: '京公网安备 2 号', url: 'https://beian.example/?code=2' });
    assert.match((await server.get('/')).body, /<title>城南&#60;棋社&#62; &#38; &#34;Co&#34;<\/title>/);
    assert.equal(JSON.parse((await server.get('/manifest.webmanifest')).body).name, name);
    assert.equal((await server.get(site.logo)).headers['content-type'], 'image/png');
    assert.equal((await server.get(site.terms)).body, '本馆禁止作弊。\n');
    assert.equal((await server.get('/MP_verify_x.txt')).body, 'proof');
    assert.equal((await server.get('/.well-known/a.json')).status, 200);

    const table = await startBattle(server);
    await table.play(...MATE);
    const { code } = await table.red.call('replay.share', { battle_id: table.battleId });
    assert.match((await server.get(`/s/${code}`)).body, /og:title" content="Red vs Black · 城南&#60;棋社/);

    const email = newEmail();
    await visitor.call('auth.email_code', { email });
    assert.ok((await mailbox.next(email)).text.includes(name));
    const form = { account: newAccount(), password: PASSWORD };
    assert.equal((await visitor.refused('bad_request', 'auth.register', form)).detail, 'consent_needed');
    await visitor.call('auth.register', { ...form, consent: true });
  });
});

it('a setting of the site that will not do stops the start, and is named', async () => {
  const folder = folderWith({ 'logo.png': 'GIF89a', 'index.html': '' });
  for (const [setting, cause] of [
    [`site.logo=${folder}/logo.png`, /site\.logo: .* is no PNG/],
    [`site.privacy_file=${folder}/none`, /site\.privacy_file: .* no file/],
    [`site.public_dir=${folder}`, /site\.public_dir: .* index\.html/],
    ['site.links=Click javascript:alert(1)', /site\.links is wrong/],
    ['site.name=Two\nlines', /site\.name is wrong/],
  ]) {
    const args = ['serve', '--listen', '127.0.0.1:0', '--data', temporaryFolder(), '--set', setting];
    const { status, stderr } = await qiguan(args).ended();
    assert.notEqual(status, 0);
    assert.match(stderr, cause);
  }
});

onBothStores('what a site keeps', ({ shared, alone }) => {
  const search = async (admin, fields) =>
    (await pages(admin, 'admin.activity', fields)).flatMap(({ entries }) => entries);

  alone(
    'chat and logins, for admins to search on record, until their days are over',
    { 'site.keep_days': 2 },
    async (server) => {
      const admin = await newAdmin(server);
      const speaker = await logIn(server, await member(server), from(7));
      const table = await seatTwo(server, {}, [speaker, await server.guest()]);
      for (const text of ['你好 100%', 'Good luck']) await speaker.call('chat.send', { ...table.at, text });
      await table.black.call('chat.send', { ...table.at, text: 'You too' });
      await until('the chat is kept', async () => (await search(admin, { text: 'o' })).length === 2);
      await speaker.call('room.leave', table.at);
      await speaker.call('account.delete', { password: PASSWORD });

      const said = await search(admin, { ...who(speaker), limit: 1 });
      assert.deepEqual(said.map(({ text }) => text).sort(), ['', '', 'Good luck', '你好 100%']);
      assert.deepEqual(
        (await search(admin, { address: '127.0.0.7' })).map(({ kind }) => kind),
        ['chat', 'chat', 'login'],
      );
      assert.deepEqual(
        (await search(admin, { text: '%' })).map(({ place }) => place),
        [table.id],
      );
      assert.equal((await deedsOf(admin)).at(-1).note, '%');

      await server.kill();
      server.env = clockAheadBy(3 * DAY_MS);
      server.settings['accounts.purge_every_ms'] = 100;
      await server.start();
      const later = await server.resume(admin);
      const kept = async () =>
        (await pages(later, 'account.export')).find(({ part }) => part === 'chat_and_logins').rows;
      await until(
        'the old entries are erased',
        async () => (await kept()).map(({ place }) => place).join() === 'auth.resume',
      );
      assert.deepEqual(await search(later, who(speaker)), []);
    },
  );

  shared('nothing of either by default', async (server) => {
    const admin = await newAdmin(server);
    const { entries, keep_days: days } = await admin.call('admin.activity');
    assert.deepEqual([entries, days], [[], 0]);
  });

  shared('a user downloads their own data, and no secret', async (server) => {
    const user = await member(server);
    const table = await startBattle(server, {}, [user, await server.guest()]);
    await table.play(...MATE);
    await user.call('library.save', { battle_id: table.battleId });
    const { token } = await user.call('token.create', { name: 'Mine', scopes: [] });
    const replies = await pages(user, 'account.export');
    const data = Object.fromEntries(replies.map(({ part, rows }) => [part, rows]));
    assert.equal(data.account[0].account, user.account.toLowerCase());
    assert.deepEqual([data.battles[0].id, data.battles[0].plies], [table.battleId, MATE.length]);
    assert.deepEqual([data.library.length, data.api_tokens[0].name], [1, 'Mine']);
    assert.doesNotMatch(JSON.stringify(replies), new RegExp(`argon2|${token}|[0-9a-f]{64}`));
  });

  alone('how busy it is, for the first page of its admins', {}, async (server) => {
    const admin = await newAdmin(server);
    await admin.call('admin.overview'); // in case the hour turns
    const table = await startBattle(server);
    await table.play(...MATE);
    const battlesIn = ({ hours }) => hours.reduce((sum, { battles }) => sum + battles, 0);
    await until('the battle is counted', async () => battlesIn(await admin.call('admin.overview')) === 1);
    const { online, hours } = await admin.call('admin.overview');
    assert.equal(online, 3);
    assert.ok(hours.at(-1).database_bytes > 10_000);
  });
});

it('the embedded store backs itself up, keeps the last few, and such a backup restores', async (t) => {
  const folder = folderWith({
    'qiguan-20200101-000000.backup': '',
    'qiguan-20200102-000000.backup': '',
    'mine.backup': '',
  });
  const server = await unstartedServer(t);
  await server.start();
  const admin = await newAdmin(server);
  await server.kill();
  Object.assign(server.settings, { 'backup.every_ms': DAY_MS, 'backup.keep': 2, 'backup.folder': folder });
  await server.start();
  const again = await server.resume(admin);
  await until('a backup', async () => (await again.call('admin.overview')).last_backup_at > Date.now() - DAY_MS);
  const files = readdirSync(folder).sort();
  assert.deepEqual(files.slice(0, -1), ['mine.backup', 'qiguan-20200102-000000.backup']);

  const copy = await unstartedServer(t);
  assert.equal((await copy.command('restore', join(folder, files.at(-1)))).status, 0);
  await copy.start();
  await logIn(copy, admin);
  assert.equal(readFileSync(join(folder, 'mine.backup'), 'utf8'), '');
});

it('at a terminal, a site without an admin prints a link that makes the first, once', async (t) => {
  const server = await unstartedServer(t);
  async function atTerminal(body) {
    const command = `exec '${BINARY}' serve --listen 127.0.0.1:${server.port} --data '${server.folder}'`;
    const terminal = new Program('script', ['--quiet', '--return', '--command', command, '/dev/null'], { input: null });
    try {
      await terminal.until('it listened', () => terminal.stdout.includes('qiguan is ready at'));
      await body(terminal);
    } finally {
      terminal.streams.input.write('\x03');
      await terminal.ended();
    }
    return terminal.stdout;
  }

  await atTerminal(async (terminal) => {
    const [, code] = await until('the link', () => /\/setup\?code=(\w+)\r/.exec(terminal.stdout));
    const [first, second] = [await register(await server.connect()), await register(await server.connect())];
    await first.refused('forbidden', 'site.claim', { code: code.replace(/.$/, '!') });
    await first.call('site.claim', { code });
    await second.refused('forbidden', 'site.claim', { code });
    assert.deepEqual(
      (await deedsOf(first)).map(({ action }) => action),
      ['site.claim'],
    );
  });
  assert.doesNotMatch(await atTerminal(async () => (await server.connect()).call('ping')), /setup/);

  await withServer({}, async (logged) => {
    assert.doesNotMatch(logged.program.output, /setup/);
    await (await member(logged)).refused('forbidden', 'site.claim', { code: '' });
  });
});
