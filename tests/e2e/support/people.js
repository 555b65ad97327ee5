// Registered users and admins.
import assert from 'node:assert/strict';

export const PASSWORD = 'correct horse 棋';
export const HOUR_MS = 3_600_000;
/** Close codes. */
export const [LOGGED_OUT, BANNED] = [4001, 4003];

let count = 0;
export const newAccount = () => `Member_${++count}`;
export const newEmail = () => `person${++count}@example.com`;

/** Options for a connection that comes from another loopback address. */
export const from = (number) => ({ localAddress: `127.0.0.${number}` });

/** The field that names a client's user. */
export const who = (client) => ({ user_id: client.user.id });

/** Registers whoever is on that connection, and notes their `account`. */
export async function register(client, fields) {
  const form = { account: newAccount(), password: PASSWORD, ...fields };
  await client.call('auth.register', form);
  return Object.assign(client, { account: form.account });
}

export async function member(server, options) {
  return register(await server.connect(options));
}

export function members(server, length) {
  return Promise.all(Array.from({ length }, () => member(server)));
}

export async function logIn(server, { account, password = PASSWORD }, options) {
  const client = await server.connect(options);
  await client.call('auth.login', { account, password });
  return Object.assign(client, { account });
}

/** Resolves to how `qiguan admin VERB ACCOUNT` ended. */
export function adminCommand(server, verb, account) {
  return server.command('admin', verb, account);
}

export async function makeAdmin(server, client) {
  const { status, stderr } = await adminCommand(server, 'grant', client.account);
  assert.equal(status, 0, stderr);
  return client;
}

export async function newAdmin(server) {
  return makeAdmin(server, await member(server));
}

/** An admin's own entries in the audit log, oldest first. */
export async function deedsOf(admin) {
  const { entries } = await admin.call('admin.audit', { limit: 200 });
  return entries.filter((entry) => entry.admin?.id === admin.user.id).reverse();
}

export async function assertTokenEnded(server, { token }) {
  await (await server.connect()).refused('unauthenticated', 'auth.resume', { token });
}

export async function statsOf(client, game = 'xiangqi') {
  return (await client.call('user.get', who(client))).stats[game];
}
