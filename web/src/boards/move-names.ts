// Moves in the user's notation. The server names them in Chinese, from which WXF follows sign by sign.
import type { GameName } from '../protocol/types';
import { preferences, type Preferences } from '../services/preferences';
import { GAMES } from './games';
import { endsOf, positionsAfter } from './points';

const SIGNS: Record<string, string> = {
  ...Object.fromEntries(Array.from('一二三四五六七八九', (numeral, index) => [numeral, String(index + 1)])),
  ...{ 进: '+', 退: '-', 平: '.', 前: '+', 后: '-' },
};
const LETTERS: Record<string, string> = { N: 'H', B: 'E' };

export function moveNames(
  game: GameName,
  startFen: string,
  moves: readonly string[],
  chinese: readonly string[],
  notation: Preferences['notation'],
): string[] {
  if (notation === 'chinese' || game !== 'xiangqi') return [...chinese];
  const positions = positionsAfter(GAMES[game].board, startFen, moves);
  return chinese.map((name, ply) => {
    const pieces = [...(positions[ply]?.pieces ?? [])];
    const letter = positions[ply]?.pieces.get(endsOf(moves[ply] ?? '').from ?? '')?.letter ?? '';
    const files = pieces.filter(([, piece]) => piece.letter === letter).map(([point]) => point.charAt(0));
    const inTandem = files.filter((file) => files.indexOf(file) !== files.lastIndexOf(file)).length;
    const [first = '', second = '', ...way] = Array.from(name);
    const sign = (character: string) => SIGNS[character] ?? character;
    const rank = Math.max('前中后'.indexOf(first), '一二三四五'.indexOf(first), '12345'.indexOf(first));
    const place = rank < 0 ? sign(second) : inTandem > 2 ? 'abcde'.charAt(rank) : sign(first);
    return (LETTERS[letter.toUpperCase()] ?? letter.toUpperCase()) + place + way.map(sign).join('');
  });
}

export function moveName({ notation = '', wxf = '' }: { notation?: string; wxf?: string }): string {
  return preferences.value.notation === 'wxf' ? wxf : notation;
}

/** Moves from a position, in the notation that the user reads. */
export function namesOf(game: GameName, fen: string, moves: string[], chinese: string[]): string[] {
  return moveNames(game, fen, moves, chinese, preferences.value.notation);
}
