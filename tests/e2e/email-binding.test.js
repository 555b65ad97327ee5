// A token alone must not take an account over through its email address.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { assertBetween, assertHas } from './support/expect.js';
import { assertTokenEnded, HOUR_MS, logIn, member, newEmail, PASSWORD, register } from './support/people.js';
import { startSmtp } from './support/smtp.js';
import { onBothStores, withServer } from './support/suite.js';
import { clockAheadBy } from './support/wall-clock.js';

const WEEK_MS = 7 * 24 * HOUR_MS;
const mailbox = await startSmtp();

async function bind(client, fields) {
  const email = fields?.email ?? newEmail();
  await client.call('email.bind', { ...fields, email });
  await client.call('email.confirm', { code: await mailbox.code(email) });
  return email;
}

async function reset(server, email, password) {
  const client = await server.connect();
  await client.call('auth.forgot', { email });
  await client.call('auth.reset', { email, code: await mailbox.code(email), password });
}

/** Mails go out in order, so one that comes after shows that this address got none. */
async function assertCannotReset(server, email) {
  const [client, before, witness] = [await server.connect(), mailbox.to(email).length, newEmail()];
  await client.call('auth.forgot', { email });
  await client.call('auth.email_code', { email: witness });
  await mailbox.next(witness);
  assert.equal(mailbox.to(email).length, before);
}

/** Starts the site again so far in the future. A Redis keeps its own time, so it loses what would have expired. */
async function travel(server, ms) {
  await server.kill();
  await server.redis?.wipe();
  for (const node of server.nodes) node.env = { ...node.env, ...clockAheadBy(ms) };
  await server.start();
}

/** An account with an address, and a connection with its token of an hour ago. */
async function oldLogin(server) {
  const owner = await member(server);
  const email = await bind(owner);
  await travel(server, HOUR_MS);
  return { account: owner.account, email, token: owner.token, holder: await server.resume(owner) };
}

function declareTests({ shared, alone }) {
  alone('the former address is told, keeps its power, and by using it is bound again', {}, async (server) => {
    const { account, email, token, holder } = await oldLogin(server);
    const first = await bind(holder);
    assert.match((await mailbox.next(email)).text, /within 7 days/);
    await assertCannotReset(server, first);
    const second = await bind(holder);
    await mailbox.next(email);
    const details = await holder.call('account.get');
    assert.equal(details.email, second);
    assertBetween(details.email_waits_until - Date.now(), WEEK_MS, WEEK_MS + 2 * HOUR_MS);
    for (const address of [first, second]) await assertCannotReset(server, address);

    await reset(server, email, 'taken back');
    await assertTokenEnded(server, { token });
    const owner = await logIn(server, { account, password: 'taken back' });
    assertHas(await owner.call('account.get'), { email, email_waits_until: 0 });
  });

  alone('after seven days the new address has the power, and the former has not', {}, async (server) => {
    const { email, holder } = await oldLogin(server);
    const later = await bind(holder);
    await mailbox.next(email);
    await travel(server, WEEK_MS + 2 * HOUR_MS);
    await assertCannotReset(server, email);
    await reset(server, later, 'second one');
  });

  alone('with the password there is no wait; a new password undoes another login’s binding', {}, async (server) => {
    const { account, email, holder } = await oldLogin(server);
    await holder.refused('unauthenticated', 'email.bind', { email: newEmail(), password: 'mistaken' });
    const proven = await bind(holder, { password: PASSWORD });
    assert.match((await mailbox.next(email)).text, /with its password/);
    assertHas(await holder.call('account.get'), { email: proven, email_waits_until: 0 });
    await assertCannotReset(server, email);

    await bind(holder);
    const owner = await logIn(server, { account });
    await owner.call('account.password', { old_password: PASSWORD, password: 'second one' });
    assertHas(await owner.call('account.get'), { email: proven, email_waits_until: 0 });
  });

  shared('a fresh login needs no password', async (server) => {
    const email = await bind(await logIn(server, await register(await server.connect())));
    await reset(server, email, 'second one');
  });
}

onBothStores('binding an address', declareTests, mailbox.settings);

it('a local server with a certificate of its own gets the mail, and may refuse a recipient', async () => {
  const postfix = await startSmtp({ needsLogin: false, certifies: '127.0.0.2' });
  await withServer({ settings: { 'mail.smtp_url': postfix.settings['mail.smtp_url'] } }, async (server) => {
    const client = await server.connect();
    await client.call('auth.email_code', { email: 'lan@example.com' });
    const mail = await postfix.next('lan@example.com');
    assert.ok(mail.secure);
    assert.match(mail.raw, /^[ -~\r\n]*$/);
    const error = await client.refused('bad_request', 'auth.email_code', { email: 'nobody@example.com' });
    assert.equal(error.detail, 'email_refused');
    await server.program.until('it logged the reply', () => server.program.output.includes('550 User unknown'));
  });
});
