// The Kai typeface, cut down to the characters that the client sets in it.
import { readFile } from 'node:fs/promises';
import subsetFont from 'subset-font';

const PACKAGE = new URL('../node_modules/@fontsource/lxgw-wenkai/', import.meta.url);
const CHARACTERS = [
  '帥仕相馬車炮兵將士象砲卒楚河漢界一二三四五六七八九123456789', // boards
  '松竹梅兰山海云月风雪星泉机', // avatars
  '弈棋馆子揭胜负和', // the seals, and the names of the site and the games
].join('');

export async function kaiSubset() {
  const whole = await readFile(new URL('files/lxgw-wenkai-latin-700-normal.woff', PACKAGE));
  return subsetFont(whole, CHARACTERS, { targetFormat: 'woff2' });
}
