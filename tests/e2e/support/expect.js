import assert from 'node:assert/strict';

function shapedLike(actual, expected) {
  if (!actual || !expected || typeof actual !== 'object' || typeof expected !== 'object') return actual;
  if (Array.isArray(actual)) return actual.map((item, index) => shapedLike(item, expected[index]));
  return Object.fromEntries(Object.keys(expected).map((key) => [key, shapedLike(actual[key], expected[key])]));
}

/** Deep equality that lets objects have further fields, as the protocol does. Arrays must be whole. */
export function assertHas(actual, expected) {
  assert.deepEqual(shapedLike(actual, expected), expected);
}

export function assertBetween(value, low, high) {
  assert.ok(value >= low && value <= high, `${value} is not between ${low} and ${high}`);
}

/** Each reply's error code or `ok`, sorted: for races, whose winner is not known. */
export function outcomes(replies) {
  return replies.map((reply) => reply.error?.code ?? 'ok').sort();
}

/** A command that went well. Gives what it printed. */
export function assertDone({ status, stdout, stderr }) {
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

/** A command that gave up with one line, which matches the cause. */
export function assertGaveUp({ status, stderr }, cause) {
  assert.match(stderr, /^qiguan: .+\n$/);
  assert.match(stderr, cause);
  assert.equal(status, 1);
}
