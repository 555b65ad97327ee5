// Clubs and their pupils.
import { logIn, member } from './people.js';

/** Gives its `owner`, its `key`, and `at`: the field that names it. */
export async function foundClub(server, fields, owner = undefined) {
  owner ??= await member(server);
  const { club } = await owner.call('club.create', { name: '三年级二班', ...fields });
  return { owner, key: club.key, at: { club_id: club.id } };
}

export async function joinClub({ at, key }, client) {
  await client.call('club.join', { ...at, key });
  return client;
}

export async function addPupils({ owner, at }, names, fields) {
  return (await owner.call('club.add_pupils', { ...at, names, ...fields })).cards;
}

/** New pupils, logged in. */
export async function pupilsOf(server, club, names, fields) {
  const clients = [];
  for (const card of await addPupils(club, names, fields)) clients.push(await logIn(server, card));
  return clients;
}

/** The fields that name some pupils of a club, by their clients or their cards. */
export const these = ({ at }, ...pupils) => ({ ...at, user_ids: pupils.map(({ user }) => user.id) });
