// A tournament with its arbiter and its players.
import { member, members, who } from './people.js';
import { until } from './processes.js';

export const SWISS = { name: '周末赛', game: 'xiangqi', system: 'swiss', rounds: 3 };

class Tournament {
  constructor(arbiter, id, players) {
    Object.assign(this, { arbiter, id, at: { tournament_id: id }, players });
  }

  /** A `tournament.*` request of the arbiter's, or of another client. */
  call(verb, fields, client = this.arbiter) {
    return client.call(`tournament.${verb}`, { ...this.at, ...fields });
  }

  refused(code, verb, fields, client = this.arbiter) {
    return client.refused(code, `tournament.${verb}`, { ...this.at, ...fields });
  }

  async get() {
    return (await this.call('get')).tournament;
  }

  async round(round) {
    return (await this.call('round', { round })).round;
  }

  async start() {
    return (await this.call('start_round')).round;
  }

  /** Oldest first. */
  async actions() {
    return (await this.call('actions', { limit: 200 })).actions.reverse();
  }

  /** The clients of a board, by seat. */
  clientsAt(board) {
    return board.players.map((user) => this.players.find((player) => player.user.id === user?.id));
  }

  /** Each board's players as their places in `players`. */
  pairsOf({ boards }) {
    return boards.map((board) => this.clientsAt(board).map((client) => this.players.indexOf(client)));
  }

  /** Resolves to the board's clients once they have been told that its battle runs. */
  async seated(board) {
    const running = ({ room }) => room?.id === board.room_id && room.status === 'BATTLE';
    const clients = this.clientsAt(board);
    for (const client of clients) await until('the battle to start', () => client.events.some(running));
    return clients;
  }

  async play(board, moves, firstPly = 0) {
    const clients = await this.seated(board);
    for (const [index, move] of moves.entries()) {
      const ply = firstPly + index;
      await clients[ply % 2].call('battle.move', { room_id: board.room_id, ply, move });
    }
  }

  async resign(board, seat) {
    await (await this.seated(board))[seat].call('battle.resign', { room_id: board.room_id });
  }

  /** The arbiter gives every board that lacks a result this one. */
  async rule({ number, boards }, result = '1-0') {
    for (const { board } of boards.filter((one) => one.result === '*')) {
      await this.call('result', { round: number, board, result });
    }
  }

  /** Resolves to the round once all its boards have results. */
  untilOver(number) {
    const over = async () => {
      const { round } = await this.arbiter.request('tournament.round', { ...this.at, round: number });
      return round?.boards.every(({ result }) => result !== '*') && round;
    };
    return until(`round ${number} to end`, over, { everyMs: 100 });
  }
}

/** `players` are clients, or how many to register. They enter in order, in the teams that `teams` gives them. */
export async function createTournament(server, players, { arbiter, teams = [], ...settings } = {}) {
  const creator = arbiter ?? (await member(server));
  const clients = Array.isArray(players) ? players : await members(server, players);
  const { tournament } = await creator.call('tournament.create', { ...SWISS, ...settings });
  const made = new Tournament(creator, tournament.id, clients);
  for (const [index, client] of clients.entries()) await made.call('join', { ...who(client), team: teams[index] });
  return made;
}
