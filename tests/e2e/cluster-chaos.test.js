// The short form of tests/soak/chaos.js.
import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { check } from '../soak/checker.js';
import { storm } from '../soak/storm.js';

describe('battles on three nodes under kills, freezes and stops', () => {
  let evidence;
  before(async () => {
    evidence = await storm({ seed: 1, battles: 12, faults: 5, leaseMs: 1000, thinkMs: 60, mostPlies: 40 });
  });

  it('all that clients were told agrees with the archive', () => {
    assert.deepEqual([...evidence.problems, ...check(evidence)], []);
    assert.ok(evidence.matches.length >= 12);
  });

  const tamperings = {
    'a lost move': [/acknowledged/, (replay) => replay.snapshots.pop()],
    'another position': [/told .* archived/, (replay) => replay.snapshots.forEach((snapshot) => (snapshot.fen = ''))],
    'another result': [/another end/, (replay) => (replay.result = '*')],
    'an overcharged clock': [/ply 0 cost/, (replay) => (replay.snapshots[0].clocks_ms[0] = 0)],
    'a rating changed twice': [/chain of ratings/, (replay) => (replay.ratings[0].rating += 9)],
  };
  for (const [name, [complaint, tamper]] of Object.entries(tamperings)) {
    it(`the checker finds ${name}`, () => {
      const archive = structuredClone(evidence.archive);
      tamper([...archive.replays.values()].find((replay) => replay.ratings));
      assert.match(check({ ...evidence, archive }).join('\n'), complaint);
    });
  }
});
