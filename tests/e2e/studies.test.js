import assert from 'node:assert/strict';
import { it } from 'node:test';
import { foundClub, pupilsOf } from './support/clubs.js';
import { assertHas } from './support/expect.js';
import { DOUBLE_THREE, FIVE, MATE, OPENING, STALEMATE, START_FEN } from './support/games.js';
import { HOUR_MS, member, members, newAdmin, PASSWORD, who } from './support/people.js';
import { until } from './support/processes.js';
import { onBothStores, withServer } from './support/suite.js';
import { startBattle } from './support/table.js';

const XIANGQI = { game: 'xiangqi' };
/** Goes round for ever. */
const SHUFFLE = ['a0a1', 'a9a8', 'a1a0', 'a8a9'];

async function open(leader, fields = XIANGQI) {
  const { study } = await leader.call('study.create', fields);
  return { study_id: study.id };
}

const read = async (client, at) => (await client.call('study.join', at)).study;
const movesOf = ({ nodes }) => nodes.slice(1).map(({ move }) => move);
/** What stays when a tree is written and read, which numbers its nodes anew. */
const treeOf = ({ nodes }) =>
  nodes.map((node) => ({ ...node, id: 0, parent: nodes.findIndex(({ id }) => id === node.parent) }));

async function endedBattle(server, terms, moves, players) {
  const table = await startBattle(server, terms, players);
  await table.play(...moves);
  if ((await table.get()).status === 'BATTLE') await table.resign(table.mover);
  await table.red.event('battle.ended');
  return table;
}

onBothStores('studies', ({ shared, alone }) => {
  shared('followers see each move, comment and drawing, and where the leader is', async (server) => {
    const [leader, ...followers] = [await server.guest(), await server.guest(), await server.guest()];
    const { study } = await leader.call('study.create', XIANGQI);
    assert.deepEqual(study.nodes, [{ id: 0, parent: null, fen: START_FEN }]);
    const at = { study_id: study.id };
    for (const follower of followers) assert.deepEqual(await read(follower, at), study);

    const { node_id } = await leader.call('study.move', { ...at, parent: 0, move: 'h2e2' });
    await leader.call('study.comment', { ...at, node_id, text: ' 中炮\r\nsh\u0001it ' });
    await leader.call('study.draw', { ...at, node_id, shapes: ['h0g2', 'e2', 'e2'] });
    await leader.call('study.show', { ...at, node_id: 0 });
    assertHas(await leader.call('study.move', { ...at, parent: 0, move: 'h2e2' }), { node_id });
    const marks = [
      { name: 'CR', value: 'eh' },
      { name: 'AR', value: 'hj:gh' },
    ];
    for (const follower of followers) {
      await follower.event('study.changed', { version: 5 });
      assertHas(await follower.settle('study.changed'), [
        { ...at, change: 'moves', position: node_id, nodes: [{ id: node_id, parent: 0, notation: '炮二平五' }] },
        { change: 'comment', node_id, text: '中炮\n****' },
        { change: 'marks', node_id, marks },
        { change: 'position', position: 0 },
        { change: 'position', position: node_id },
      ]);
    }
    const present = async () => (await leader.call('study.followers', at)).users.length === 2;
    await until('both followers are listed', present);

    await followers[0].call('study.leave', at);
    await leader.call('study.delete', at);
    await followers[1].event('study.changed', { change: 'closed' });
    assert.equal((await followers[0].settle('study.changed')).length, 5);
    await followers[0].refused('not_found', 'study.join', at);
  });

  shared('variations are promoted and deleted, and the other moves keep their ids', async (server) => {
    const leader = await server.guest();
    const at = await open(leader);
    const play = async (parent, ...moves) => (await leader.call('study.line', { ...at, parent, moves })).node_ids;
    const [cannon] = await play(0, 'h2e2', 'h9g7');
    const [same] = await play(cannon, 'h7e7', 'h0g2');
    const [chariot] = await play(same, 'i0i1');
    assert.deepEqual(movesOf(await read(leader, at)), ['h2e2', 'h9g7', 'h7e7', 'h0g2', 'i0i1']);
    await leader.call('study.promote', { ...at, node_id: chariot });
    assert.deepEqual(movesOf(await read(leader, at)), ['h2e2', 'h7e7', 'i0i1', 'h0g2', 'h9g7']);

    assertHas(await leader.refused('conflict', 'study.cut', { ...at, node_id: same, count: 2 }), {
      detail: 'branch_grew',
    });
    await leader.call('study.cut', { ...at, node_id: same, count: 3 });
    assertHas(await read(leader, at), { position: cannon, moves: 2, nodes: [{ id: 0 }, { id: 1 }, { id: 2 }] });
    await leader.refused('not_found', 'study.move', { ...at, parent: same, move: 'h0g2' });
    assert.deepEqual(await play(0, 'h2e2', 'h7e7'), [cannon, chariot + 1]);
    await leader.refused('bad_request', 'study.cut', { ...at, node_id: 0 });
  });

  shared('the move is handed to a pupil and taken back', async (server) => {
    const [leader, pupil] = [await server.guest(), await server.guest()];
    const at = await open(leader);
    await pupil.call('study.join', at);
    await pupil.refused('forbidden', 'study.move', { ...at, parent: 0, move: 'h2e2' });
    await leader.call('study.grant', { ...at, ...who(pupil), role: 'mover' });
    await pupil.event('study.changed', { member: { user: pupil.user, role: 'mover' } });
    const { node_id } = await pupil.call('study.move', { ...at, parent: 0, move: 'h2e2' });
    await pupil.call('study.move', { ...at, parent: 0, move: 'b2e2' });
    assertHas(await read(leader, at), { position: node_id, members: [{ role: 'leader' }, { role: 'mover' }] });
    await leader.call('study.grant', { ...at, ...who(pupil), role: 'follower' });
    await pupil.refused('forbidden', 'study.move', { ...at, parent: node_id, move: 'h9g7' });
    await leader.refused('bad_request', 'study.grant', { ...at, ...who(leader), role: 'muted' });
    await leader.refused('bad_request', 'study.grant', { ...at, ...who(pupil), role: 'leader' });
  });

  shared('editors who move at once lose nothing, and share the moves that both made', async (server) => {
    const editors = [await server.guest(), await server.guest()];
    const at = await open(editors[0]);
    await editors[0].call('study.grant', { ...at, ...who(editors[1]), role: 'editor' });
    await editors[1].call('study.join', at);
    const { legal } = await editors[0].call('position.get', XIANGQI);
    const shares = [legal.slice(0, 30), legal.slice(14).reverse()];
    const made = await Promise.all(
      shares.flatMap((moves, index) =>
        moves.map(async (move) => [move, await editors[index].call('study.move', { ...at, parent: 0, move })]),
      ),
    );
    const study = await read(editors[0], at);
    assert.deepEqual(movesOf(study).sort(), [...legal].sort());
    for (const [move, { node_id }] of made) assert.equal(study.nodes.find(({ id }) => id === node_id).move, move);
    const heard = () => editors[1].events.flatMap(({ nodes = [] }) => nodes);
    await until('every move was heard', () => heard().length === legal.length);
  });

  alone('what was acknowledged survives a kill', {}, async (server) => {
    const leader = await server.guest();
    const at = await open(leader);
    await leader.call('study.line', { ...at, parent: 0, moves: OPENING });
    const before = await read(leader, at);
    await leader.call('study.comment', { ...at, node_id: 0, text: 'The last word' });
    await server.restart();
    const back = await server.resume(leader);
    const [root, ...moves] = before.nodes;
    assert.deepEqual((await read(back, at)).nodes, [{ ...root, comment: 'The last word' }, ...moves]);
    await back.call('study.move', { ...at, parent: 0, move: 'b2e2' });
  });

  shared('it comes back whole from the library and from every format', async (server) => {
    const leader = await member(server);
    const lessons = [
      [
        { ...XIANGQI, fen: START_FEN.replace(' w', ' b') },
        ['h7e7', 'h0g2'],
        'b0c2',
        'pgn pgn-wxf pgn-iccs pgn-gbk dhtmlxq',
      ],
      [{ game: 'gomoku', rule: 'renju' }, ['h8', 'i9'], 'h9', 'sgf'],
    ];
    for (const [start, moves, other, formats] of lessons) {
      const at = await open(leader, start);
      await leader.call('study.rename', { ...at, title: '第一课 "开局"' });
      await leader.call('study.line', { ...at, parent: 0, moves });
      const { node_id } = await leader.call('study.move', { ...at, parent: 1, move: other });
      await leader.call('study.promote', { ...at, node_id });
      await leader.call('study.comment', { ...at, node_id, text: '{好棋} (🐘) | <b>\n[Event "x"] \\' });
      const bare = await leader.call('study.save', at);
      for (const id of [0, node_id]) await leader.call('study.draw', { ...at, node_id: id, shapes: ['a1i9', 'e5'] });
      const study = await read(leader, at);

      const saved = await leader.call('study.save', at);
      assert.notEqual(saved.record_id, bare.record_id);
      assertHas(await leader.call('study.save', at), { record_id: saved.record_id, duplicate: true });
      const assertSame = async (record_id) => {
        const copy = await leader.call('library.get', { record_id });
        assertHas(copy.record, { title: study.title, private: true });
        assert.deepEqual(treeOf(copy), treeOf(study));
        const again = await leader.call('study.create', { game: start.game, record_id });
        assertHas(again.study, { rule: study.rule, title: study.title, nodes: copy.nodes });
        await leader.call('library.delete', { record_id });
      };
      await assertSame(saved.record_id);
      for (const format of [...formats.split(' '), 'json']) {
        const { text } = await leader.call('study.export', { ...at, format });
        const imported = await leader.call('library.paste', { text, private: true });
        assertHas(imported, { imported: 1, warnings: [] });
        await assertSame(imported.record_ids[0]);
      }
    }
  });

  shared('it opens a battle for those who may see it, without a private opponent’s name', async (server) => {
    const table = await endedBattle(server, { private: true }, MATE);
    const [stranger, battle] = [await server.guest(), { ...XIANGQI, battle_id: table.battleId }];
    await stranger.refused('not_found', 'study.create', battle);
    await table.red.refused('bad_request', 'study.create', { ...battle, game: 'gomoku' });
    await table.red.refused('bad_request', 'study.create', { ...battle, fen: START_FEN });
    const { study } = await table.red.call('study.create', battle);
    assert.deepEqual(movesOf(study), MATE);
    const names = study.tags.filter(({ name }) => name === 'Red' || name === 'Black');
    assert.deepEqual(names, [{ name: 'Red', value: table.red.user.name }]);
    const { code } = await table.red.call('replay.share', { battle_id: table.battleId });
    assert.deepEqual(movesOf((await stranger.call('study.create', { ...XIANGQI, code })).study), MATE);
  });

  shared('bad moves, shapes and comments are refused with their cause', async (server) => {
    const leader = await server.guest();
    const refusal = async (start, moves) => {
      const at = await open(leader, start);
      const { error } = await leader.request('study.line', { ...at, parent: 0, moves });
      assert.equal((await read(leader, at)).moves, 0);
      return `${error.code} ${error.detail}`;
    };
    assert.equal(await refusal(XIANGQI, ['h2e2', 'h9f8']), 'illegal_move horse_leg');
    assert.equal(await refusal(XIANGQI, ['h8']), 'bad_request malformed');
    assert.equal(await refusal({ ...XIANGQI, fen: STALEMATE.fen }, [STALEMATE.move, 'd9e9']), 'illegal_move game_over');
    assert.equal(await refusal({ game: 'gomoku' }, [...FIVE, 'o1']), 'illegal_move game_over');
    const foul = [...DOUBLE_THREE.moves, DOUBLE_THREE.point];
    assert.equal(await refusal({ game: 'gomoku', rule: 'renju' }, foul), 'illegal_move double_three');

    assertHas(await leader.refused('bad_request', 'study.create', { game: 'jieqi' }), { detail: 'no_study_of_game' });
    const root = { ...(await open(leader)), node_id: 0 };
    for (const shape of ['j1', 'a1a1', ''])
      await leader.refused('bad_request', 'study.draw', { ...root, shapes: [shape] });
    await leader.refused('bad_request', 'study.comment', { ...root, text: '长'.repeat(5001) });
    await leader.refused('bad_request', 'study.export', { ...root, format: 'sgf' });
  });

  shared('a full study takes no more, is still sent whole, and has room again after a cut', async (server) => {
    const leader = await server.guest();
    const at = await open(leader);
    const moves = Array(50).fill(SHUFFLE).flat();
    for (let parent = 0; parent < 3000; parent += moves.length)
      await leader.call('study.line', { ...at, parent, moves });
    const another = { ...at, parent: 0, move: 'h2e2' };
    assertHas(await leader.refused('forbidden', 'study.move', another), { detail: 'study_full' });
    let reply = { ok: true };
    for (let node_id = 0; reply.ok; node_id++) {
      reply = await leader.request('study.comment', { ...at, node_id, text: '长'.repeat(5000) });
    }
    assertHas(reply.error, { detail: 'study_full' });
    assert.equal((await read(leader, at)).nodes.length, 3001);
    await leader.call('study.cut', { ...at, node_id: 2900 });
    await leader.call('study.move', another);
  });

  shared('chat reaches those who joined, by the rules of mutes and blocks', async (server) => {
    const [leader, pupil, blocker] = await members(server, 3);
    const at = await open(leader);
    await pupil.refused('forbidden', 'study.say', { ...at, text: 'Hello' });
    for (const client of [leader, pupil, blocker]) await client.call('study.join', at);
    await blocker.call('user.block', { ...who(pupil), blocked: true });
    await pupil.call('study.say', { ...at, text: 'Oh shit' });
    await leader.event('study.said', { ...at, user: pupil.user, text: 'Oh ****' });
    await leader.call('study.grant', { ...at, ...who(pupil), role: 'muted' });
    await pupil.refused('muted', 'study.say', { ...at, text: 'Sorry' });
    await leader.call('study.say', { ...at, text: 'Quiet, please' });
    await blocker.event('study.said', { text: 'Quiet, please' });
    assert.equal((await blocker.settle('study.said')).length, 1);
    await until('both lines are kept', async () => (await pupil.call('study.chat', at)).messages.length === 2);
    assertHas((await blocker.call('study.chat', at)).messages, [{ text: 'Quiet, please' }]);

    await (await newAdmin(server)).call('admin.mute', { ...who(leader), duration_ms: HOUR_MS });
    await leader.refused('muted', 'study.say', { ...at, text: 'Hello' });
    await leader.refused('muted', 'study.comment', { ...at, node_id: 0, text: 'Hello' });
  });

  shared('a pupil who is kept to a club joins its studies alone, and hears no stranger there', async (server) => {
    const club = await foundClub(server);
    const [[pupil], stranger] = [await pupilsOf(server, club, ['小明']), await server.guest()];
    assertHas(await pupil.refused('forbidden', 'study.join', await open(stranger)), { detail: 'kept_to_club' });
    const at = await open(club.owner);
    for (const client of [club.owner, pupil, stranger]) await client.call('study.join', at);
    await stranger.call('study.say', { ...at, text: 'From outside' });
    await club.owner.event('study.said');
    await club.owner.call('study.say', { ...at, text: 'From the coach' });
    await pupil.event('study.said', { text: 'From the coach' });
    assert.equal((await pupil.settle('study.said')).length, 1);
  });

  shared('a guest keeps 20, which go to their account, and with it', async (server) => {
    const [guest, account, other] = [await server.guest(), await member(server), await server.guest()];
    const studies = await Promise.all(Array.from({ length: 20 }, () => open(guest)));
    assertHas(await guest.refused('forbidden', 'study.create', XIANGQI), { detail: 'too_many_studies' });
    const others = await open(other);
    await other.call('study.grant', { ...others, ...who(guest), role: 'editor' });
    await guest.call('auth.login', { account: account.account, password: PASSWORD });
    assert.equal((await account.call('study.list')).studies.length, 20);
    await account.call('study.move', { ...others, parent: 0, move: 'h2e2' });
    await account.call('account.delete', { password: PASSWORD });
    await other.refused('not_found', 'study.join', studies[0]);
    assertHas(await read(other, others), { moves: 1, members: [{ role: 'leader' }] });
  });
});

it('one user’s changes are limited by their size', () =>
  withServer({ settings: { 'limits.enabled': true } }, async (server) => {
    const leader = await server.guest();
    const root = { ...(await open(leader)), node_id: 0 };
    const write = (_, index) => leader.request('study.comment', { ...root, text: `${index}${'长'.repeat(4990)}` });
    const replies = await Promise.all(Array.from({ length: 120 }, write));
    assert.deepEqual([...new Set(replies.map(({ error }) => error?.code))], [undefined, 'rate_limited']);
  }));

it('public battles feed the library as the operator chooses, without names', () =>
  withServer({ settings: { 'library.battles': 'rated' } }, async (server) => {
    const line = (first) => [first, ...FIVE.slice(1, -1), 'o15', 'o14'];
    await endedBattle(server, { game: 'gomoku' }, line('c3'));
    await endedBattle(server, { game: 'gomoku', rated: true, private: true }, line('c4'), await members(server, 2));
    const { red } = await endedBattle(server, { game: 'gomoku', rated: true }, line('c5'), await members(server, 2));
    const found = () => red.call('library.search', { event: 'Played on this site' });
    await until('the battle is in the library', async () => (await found()).total > 0);
    assertHas((await found()).records, [{ players: ['', ''], owner_id: null, result: '0-1', plies: 10 }]);
    const { moves } = await red.call('library.moves', { game: 'gomoku' });
    assertHas(
      moves.filter(({ move }) => move.startsWith('c')),
      [{ move: 'c5', wins: [0, 1] }],
    );
  }));
