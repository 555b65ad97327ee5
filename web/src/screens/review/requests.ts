import type { Analysis, Pair, SeatIndex } from '../../protocol/types';

export type ReviewSubject = { battle_id: string } | { code: string } | { record_id: string };
export type Fault = 'inaccuracy' | 'mistake' | 'blunder';
export type Grade = 'best' | 'good' | Fault;

export interface Verdict {
  ply: number;
  seat: SeatIndex;
  move: string;
  grade: Grade;
  loss: number;
}

export interface Tally {
  inaccuracies: number;
  mistakes: number;
  blunders: number;
  accuracy: number | null;
}

export interface Review {
  status: 'none' | 'running' | 'done';
  done: number;
  total: number;
  /** Each is the position before the move with that ply. */
  positions: Analysis[];
  moves: Verdict[];
  seats: Pair<Tally>;
}

declare module '../../protocol/types' {
  interface Requests {
    'review.start': [ReviewSubject, { review: Review }];
    'position.analyse': [
      { game: GameName; rule?: Rule; fen?: string; moves?: string[]; effort?: number },
      { analysis: Analysis },
    ];
  }
}
