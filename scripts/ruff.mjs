// Lints the given Python files with Ruff, and checks their layout. Debian has no Ruff, but its makers publish it on npm.
import { readFileSync } from 'node:fs';
import { PositionEncoding, Workspace } from '@astral-sh/ruff-wasm-nodejs';

const SETTINGS = {
  'line-length': 120,
  'target-version': 'py311',
  lint: { select: ['E', 'F', 'B', 'UP', 'ANN2', 'ASYNC'] },
};
const ruff = new Workspace(SETTINGS, PositionEncoding.Utf16);

for (const file of process.argv.slice(2)) {
  const source = readFileSync(file, 'utf8');
  const findings = ruff.check(source).map(({ start_location: { row }, code, message }) => `${row}: ${code} ${message}`);
  if (ruff.format(source) !== source) findings.push(' is not laid out as "ruff format" would');
  for (const finding of findings) console.error(`${file}:${finding}`);
  if (findings.length > 0) process.exitCode = 1;
}
