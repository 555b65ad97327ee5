// Moves in the user's notation. The server names them in Chinese, from which WXF follows sign by sign.
import type { GameName } from '../protocol/types';
import { preferences, type Preferences } from '../services/preferences';
import { GAMES } from './games';
import { wordedMove } from './opening';
import { endsOf, positionsAfter } from './points';

const SIGNS: Record<string, string> = {
  ...Object.fromEntries(Array.from('一二三四五六七八九', (numeral, index) => [numeral, String(index + 1)])),
  ...{ 进: '+', 退: '-', 平: '.', 前: '+', 后: '-' },
};
/** By the name and not the board, where the piece may be covered. */
const LETTERS = Object.entries({ K: /[帅将]/, A: /[仕士]/, E: /[相象]/, H: /马/, R: /车/, C: /炮/, P: /[兵卒]/ });

export function moveNames(
  game: GameName,
  startFen: string,
  moves: readonly string[],
  chinese: readonly string[],
  notation: Preferences['notation'],
): string[] {
  if (notation === 'chinese' || game === 'gomoku') return chinese.map(wordedMove);
  const positions = positionsAfter(GAMES[game].board, startFen, moves);
  return chinese.map((name, ply) => {
    const pieces = [...(positions[ply]?.pieces ?? [])];
    const letter = positions[ply]?.pieces.get(endsOf(moves[ply] ?? '').from ?? '')?.letter ?? '';
    const files = pieces.filter(([, piece]) => piece.letter === letter).map(([point]) => point.charAt(0));
    const inTandem = files.filter((file) => files.indexOf(file) !== files.lastIndexOf(file)).length;
    const [first = '', second = '', ...way] = Array.from(name);
    const sign = (character: string) => SIGNS[character] ?? character;
    const rank = Math.max('前中后'.indexOf(first), '一二三四五六七八九十'.indexOf(first), '12345'.indexOf(first));
    const lettered = inTandem > 2 || !'前后'.includes(first);
    const place = rank < 0 ? sign(second) : lettered ? 'abcdefghij'.charAt(rank) : sign(first);
    return (LETTERS.find(([, characters]) => characters.test(name))?.[0] ?? '') + place + way.map(sign).join('');
  });
}

export function moveName({ notation = '', wxf = '' }: { notation?: string; wxf?: string }): string {
  return preferences.value.notation === 'wxf' ? wxf : notation;
}

/** Moves from a position, in the notation that the user reads. */
export function namesOf(game: GameName, fen: string, moves: string[], chinese: string[]): string[] {
  return moveNames(game, fen, moves, chinese, preferences.value.notation);
}
