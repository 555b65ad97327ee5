// Finds the pupils' names in a spreadsheet's rows, or in text as it is pasted from one or from a chat. No DOM.

export interface Candidate {
  name: string;
  /** It looks more like a title or a remark. The manager decides. */
  doubtful: boolean;
}

const NAME_HEADING =
  /^((学生|學生|学员|學員|选手|選手|孩子|幼儿|儿童)?(姓名|名字)|学生|學生|学员|學員|(pupil|student|player|full)?('?s)?names?|pupils?|students?)$/i;
const FIRST_NAME_HEADING = /^(first|given|fore)name$/i;
const LAST_NAME_HEADING = /^(last|family|sur)name$/i;
const OTHER_HEADING =
  /^(序号|序號|编号|編號|学号|學號|性别|性別|年龄|年齡|班级|班級|电话|電話|手机|备注|備註|no\.?|sex|gender|age)$/i;
const REMARK =
  /名单|名單|名册|接龙|接龍|报名|報名|合计|合計|总计|人数|老师|老師|教练|教練|家长|如下|你好|您好|大家|谢谢|收到|象棋|五子棋|小学|中学|学校|日期|[请請]|^共|\b(class|club|list|roster|total|teacher|coach|hello|thanks|please|chess)\b/i;
/** What follows a name in a record of one pupil. */
const DETAIL = /^([男女]|male|female|[mf]|.*(年级|年級|班|岁|歲|级|級|段)|\d{6,}|\d+[-/]\d+.*)$/i;
const SERIAL = /^[\s#*•·-]*\(?\d{1,3}\s*[.、):号]?\s*(?=\p{L})/u;
const TOKEN =
  /\d[\d/-]*[岁歲级級段班号]?|\p{sc=Han}(?:·?\p{sc=Han})*(?:\([大小]\))?|[^\P{L}\p{sc=Han}](?:(?:[ '’-]|\. ?)?[^\P{L}\p{sc=Han}]|\p{M})*/gu;
const SEPARATORS = ['\t', ',', ';', '|'];

const isChinese = (text: string) => /^\p{sc=Han}/u.test(text);
const lengthOf = (text: string) => Array.from(text).length;
const headingOf = (cell: string) => cell.replace(/\(.*\)|[\s*:_]/g, '');

/** Without full-width forms, characters that don't show, and the variants of the dot in 买买提·艾力. */
function plain(text: string): string {
  return text
    .replace(/[\u2460-\u2473]/g, '$&.')
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/(\p{sc=Han})[•・‧](?=\p{sc=Han})/gu, '$1·');
}

function candidateIn(cell: string): Candidate[] {
  const name = cell
    .trim()
    .replace(SERIAL, '')
    .replace(/(\p{sc=Han})\s+(?=\p{sc=Han})/gu, '$1')
    .replace(/\s+/g, ' ');
  if (!/\p{L}/u.test(name) || NAME_HEADING.test(headingOf(name))) return [];
  return [{ name, doubtful: REMARK.test(name) || name.includes(':') }];
}

/** Null unless a row has a heading for names. Lists printed in two blocks have two. */
function namesUnderHeading(rows: string[][]): Candidate[] | null {
  for (const [index, row] of rows.entries()) {
    const columns = (heading: RegExp) => row.flatMap((cell, column) => (heading.test(headingOf(cell)) ? [column] : []));
    const [whole, parts] = [columns(NAME_HEADING), [...columns(FIRST_NAME_HEADING), ...columns(LAST_NAME_HEADING)]];
    const blocks = parts.length === 2 ? [parts] : whole.map((column) => [column]);
    if (row.length < 2 || blocks.length === 0) continue;
    const below = rows.slice(index + 1);
    return blocks.flatMap((block) => below.flatMap((cells) => candidateIn(block.map((at) => cells[at]).join(' '))));
  }
  return null;
}

/** Lists align a name of two characters with a blank in it: 张 伟. */
function closeUp(line: string): string {
  return line.replace(/(^|[^\p{sc=Han}])((?![男女例])\p{sc=Han}) +(\p{sc=Han}{1,2})(?!\p{sc=Han})/gu, '$1$2$3');
}

function namesInLine(line: string, inTable: boolean): Candidate[] {
  const [, label = '', rest = ''] = /^([^:\d]*:)?(.*)$/.exec(line) ?? [];
  const text = closeUp(rest.replace(/\((?![大小]\))[^)]*\)|\S+@\S+|https?:\S+/g, ','));
  const tokens =
    text.replace(/(\p{sc=Han}{2}) ?的?(妈妈|媽媽|爸爸|家长|家長)(?!\p{sc=Han})/gu, '$1').match(TOKEN) ?? [];
  const isNumbered = SERIAL.test(line);
  const isExample = /^\s*(示?例|例如)[\s:]/.test(line);
  const found = tokens
    .filter((token) => !/^\d/.test(token) && !DETAIL.test(token))
    .filter((token) => !NAME_HEADING.test(headingOf(token)) && !OTHER_HEADING.test(token))
    .map((name) => {
      const length = isChinese(name) ? lengthOf(name.replace(/\(.\)/, '')) : name.split(' ').length;
      const isLong = length > 4 && !name.includes('·') && !isNumbered;
      return { name, doubtful: isLong || lengthOf(name) < 2 || isExample || REMARK.test(name) };
    });
  // In a record of one pupil, further words are a parent's name or a remark.
  const isRecord =
    inTable || (found.length <= 3 && !text.includes('、') && DETAIL.test(tokens[tokens.length - 1] ?? ''));
  const first = found.findIndex(({ doubtful }) => !doubtful);
  const isTitle = label === '' && tokens.some((token) => REMARK.test(token)) && !isNumbered && found.length < 4;
  return found.map(({ name, doubtful }, index) => ({
    name,
    doubtful: doubtful || isTitle || (isRecord && index > first),
  }));
}

function namesInLines(lines: string[]): Candidate[] {
  const headings = lines.findIndex((line) => line.split(/\s+/).some((word) => OTHER_HEADING.test(word)));
  return lines.flatMap((line, index) =>
    index === headings ? [] : namesInLine(line, headings >= 0 && index > headings),
  );
}

/** As CSV is read, with any separator. */
function rowsOf(text: string, separator: string): string[][] {
  const rows: string[][] = [[]];
  const cells = new RegExp(`(?:"((?:[^"]|"")*)"|([^${separator}\\n]*))([${separator}\\n]|$)`, 'g');
  for (const [, quoted, bare = '', end] of text.matchAll(cells)) {
    rows[rows.length - 1]?.push(quoted?.replace(/""/g, '"') ?? bare);
    if (end === '') break;
    if (end === '\n') rows.push([]);
  }
  return rows;
}

export function namesInRows(rows: string[][]): Candidate[] {
  const cleaned = rows.map((row) => row.map(plain));
  return namesUnderHeading(cleaned) ?? namesInLines(cleaned.map((row) => row.join('\t')));
}

export function namesInText(typed: string): Candidate[] {
  const text = plain(typed)
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(/^sep=.\n/, '');
  for (const separator of SEPARATORS) {
    const names = namesUnderHeading(rowsOf(text, separator));
    if (names) return names;
  }
  return namesInLines(text.split('\n'));
}
