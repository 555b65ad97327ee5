import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { assertHas, outcomes } from './support/expect.js';
import {
  assertTokenEnded,
  from,
  LOGGED_OUT,
  logIn,
  member,
  newAccount,
  newEmail,
  PASSWORD,
  register,
} from './support/people.js';
import { SMTP_LOGIN, startSmtp } from './support/smtp.js';
import { onBothStores, withServer } from './support/suite.js';

const mailbox = await startSmtp();

const otherThan = (code, step = 1) => String((Number(code) + step) % 1e6).padStart(6, '0');

async function codeFor(client, type, email) {
  await client.call(type, { email });
  return mailbox.code(email);
}

async function memberWithEmail(server) {
  const [client, email] = [await server.connect(), newEmail()];
  await register(client, { email, code: await codeFor(client, 'auth.email_code', email) });
  return Object.assign(client, { email });
}

function declareCodeTests({ shared, alone }) {
  shared('one registers with an email in one flow, and then logs in by it', async (server) => {
    const [client, email] = [await server.connect(), newEmail()];
    const code = await codeFor(client, 'auth.email_code', email);
    const form = { account: newAccount(), password: PASSWORD, email };
    await client.refused('bad_request', 'auth.register', form);
    await client.refused('forbidden', 'auth.register', { ...form, code: otherThan(code) });
    await client.refused('forbidden', 'auth.register', { ...form, email: newEmail(), code });
    await client.refused('conflict', 'auth.register', { ...form, account: (await member(server)).account, code });
    await register(client, { ...form, code });
    assertHas(await client.call('account.get'), { email });
    assert.deepEqual((await logIn(server, { account: ` ${email.toUpperCase()}` })).user, client.user);
  });

  shared('a bound address takes the place of the old one, and its code works once', async (server) => {
    const [lan, email] = [await memberWithEmail(server), newEmail()];
    const code = await codeFor(lan, 'email.bind', email);
    await (await member(server)).refused('forbidden', 'email.confirm', { code });
    await lan.refused('bad_request', 'email.confirm', { code: Number(code) });
    assertHas(await lan.call('account.get'), { email: lan.email });
    await lan.call('email.confirm', { code });
    await lan.refused('forbidden', 'email.confirm', { code });
    await logIn(server, { account: email });
    await lan.refused('unauthenticated', 'auth.login', { account: lan.email, password: PASSWORD });
  });

  shared('an address belongs to one account, which only its owner learns', async (server) => {
    const [{ email }, other] = [await memberWithEmail(server), await member(server)];
    const code = await codeFor(other, 'email.bind', email.toUpperCase());
    assert.equal((await other.refused('conflict', 'email.confirm', { code })).detail, 'email_taken');
    const form = { account: newAccount(), password: PASSWORD };
    const newcomer = await server.connect();
    const second = await codeFor(newcomer, 'auth.email_code', email);
    await newcomer.refused('conflict', 'auth.register', { ...form, email, code: second });
    await newcomer.refused('unauthenticated', 'auth.login', form);
  });

  shared('a reset works once, even in a race, and ends every token and connection', async (server) => {
    const lan = await memberWithEmail(server);
    const [phone, one, two] = [await logIn(server, lan), await server.connect(), await server.connect()];
    const reset = { email: lan.email, code: await codeFor(one, 'auth.forgot', lan.email), password: 'second one' };
    const replies = await Promise.all([one, two].map((client) => client.request('auth.reset', reset)));
    assert.deepEqual(outcomes(replies), ['forbidden', 'ok']);
    for (const client of [lan, phone]) {
      assert.equal(await client.closed(), LOGGED_OUT);
      await assertTokenEnded(server, client);
    }
    await one.refused('unauthenticated', 'auth.login', { account: lan.account, password: PASSWORD });
    await logIn(server, { account: lan.account, password: reset.password });
  });

  shared('a code outlasts four wrong guesses, but not five', async (server) => {
    const [{ email }, client] = [await memberWithEmail(server), await server.connect()];
    for (const [wrong, outcome] of [
      [5, 'forbidden'],
      [4, 'ok'],
    ]) {
      const reset = { email, code: await codeFor(client, 'auth.forgot', email), password: 'second one' };
      const guess = async (_, index) =>
        (await server.connect()).refused('forbidden', 'auth.reset', {
          ...reset,
          code: otherThan(reset.code, index + 1),
        });
      await Promise.all(Array.from({ length: wrong }, guess));
      assert.deepEqual(outcomes([await client.request('auth.reset', reset)]), [outcome]);
    }
  });

  shared('a code serves only what it was mailed for', async (server) => {
    const [{ email }, client] = [await memberWithEmail(server), await server.connect()];
    const code = await codeFor(client, 'auth.email_code', email);
    await client.refused('forbidden', 'auth.reset', { email, code, password: 'second one' });
  });

  shared('an unknown address gets the same reply and no mail, and a malformed one is refused', async (server) => {
    const [{ email }, client, unknown] = [await memberWithEmail(server), await server.connect(), newEmail()];
    assert.deepEqual(Object.keys(await client.call('auth.forgot', { email: unknown })).sort(), ['id', 'ok']);
    await codeFor(client, 'auth.forgot', email);
    assert.deepEqual(mailbox.to(unknown), []);
    for (const bad of ['', 'nobody', `${email}\r\nBcc: ${unknown}`, `${email}, ${unknown}`]) {
      await client.refused('bad_request', 'auth.email_code', { email: bad });
    }
  });

  alone('a code expires', { 'accounts.code_ms': 1000 }, async (server) => {
    const lan = await member(server);
    const code = await codeFor(lan, 'email.bind', newEmail());
    await delay(1000); // Asking earlier would use the code up.
    await lan.refused('expired', 'email.confirm', { code });
  });

  alone('nobody can flood a mailbox; codes survive a restart', { 'limits.enabled': true }, async (server) => {
    const lan = await memberWithEmail(server);
    const { email } = lan;
    for (let count = 0; count < 3; count++) await codeFor(await server.connect(from(2)), 'auth.forgot', email);
    await (await server.connect(from(2))).refused('rate_limited', 'auth.forgot', { email: email.toUpperCase() });
    // That stranger has not used up what the owner may ask for.
    const code = await codeFor(await server.connect(from(3)), 'auth.forgot', email);
    const programs = server.nodes.map((node) => node.program);
    await server.restart();
    await (await server.connect()).call('auth.reset', { email, code, password: 'second one' });
    const again = await logIn(server, { account: email, password: 'second one' });

    programs.push(...server.nodes.map((node) => node.program));
    const log = programs.map(({ stdout, stderr }) => stdout + stderr).join('');
    for (const secret of [
      code,
      PASSWORD,
      'second one',
      lan.token,
      again.token,
      SMTP_LOGIN.password,
      'scratch-secret',
    ]) {
      assert.ok(!log.includes(secret), `The log holds ${secret}`);
    }
  });
}

onBothStores('mailed codes', declareCodeTests, mailbox.settings);

describe('sending mail', { concurrency: 4 }, () => {
  for (const secure of [false, true]) {
    it(`a mail goes with a login over ${secure ? 'TLS' : 'STARTTLS'}, from the named sender`, async () => {
      const smtp = await startSmtp({ secure });
      await withServer({ settings: { ...smtp.settings, 'mail.from': '棋馆 <codes@example.com>' } }, async (server) => {
        const client = await server.connect();
        assertHas(await client.call('site.get'), { mail: true });
        await client.call('auth.email_code', { email: 'lan@example.com' });
        const mail = await smtp.next('lan@example.com');
        assertHas(mail, { secure: true, user: SMTP_LOGIN.user, from: 'codes@example.com' });
        assert.match(mail.raw.split('\r\n\r\n')[0], /^[ -~\r\n]*$/);
        assert.match(mail.text, /验证码/);
      });
    });
  }

  const failures = [
    ['an unknown certificate', {}, { 'mail.ca_file': undefined }, /certificate/, 0],
    ["another host's certificate", { secure: true, certifies: '127.0.0.2' }, {}, /certificate/, 0],
    ['a wrong login', {}, { 'mail.password': 'mistaken-s3cret' }, /login/i, 1],
  ];
  for (const [what, options, settings, cause, logins] of failures) {
    it(`with ${what} nothing is sent, and the log tells why without the password`, async () => {
      const smtp = await startSmtp(options);
      await withServer({ settings: { ...smtp.settings, ...settings } }, async (server) => {
        await (await server.connect()).refused('unavailable', 'auth.email_code', { email: newEmail() });
        await server.program.until('it logged the cause', () => cause.test(server.program.output));
        assertHas(smtp, { mails: [], logins });
        assert.doesNotMatch(server.program.output, /s3cret/);
      });
    });
  }

  it('a site without mail or QQ says so', () =>
    withServer({}, async (server) => {
      const lan = await member(server);
      assertHas(await lan.call('site.get'), { mail: false, qq: false });
      for (const type of ['auth.email_code', 'auth.forgot', 'email.bind']) {
        assert.equal((await lan.refused('unavailable', type, { email: newEmail() })).detail, 'mail_not_configured');
      }
      assert.equal((await lan.refused('unavailable', 'auth.qq_start')).detail, 'qq_not_configured');
    }));
});
