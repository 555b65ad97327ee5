import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load } from './load.js';

const { namesInText, readListFile } = await load('screens/clubs/name-list', 'screens/clubs/list-file');

const THREE = ['张伟', '王小明', '欧阳娜娜'];
const chosen = (candidates) => candidates.filter(({ doubtful }) => !doubtful).map(({ name }) => name);
const namesInFile = async (...parts) => chosen((await readListFile(new Blob(parts)))[0].candidates);

test('a list of names is understood as people type or paste it', () => {
  for (const text of [
    '张伟\n王小明\n欧阳娜娜',
    '\r\n 张伟 \r\n\r\n王小明\u200b\r欧阳娜娜\r\n',
    '张伟、王小明，欧阳娜娜。',
    '张伟 王小明\u3000欧阳娜娜',
    '张\u3000伟  王小明  欧阳娜娜',
    '三年级二班象棋名单\n姓名\n张伟\n王小明\n欧阳娜娜\n共3人',
    '#接龙\n周六象棋课报名\n例 李四 男\n\n1. 张伟 男 8岁\n2. 王小明妈妈\n3、欧阳娜娜（女）13800138000',
    '①张伟 ②王小明 ③欧阳娜娜',
    '李老师 10:32\n本周参加的同学：张伟、王小明、欧阳娜娜',
    '@张伟 @王小明 @欧阳娜娜 👍',
    '1\t张伟\t男\t张建国\t13800138000\n2\t王小明\t男\t李梅\t13900139000\n3\t欧阳娜娜\t女\t欧阳锋\t13700137000',
    '花名册\n序号\t家长姓名\t学生姓名\t性别\n1\t张建国\t张 伟\t男\n2\t李梅\t王小明\t男\n\t\t\t\n3\t欧阳锋\t欧阳娜娜\t女\n\t\t合计3人',
    '序号 姓名 家长\n1 张伟 张建国\n2 王小明 李梅\n3 欧阳娜娜 欧阳锋',
    '"备注";"姓 名"\n"两行\n的;备注";"张伟"\n;王小明\n;欧阳娜娜\n',
    '序号,姓名,序号,姓名\n1,张伟,3,欧阳娜娜\n2,王小明,,',
  ]) {
    assert.deepEqual(chosen(namesInText(text)), THREE, text);
  }
});

test('names of other kinds, and namesakes, stay whole', () => {
  for (const [text, names] of [
    ['买买提•艾力\n张伟(大)\n张伟（小）\n李娜\n李娜', ['买买提·艾力', '张伟(大)', '张伟(小)', '李娜', '李娜']],
    ["Class list\n1) Li Lei\n2) Zoë O'Neil-Smith, Tom", ['Li Lei', "Zoë O'Neil-Smith", 'Tom']],
    ['Last name,First name,Age\nLi,Lei,8\nHan,Meimei,9', ['Lei Li', 'Meimei Han']],
  ]) {
    assert.deepEqual(chosen(namesInText(text)), names, text);
  }
});

test('what may be a title is offered, but not chosen', () => {
  assert.deepEqual(namesInText('阿卜杜热合曼\n张伟'), [
    { name: '阿卜杜热合曼', doubtful: true },
    { name: '张伟', doubtful: false },
  ]);
});

test('a file is read in the encodings that Excel and Notepad save', async () => {
  const utf16 = Buffer.from('\ufeff张伟\r\n王小明', 'utf16le');
  for (const [bytes, names] of [
    [Buffer.from('\ufeff张伟\r\n王小明'), ['张伟', '王小明']],
    [utf16, ['张伟', '王小明']],
    [Buffer.from(utf16).swap16(), ['张伟', '王小明']],
    [Buffer.from('d5c5ceb00d0acdf5d0a1c3f7', 'hex'), ['张伟', '王小明']],
    [Buffer.from('b169b0b60d0aa4fda470a9fa', 'hex'), ['張偉', '王小明']],
    [Buffer.from('José\r\nRenée', 'latin1'), ['José', 'Renée']],
  ]) {
    assert.deepEqual(await namesInFile(bytes), names);
  }
});

test('a file that is no list is refused with its cause', async () => {
  for (const [bytes, why] of [
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'old_excel'],
    [Buffer.from('504b0304ffff', 'hex'), 'no_list'],
    [Buffer.from('89504e470d0a1a0a0000', 'hex'), 'no_list'],
    [Buffer.from('1,2\n3,4\n'), 'no_names'],
    [Buffer.alloc(11 << 20), 'too_large'],
  ]) {
    await assert.rejects(namesInFile(bytes), { why });
  }
});
