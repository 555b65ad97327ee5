// What /proc tells of the processes that a test started.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

function unlessGone(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Undefined once the process has ended. */
export function parentOf(pid) {
  const stat = unlessGone(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const [state, parent] = stat?.split(') ').at(-1).split(' ') ?? ['Z'];
  return state === 'Z' ? undefined : Number(parent);
}

export function childrenOf(program) {
  const pids = readdirSync('/proc').map(Number).filter(Boolean);
  return pids.filter((pid) => parentOf(pid) === program.pid);
}

export function filesOf(pid) {
  return readdirSync(`/proc/${pid}/fd`).map((fd) => unlessGone(() => readlinkSync(`/proc/${pid}/fd/${fd}`)));
}

/** The CPU time of the threads that a process has now. */
export function threadNanoseconds(pid) {
  const timeOf = (thread) => unlessGone(() => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8')));
  return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + (timeOf(thread) ?? 0), 0);
}

/** The server's socket for a client, as `filesOf` names it. */
export function farEndOf(client) {
  const { localPort, remotePort } = client.socket._socket;
  const hex = (port) => port.toString(16).toUpperCase().padStart(4, '0');
  const ends = `:${hex(remotePort)} 0100007F:${hex(localPort)} 01 `;
  const lines = readFileSync('/proc/net/tcp', 'utf8').split('\n');
  const line = lines.find((candidate) => candidate.includes(ends));
  return `socket:[${line.trim().split(/ +/)[9]}]`;
}
