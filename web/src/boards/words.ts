import type { GameName } from '../protocol/types';
import { defineTexts, lookUp, texts } from '../texts/texts';
import type { Piece } from './board';

export const words = defineTexts(
  {
    boardOf: (game: string) => `${game} board`,
    keys: 'Arrow keys choose a point. Enter takes up or puts down a piece.',
    kinds: { k: 'general', a: 'advisor', b: 'elephant', n: 'horse', r: 'chariot', c: 'cannon', p: 'soldier', x: 'covered piece' },
    vacant: 'empty',
    selected: 'selected',
    reachable: 'possible move',
    moved: (from: string, to: string) => `from ${from} to ${to}`,
  },
  {
    boardOf: (game) => `${game}棋盘`,
    keys: '用方向键选点，按回车键提子或落子。',
    kinds: { k: '将', a: '士', b: '象', n: '马', r: '车', c: '炮', p: '兵', x: '暗子' },
    vacant: '空',
    selected: '已选中',
    reachable: '可走',
    moved: (from, to) => `从 ${from} 到 ${to}`,
  },
);

export function pieceName(game: GameName, { seat, letter }: Piece): string {
  return `${texts().sides[game][seat]} ${lookUp(words().kinds, letter.toLowerCase()) ?? ''}`.trim();
}
