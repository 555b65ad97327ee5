// One process of the load generator, tests/bench/load.
import { execFileSync } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Program } from '../../e2e/support/processes.js';

const BINARY = fileURLToPath(new URL('../../../build/qiguan_load', import.meta.url));

/** For clients whose latency is not measured. A server then pays nothing for waking them, as with distant ones. */
export const NAPPING = { napUs: 1000 };

let started = 0;

/** The generators' clock. */
export const nowUs = () => Number(process.hrtime.bigint() / 1000n);

export class Generator {
  #answers;

  /**
   * ports, framing: of the servers. plies: of each game. faultsExpected: reconnect and resend instead of failing.
   * likeBrowser: players send all that the browser client would, and the traffic is counted.
   */
  constructor({ ports, framing = 'ws', plies = 300, napUs = 0, faultsExpected = false, likeBrowser = false }) {
    const settings = { ports, framing, plies, napUs, faultsExpected, likeBrowser, home: started++ };
    this.program = new Program(BINARY, [JSON.stringify(settings)], { input: null });
    this.#answers = createInterface(this.program.streams.output)[Symbol.asyncIterator]();
  }

  get pid() {
    return this.program.pid;
  }

  /** For a crowd that, being real, would take no core from the server. A high nice value still keeps one for milliseconds. */
  giveWay() {
    execFileSync('chrt', ['--idle', '--pid', '0', String(this.pid)]);
  }

  /** Starts that many battles, and resolves to the id of the first room. */
  async open(count, { rated, staggered, pingMs = 0 } = {}) {
    return (await this.#ask('open', { count, rated, staggered, pingMs })).firstRoom;
  }

  /** Without `perSecond`, as fast as the server can. `load/schedule.hpp` explains the pace and the answer. */
  play(moves, { perSecond = 0, burst = 0, anyTable = false } = {}) {
    return this.#ask('play', { moves, perSecond, burst, anyTable });
  }

  /** Plays for that long, with the moves at random times. */
  playFor(seconds, perSecond, { anyTable } = {}) {
    return this.play(Math.round(seconds * perSecond), { perSecond, anyTable });
  }

  /** Logs in guests, who then only answer heartbeats, or also send `ping` after that much quiet. */
  addGuests(count, { pingMs = 0 } = {}) {
    return this.#ask('guests', { count, pingMs });
  }

  watch(room, count) {
    return this.#ask('watch', { room, count });
  }

  /** From now on and for that long, watchers come, go and chat. */
  stir(seconds, { leaversPerSecond, chatsPerSecond }) {
    return this.#ask('stir', { seconds, leaversPerSecond, chatsPerSecond });
  }

  /** Resolves to the watchers' counts once each has that many plies. */
  untilWatched(plies) {
    return this.#ask('watched', { plies });
  }

  /** Logs in guests who each follow one of a tournament's pages of boards. */
  follow(tournament, count, { pages, boardsAPage }) {
    return this.#ask('follow', { tournament, count, pages, boardsAPage });
  }

  /** Resolves to {boardsHeard, changesHeard} once the followers together have seen that many boards end. */
  untilFollowed(ends) {
    return this.#ask('followed', { ends });
  }

  /** Adds the people of `load/site.hpp` to the open battles. */
  populate({ watchers, watchersABattle, visitors, idlers, roomPingMs, pingMs }) {
    return this.#ask('populate', { watchers, watchersABattle, visitors, idlers, roomPingMs, pingMs });
  }

  /** From now on, they come, go and open tables. The first two are the mean times between two who do. */
  stirSite({ arrivalMs, tableMs, waitMs }) {
    return this.#ask('stirSite', { arrivalMs: Math.round(arrivalMs), tableMs: Math.round(tableMs), waitMs });
  }

  /** Resolves to the requests `sent` and the events `heard` since the last call, with {count, bytes} for each type. */
  takeTraffic() {
    return this.#ask('traffic');
  }

  /** Resolves to {dropped, resent, lastBackAtUs} once all who lost their connection have resumed. */
  untilReturned() {
    return this.#ask('returned');
  }

  /** Resolves to lists of moves. */
  async games(count) {
    return (await this.#ask('games', { count })).games;
  }

  /** Fails if the process had found fault with a server since its last answer. */
  async stop() {
    const { status, stderr } = await this.program.stop();
    if (status) throw new Error(stderr);
  }

  async #ask(command, fields) {
    const { input, output } = this.program.streams;
    input.write(`${JSON.stringify({ do: command, ...fields })}\n`);
    output.ref();
    const { value, done } = await this.#answers.next();
    if (done) throw new Error(`The load generator failed at "${command}": ${(await this.program.ended()).stderr}`);
    output.unref();
    return JSON.parse(value);
  }
}
