// Child processes, folders and ports for tests. Whatever is left when the test process exits is removed.
import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

/** How long anything may take before a test fails. Generous, as the machine may be busy compiling. */
export const PATIENCE_MS = 60_000;

const children = new Set();
const folders = new Set();

process.on('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  for (const folder of folders) removeFolder(folder);
});
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'qiguan-test-'));
  folders.add(folder);
  return folder;
}

export function removeFolder(folder) {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  folders.delete(folder);
}

/** Test processes keep out of each other's way by holding the UDP port of the same number until they end. */
function reserve(port) {
  return new Promise((resolve) => {
    const marker = createSocket('udp4').unref();
    marker.on('error', () => marker.close(() => resolve(false)));
    marker.bind(port, '127.0.0.1', () => resolve(true));
  });
}

/** Below the ports that systems hand to outgoing connections, so that it stays free across a restart. */
export async function freePort() {
  for (let attempt = 0; attempt < 100; attempt++) {
    const port = randomInt(10_000, 16_000);
    // First, as the probe would take the port from a process that has reserved it.
    if (!(await reserve(port))) continue;
    const free = await new Promise((resolve) => {
      const probe = createServer().on('error', () => resolve(false));
      probe.listen(port, '127.0.0.1', () => probe.close(() => resolve(true)));
    });
    if (free) return port;
  }
  throw new Error('No free loopback port');
}

/** Polls for a state that no event announces, and gives the probe's first truthy answer. */
export async function until(what, probe, { patienceMs = PATIENCE_MS, everyMs = 20 } = {}) {
  const deadline = performance.now() + patienceMs;
  for (;;) {
    const answer = await probe();
    if (answer) return answer;
    if (performance.now() > deadline) throw new Error(`Waited ${patienceMs} ms in vain for ${what}`);
    await delay(everyMs);
  }
}

/** A child process with its output. It keeps the test process alive only while someone waits for its end. */
export class Program {
  stdout = '';
  stderr = '';
  running = true;
  #child;
  #ended;

  /** With `input: null`, standard input stays open for whoever uses `streams`. */
  constructor(command, args, { input = '', ...options } = {}) {
    const child = spawn(command, args, options);
    this.name = command;
    this.#child = child;
    children.add(child);
    child.on('error', (error) => (this.stderr += `${error.message}\n`));
    child.stdin.on('error', () => {});
    if (input !== null) child.stdin.end(input);
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => (this[stream] += text));
      child[stream].unref();
    }
    child.unref();
    this.#ended = new Promise((resolve) => {
      child.on('close', (status, signal) => {
        this.running = false;
        children.delete(child);
        resolve({ status, signal, stdout: this.stdout, stderr: this.stderr });
      });
    });
  }

  get output() {
    return (this.stdout + this.stderr).slice(-4000);
  }

  get pid() {
    return this.#child.pid;
  }

  get streams() {
    return { input: this.#child.stdin, output: this.#child.stdout };
  }

  signal(name) {
    this.#child.kill(name);
  }

  /** Resolves to {status, signal, stdout, stderr}. A program that outlasts the patience is killed. */
  async ended(patienceMs = PATIENCE_MS) {
    const timer = setTimeout(() => this.signal('SIGKILL'), patienceMs);
    const result = await this.#ended;
    clearTimeout(timer);
    return result;
  }

  stop(signal = 'SIGKILL') {
    this.signal(signal);
    return this.ended();
  }

  /** Like `until`, but fails at once if the program ends first, and always with the program's output. */
  async until(what, probe) {
    try {
      return await until(what, () => {
        if (!this.running) throw new Error(`${this.name} ended before ${what}`);
        return probe();
      });
    } catch (error) {
      throw new Error(`${error.message}:\n${this.output}`, { cause: error });
    }
  }
}

/** Runs a command that must succeed, and gives its standard output. */
export async function run(command, args, options) {
  const program = new Program(command, args, options);
  const { status, stdout } = await program.ended(4 * PATIENCE_MS);
  if (status !== 0) throw new Error(`${command} failed:\n${program.output}`);
  return stdout;
}
