// `qiguan check`.
import assert from 'node:assert/strict';
import { linesOf } from './contents.js';
import { temporaryFolder } from './processes.js';
import { qiguan } from './server.js';

/** Each pattern must match a line, and every error a pattern. Gives all that was printed. */
export async function assertFinds(args, ...patterns) {
  const options = { cwd: temporaryFolder() };
  const { status, stdout, stderr } = await qiguan(['check', '--listen', '127.0.0.1:0', ...args], options).ended();
  assert.equal(stderr, '');
  const lines = linesOf(stdout);
  for (const line of lines) assert.match(line, /^(ok {6}|warning |error {3})[a-z ]+: \S/);
  for (const pattern of patterns)
    assert.ok(
      lines.some((line) => pattern.test(line)),
      `No ${pattern} in\n${stdout}`,
    );
  const errors = lines.filter((line) => line.startsWith('error'));
  for (const error of errors)
    assert.ok(
      patterns.some((pattern) => pattern.test(error)),
      error,
    );
  assert.equal(status, errors.length > 0 ? 1 : 0);
  assert.doesNotMatch(stdout, /secret['"@]|scratch-secret|s3cret/);
  return stdout;
}
