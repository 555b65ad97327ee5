// What a board's address says.
import { GAME_NAMES, GAMES } from '../../boards/games';
import type { GameName, Rule } from '../../protocol/types';

export interface Terms {
  game: GameName;
  rule: Rule;
}

export function gameIn(query: URLSearchParams): Terms {
  const game = GAME_NAMES.find((name) => name === query.get('game')) ?? 'xiangqi';
  const { rules } = GAMES[game];
  return { game, rule: rules.find((name) => name === query.get('rule')) ?? rules[0] };
}

export function movesIn(query: URLSearchParams): string[] {
  return query.get('moves')?.match(/(?:[a-o]\d{1,2}){1,2}/g) ?? [];
}
