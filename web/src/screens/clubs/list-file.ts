// Reads a file of names. It stays in the browser: a school's list often has phone and identity numbers too.
import { strFromU8, unzipSync } from 'fflate';
import { type Candidate, namesInRows, namesInText } from './name-list';

const MAX_FILE_BYTES = 10 << 20;
const MAX_UNPACKED_BYTES = 20 << 20;
const MAX_COLUMNS = 200;
/** A text in the wrong one of two Chinese encodings has few of these. */
const COMMON_IN_LISTS = /[姓名王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何高林罗羅郑鄭梁谢謝宋唐许許蔡曾]/g;

export class UnreadableFile extends Error {
  constructor(readonly why: 'too_large' | 'old_excel' | 'no_list' | 'no_names') {
    super(why);
  }
}

export interface Sheet {
  title: string;
  candidates: Candidate[];
}

const beginsWith = (bytes: Uint8Array, ...start: number[]) => start.every((byte, index) => bytes[index] === byte);

function decode(bytes: Uint8Array): string {
  const as = (encoding: string) => new TextDecoder(encoding).decode(bytes);
  if (beginsWith(bytes, 0xff, 0xfe)) return as('utf-16le');
  if (beginsWith(bytes, 0xfe, 0xff)) return as('utf-16be');
  const utf8 = as('utf-8');
  if (!utf8.includes('\ufffd')) return utf8;
  const score = (text: string) => text.match(COMMON_IN_LISTS)?.length ?? 0;
  const [simplified, traditional] = [as('gb18030'), as('big5')];
  if (score(traditional) > score(simplified)) return traditional;
  return /\p{sc=Han}{2}/u.test(simplified) ? simplified : as('windows-1252');
}

const elements = (parent: Document | Element, name: string) => Array.from(parent.getElementsByTagNameNS('*', name));

/** Without the phonetic guide that Excel may keep beside it. */
function textOf(element: Element): string {
  const runs = elements(element, 't').filter((run) => run.parentElement?.localName !== 'rPh');
  return runs.map((run) => run.textContent).join('');
}

function cellsOf(row: Element, shared: string[]): string[] {
  const cells: string[] = [];
  for (const cell of elements(row, 'c')) {
    const letters = Array.from(/^[A-Z]+/.exec(cell.getAttribute('r') ?? '')?.[0] ?? '');
    const column = letters.reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0) || cells.length + 1;
    const value = elements(cell, 'v')[0]?.textContent ?? textOf(cell);
    if (column <= MAX_COLUMNS)
      cells[column - 1] = cell.getAttribute('t') === 's' ? (shared[Number(value)] ?? '') : value;
  }
  return Array.from(cells, (text: string | undefined) => text ?? '');
}

function unpack(bytes: Uint8Array): Record<string, Uint8Array | undefined> {
  let room = MAX_UNPACKED_BYTES;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    if (!/^xl\/(workbook|sharedStrings|worksheets\/[^/]+|_rels\/workbook)\.xml/.test(name)) return false;
    room -= originalSize;
    if (room < 0) throw new UnreadableFile('too_large');
    return true;
  };
  try {
    return unzipSync(bytes, { filter });
  } catch (error) {
    throw error instanceof UnreadableFile ? error : new UnreadableFile('no_list');
  }
}

function sheetsOfWorkbook(bytes: Uint8Array): Sheet[] {
  const parts = unpack(bytes);
  const find = (path: string, name: string) => {
    const part = parts[`xl/${path.replace(/^\/xl\//, '')}`];
    return part ? elements(new DOMParser().parseFromString(strFromU8(part), 'application/xml'), name) : [];
  };
  const sheets = find('workbook.xml', 'sheet').filter(
    (sheet) => (sheet.getAttribute('state') ?? 'visible') === 'visible',
  );
  if (sheets.length === 0) throw new UnreadableFile('no_list');
  const shared = find('sharedStrings.xml', 'si').map(textOf);
  const links = find('_rels/workbook.xml.rels', 'Relationship');
  return sheets.map((sheet) => {
    const path = links.find((link) => link.getAttribute('Id') === sheet.getAttribute('r:id'))?.getAttribute('Target');
    const rows = find(path ?? '', 'row').map((row) => cellsOf(row, shared));
    return { title: sheet.getAttribute('name') ?? '', candidates: namesInRows(rows) };
  });
}

function namesInTextFile(text: string): Candidate[] {
  if (text.includes('\0')) throw new UnreadableFile('no_list');
  if (!/<table[\s>]/i.test(text)) return namesInText(text);
  // Many school systems export a web page under the name .xls.
  const { body } = new DOMParser().parseFromString(text, 'text/html');
  const rows = Array.from(body.querySelectorAll('tr'), (row) => Array.from(row.cells, (cell) => cell.textContent));
  return namesInRows(rows);
}

/** The sheets that have names; a text file is one. Rejects with UnreadableFile. */
export async function readListFile(file: Blob): Promise<Sheet[]> {
  if (file.size > MAX_FILE_BYTES) throw new UnreadableFile('too_large');
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (beginsWith(bytes, 0xd0, 0xcf, 0x11, 0xe0)) throw new UnreadableFile('old_excel');
  const isZip = beginsWith(bytes, 0x50, 0x4b, 3, 4);
  const sheets = isZip ? sheetsOfWorkbook(bytes) : [{ title: '', candidates: namesInTextFile(decode(bytes)) }];
  const filled = sheets.filter(({ candidates }) => candidates.length > 0);
  if (filled.length === 0) throw new UnreadableFile('no_names');
  return filled;
}
