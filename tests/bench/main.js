// Runs benchmarks and prints their results as Markdown. `./run bench` builds what they need first.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { PROGRAMS } from './programs.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const SCENARIOS = 'compare calls battles scaling idle latency watchers followers hall stalls failover site'.split(' ');
const USAGE = `Usage: ./run bench [FLAGS] [SCENARIO...]

  By default:     ${SCENARIOS.join(' ')}
  Only by name:   ${Object.keys(PROGRAMS).join(' ')}

  --small         tiny sizes, to see that it works
  --server PATH   the program to measure, instead of build/qiguan
  --out FOLDER    where the plot goes, instead of build/bench
  --targets       only name the CMake targets that are needed`;

function refuse(cause) {
  console.error(`${cause}\n${USAGE}`);
  process.exit(2);
}

function readCommandLine() {
  const [flag, text] = [{ type: 'boolean' }, { type: 'string' }];
  try {
    const options = { help: flag, small: flag, targets: flag, server: text, out: text };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    return { ...values, names: positionals.length > 0 ? positionals : SCENARIOS };
  } catch (error) {
    return refuse(error.message);
  }
}

async function runScenario(name, small, out) {
  const { Client } = await import('../e2e/support/client.js');
  Client.checksSchema = false;
  const { run, sizes } = await import(`./scenarios/${name}.js`);
  mkdirSync(out, { recursive: true });
  await run(small ? sizes.small : sizes.full, { out });
}

const { names, help, small, targets, server, out = join(ROOT, 'build/bench') } = readCommandLine();
const unknown = names.find((name) => !SCENARIOS.includes(name) && !Object.hasOwn(PROGRAMS, name));
if (unknown) refuse(`There is no scenario "${unknown}".`);

if (help) {
  console.log(USAGE);
} else if (targets) {
  const needed = names.flatMap((name) => (SCENARIOS.includes(name) ? ['qiguan_load'] : (PROGRAMS[name].targets ?? [])));
  if (names.includes('calls')) needed.push('qiguan_counters');
  console.log([...new Set(['qiguan', ...needed])].join(' '));
} else {
  // The tests' helpers read this when they are loaded.
  if (server) process.env.QIGUAN_TEST_BINARY = resolve(server);
  console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}\n`);
  for (const name of names) {
    console.log(`## ${name}\n`);
    if (SCENARIOS.includes(name)) {
      await runScenario(name, small, out);
    } else {
      const [command, ...args] = PROGRAMS[name].command(small);
      execFileSync(command, args, { cwd: ROOT, stdio: 'inherit' });
    }
  }
}
