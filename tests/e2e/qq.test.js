import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertHas } from './support/expect.js';
import { member, who } from './support/people.js';
import { freePort } from './support/processes.js';
import { QQ_APP, qqError, qqPerson, startQq } from './support/qq.js';
import { onBothStores, withServer } from './support/suite.js';

const qq = await startQq();

async function logInAs(client, person) {
  return (await client.call('auth.qq_finish', await qq.visit(client, person))).user;
}

function declareQqTests({ shared, alone }) {
  shared('a new QQ user gets their nickname and picture, and the same account next time', async (server) => {
    const [client, person] = [await server.connect(), qqPerson('楚河 "汉界" 🐴')];
    assertHas(await client.call('site.get'), { qq: true });
    const { url, state } = await client.call('auth.qq_start');
    assert.ok(url.startsWith(`${qq.url}/oauth2.0/authorize?`) && !url.includes(QQ_APP.key), url);
    assertHas(Object.fromEntries(new URL(url).searchParams), {
      response_type: 'code',
      client_id: QQ_APP.id,
      redirect_uri: 'https://hall.example/auth/qq',
      state,
    });
    const back = qq.authorize(url, person);
    assert.equal((await server.get(back.pathname + back.search)).status, 200);

    const returned = await server.connect();
    const { user } = await returned.call('auth.qq_finish', Object.fromEntries(back.searchParams));
    assertHas(user, { name: person.nickname, avatar: `https://${person.picture}`, guest: false });
    assert.deepEqual((await server.resume(returned)).user, user);
    assert.deepEqual(await logInAs(await server.guest(), person), user);
  });

  shared('a new QQ user takes over the guest that started, but never an account', async (server) => {
    const [guest, owner] = [await server.guest(), await member(server)];
    const [guestId, ownerId, person] = [guest.user.id, owner.user.id, qqPerson('Guest')];
    assertHas(await logInAs(guest, person), { id: guestId, guest: false });
    assertHas(await logInAs(await server.connect(), person), { id: guestId });
    assert.notEqual((await logInAs(owner, qqPerson('Passer-by'))).id, ownerId);
  });

  shared('a known user gets in while QQ gives no profile, and a phone gets its own page', async (server) => {
    const [client, person] = [await server.connect(), qqPerson('Returning')];
    const user = await logInAs(await server.connect(), person);
    assert.deepEqual(await logInAs(client, { ...person, replies: { '/user/get_user_info': 502 } }), user);
    const display = async (mobile) => new URL((await client.call('auth.qq_start', { mobile })).url).searchParams.get('display');
    assert.deepEqual([await display(true), await display(false)], ['mobile', null]);
  });

  shared('a nickname that is taken, blank, too long or abusive gives way to a usable one', async (server) => {
    const names = new Set();
    for (const nickname of ['Twin', 'TWIN', '', '\u3000', '长'.repeat(60), 'two\nlines', '傻逼']) {
      const { name } = await logInAs(await server.connect(), qqPerson(nickname));
      assert.match(name, /^\S.{0,39}$/su);
      assert.notEqual(name, '傻逼');
      names.add(name.toLowerCase());
    }
    assert.equal(names.size, 7);
  });

  shared('a state works once, and only for whoever started', async (server) => {
    const [starter, victim] = [await server.guest(), await member(server)];
    const fields = await qq.visit(starter, qqPerson('Starter'));
    await victim.refused('unauthenticated', 'auth.qq_finish', fields);
    await starter.refused('unauthenticated', 'auth.qq_finish', { ...fields, state: 'made-up' });
    await starter.call('auth.qq_finish', fields);
    const { code } = await qq.visit(starter, qqPerson('Another'));
    await starter.refused('unauthenticated', 'auth.qq_finish', { code, state: fields.state });
  });

  shared('a code that QQ rejects, as made up or used, logs nobody in', async (server) => {
    const first = await server.connect();
    const used = await qq.visit(first, qqPerson('Once'));
    await first.call('auth.qq_finish', used);
    const client = await server.connect();
    for (const code of [used.code, 'made&up=1']) {
      const { state } = await client.call('auth.qq_start');
      await client.refused('unauthenticated', 'auth.qq_finish', { code, state });
    }
    await client.refused('unauthenticated', 'account.get');
  });

  shared("QQ's other errors are outages that change nothing and log no secret", async (server) => {
    const guest = await server.nodes[0].guest();
    for (const replies of [
      { '/oauth2.0/token': 502 },
      { '/oauth2.0/token': '<html>Busy</html>' },
      { '/oauth2.0/token': qqError(100009, `client secret ${QQ_APP.key} is illegal`) },
      { '/oauth2.0/me': 'callback( {"client_id":"999","openid":"0A1B"} );' },
      { '/user/get_user_info': '{"ret":100030,"msg":"this api without user authorization"}' },
    ]) {
      await guest.refused('unavailable', 'auth.qq_finish', await qq.visit(guest, { ...qqPerson('Unlucky'), replies }));
    }
    assertHas(await guest.call('user.get', who(guest)), { user: { guest: true } });
    const log = () => server.program.stdout + server.program.stderr;
    await server.program.until('it logged the last cause', () => log().includes('100030'));
    for (const secret of [QQ_APP.key, ...qq.tokens.keys()]) assert.ok(!log().includes(secret));
  });

  alone('closed registration still lets known QQ users in, after a restart', {}, async (server) => {
    const person = qqPerson('Regular');
    const user = await logInAs(await server.connect(), person);
    server.settings['accounts.registration'] = false;
    await server.restart();
    const client = await server.connect();
    await client.refused('forbidden', 'auth.qq_finish', await qq.visit(client, qqPerson('Newcomer')));
    assert.deepEqual(await logInAs(client, person), user);
  });
}

onBothStores('QQ login', declareQqTests, qq.settings);

it('a proxy in the environment is not used to reach this machine', async () => {
  const env = { http_proxy: `http://127.0.0.1:${await freePort()}`, no_proxy: '', NO_PROXY: '' };
  await withServer({ settings: qq.settings, env }, async (server) => {
    assertHas(await logInAs(await server.connect(), qqPerson('Direct')), { name: 'Direct' });
  });
});
