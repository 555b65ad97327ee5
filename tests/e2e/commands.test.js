import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { assertHas } from './support/expect.js';
import { MATE, START_FEN } from './support/games.js';
import { temporaryFolder } from './support/processes.js';
import { qiguan } from './support/server.js';

const PGN = '[Game "Chinese Chess"]\n[Result "*"]\n\n1. 炮二平五 马8进7 2. 马二进三 *\n';
const MOVES = ['h2e2', 'h9g7', 'h0g2'];

const command = (args, input) => qiguan(args, { input }).ended();

async function convert(input, format) {
  const { status, stdout, stderr } = await command(['convert', '-', '--to', format], input);
  assert.equal(status, 0, stderr);
  return stdout;
}

describe('qiguan', () => {
  it('converts a game whose variation is cut, and says so', async () => {
    const { status, stdout, stderr } = await command(['convert', '-', '--to', 'json'], '1. h2e2 (1. b2e2 b9b7) h9g7');
    assert.equal(status, 0, stderr);
    assertHas(JSON.parse(stdout).games, [{ moves: ['h2e2', 'h9g7'], variations: [{ moves: ['b2e2'] }] }]);
    assert.match(stderr, /warning: game 1, line 1: a variation is cut at ply 2 \(Black, b9b7\)/);
  });

  it('lists its commands, and refuses an unknown one', async () => {
    const help = await command(['--help']);
    assert.equal(help.status, 0);
    for (const name of ['serve', 'perft', 'convert']) assert.ok(help.stdout.includes(name), name);
    const unknown = await command(['dance']);
    assert.ok(unknown.status > 0);
    assert.match(unknown.stderr, /\S/);
  });

  it('answers --help and --version on every command', async () => {
    const { stdout: version } = await command(['--version']);
    assert.match(version, /^qiguan \d+\.\d+\.\d+\n$/);
    const found = [[]];
    for (const words of found) {
      assertHas(await command([...words, '--version']), { status: 0, stdout: version });
      const { status, stdout } = await command([...words, '--help']);
      assert.equal(status, 0);
      assert.ok(stdout.includes(`Usage: ${['qiguan', ...words].join(' ')} [OPTIONS]`), stdout);
      const below = stdout.split('Subcommands:')[1]?.match(/(?<=^ {2})\w+/gm) ?? [];
      found.push(...below.map((word) => [...words, word]));
    }
    for (const name of ['backup', 'admin revoke', 'library import']) {
      assert.ok(found.some((words) => words.join(' ') === name), name);
    }
  });
});

describe('qiguan perft', () => {
  it('prints the leaf count alone on the last line', async () => {
    for (const [depth, leaves] of ['1', '44', '1920', '79666'].entries()) {
      const { status, stdout } = await command(['perft', '--fen', START_FEN, '--depth', depth]);
      assert.deepEqual([status, stdout.trimEnd().split('\n').at(-1)], [0, leaves]);
    }
  });

  it('refuses an impossible position or depth with the cause', async () => {
    const position = await command(['perft', '--fen', '9/9/9/9/9/9/9/9/9/4K4 w - - 0 1', '--depth', '1']);
    assertHas(position, { status: 1, stdout: '' });
    assert.match(position.stderr, /general/i);
    const depth = await command(['perft', '--fen', START_FEN, '--depth', '-1']);
    assert.ok(depth.status > 0);
    assert.match(depth.stderr, /depth/);
  });
});

describe('qiguan convert', () => {
  it('reads a file by its content, not its name', async () => {
    const path = `${temporaryFolder()}/棋谱.xqf`;
    writeFileSync(path, `\ufeff${PGN.replaceAll('\n', '\r\n')}`, 'utf16le');
    const { status, stdout } = await command(['convert', path, '--to', 'json']);
    assert.equal(status, 0);
    assertHas(JSON.parse(stdout), { game: 'xiangqi', games: [{ fen: START_FEN, moves: MOVES }] });
  });

  it('reads back what it writes', async () => {
    assertHas(JSON.parse(await convert(await convert(PGN, 'pgn'), 'json')).games, [{ moves: MOVES }]);
    const sgf = await convert('(;GM[4]SZ[15];B[hh];W[ih])', 'sgf');
    assertHas(JSON.parse(await convert(sgf, 'json')), { game: 'gomoku', games: [{ moves: ['h8', 'i8'] }] });
  });

  it('names the game and the move that are broken, and keeps the good games', async () => {
    const broken = PGN.replace('马二进三', '车一进九');
    const { status, stdout, stderr } = await command(['convert', '-', '--to', 'json'], [PGN, broken, PGN].join('\n'));
    assert.equal(status, 1);
    assert.match(stderr, /game 2.*车一进九/i);
    assertHas(JSON.parse(stdout).games, [{ moves: MOVES }, { moves: MOVES }]);
  });

  it('says what is wrong with a file or a format', async () => {
    const cases = [
      [[`${temporaryFolder()}/absent.pgn`, '--to', 'json'], '', /absent\.pgn/],
      [['-', '--to', 'json'], '', /\S/],
      [['-', '--to', 'json'], Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0xff, 0xfe]), /\S/],
      [['-', '--to', 'docx'], PGN, /docx/],
    ];
    for (const [args, input, cause] of cases) {
      const { status, stderr } = await command(['convert', ...args], input);
      assert.equal(status, 1);
      assert.match(stderr, cause);
    }
  });
});

describe('qiguan engine', () => {
  it('finds a mate over UCI', async () => {
    const input = `uci\nposition startpos moves ${MATE.slice(0, -1).join(' ')}\ngo depth 3\n`;
    const { status, stdout } = await command(['engine'], input);
    assert.equal(status, 0);
    assert.match(stdout, /^uciok$[^]*score mate 1[^]*^bestmove \w{4}/m);
  });

  it('plays gomoku over the Gomocup protocol', async () => {
    const { stdout } = await command(['engine', '--game', 'gomoku'], 'START 15\nINFO timeout_turn 50\nTURN 7,7\nEND\n');
    assert.match(stdout, /^OK$[^]*^\d+,\d+$/m);
  });
});
