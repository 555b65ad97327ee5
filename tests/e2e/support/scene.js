// One room and the people around it, set up anew for each try of a request.
import { member, newAdmin } from './people.js';
import { createRoom, seatTwo, startBattle } from './table.js';

/**
 * The stranger has not logged in. The guest and the admin are outside the room. The watcher, the player and the
 * host have accounts; the host has seat 0.
 */
export const ROLES = ['stranger', 'guest', 'watcher', 'player', 'host', 'admin'];

const CASTING = { stranger: (server) => server.connect(), guest: (server) => server.guest(), admin: newAdmin };

export class Scene {
  /** The clients by role, and `extra`: a watcher with an account, to whom things are done. */
  cast = {};

  constructor(server) {
    this.server = server;
  }

  /**
   * `stage` is 'table' (both seated), 'battle', 'ended' (a private battle is over) or 'waiting' (the host is alone,
   * and the player sits elsewhere).
   */
  async set(stage) {
    const { server, cast } = this;
    for (const role of [...ROLES, 'extra']) cast[role] ??= await (CASTING[role] ?? member)(server);
    if (stage === 'waiting') {
      await createRoom(cast.player, { private: true });
      this.at = { room_id: (await createRoom(cast.host)).id };
    } else {
      const seat = stage === 'table' ? seatTwo : startBattle;
      this.table = await seat(server, { private: stage === 'ended' }, [cast.host, cast.player]);
      this.at = this.table.at;
      if (stage === 'ended') {
        await this.table.play('h2e2');
        await this.table.resign(cast.host);
      }
    }
    for (const client of [cast.watcher, cast.extra]) await client.call('watch.join', this.at);
  }

  /** Gets everyone out of their rooms and queues. */
  async clear() {
    const leave = async (client) => {
      const [, { seqs }] = await Promise.all([client.call('match.leave'), client.call('ping')]);
      for (const id of Object.keys(seqs)) {
        // Each is refused where it doesn't apply.
        await Promise.all(['watch.leave', 'room.leave'].map((type) => client.request(type, { room_id: id })));
      }
    };
    const users = Object.values(this.cast).filter((client) => client.user);
    await Promise.all(users.map(leave));
  }

  /** For one whose login has changed: the next scene has somebody new in that role. */
  async dismiss(role) {
    await this.cast[role].close();
    delete this.cast[role];
  }
}
