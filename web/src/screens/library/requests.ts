import type { GameName, Pair, Result, SeatIndex } from '../../protocol/types';

export interface Tag {
  name: string;
  value: string;
}

export interface RecordSummary {
  id: string;
  game: GameName;
  players: Pair<string>;
  title: string;
  event: string;
  date: string;
  result: Result;
  plies: number;
  owner_id: string | null;
  private: boolean;
  /** The player whom others see unnamed. */
  hidden_seat?: SeatIndex;
  /** In a search by position, when it first stood. */
  ply?: number;
}

/** The root has no parent and no move. */
export interface RecordNode {
  id: number;
  parent: number | null;
  move?: string;
  notation?: string;
  wxf?: string;
  fen: string;
  check?: boolean;
  comment?: string;
  marks?: Tag[];
}

export interface Score {
  games: number;
  wins: Pair<number>;
  draws: number;
}

export interface Problem {
  /** The file within a zip archive. */
  entry?: string;
  /** Its place in the file, or 0 for the whole file. */
  game: number;
  message: string;
  detail: string;
  line?: number;
  ply?: number;
}

export interface ImportReport {
  imported: number;
  duplicates: number;
  failed: number;
  record_ids: string[];
  failures: Problem[];
  warned: number;
  warnings: Problem[];
}

export interface Filter {
  game?: GameName;
  player?: string;
  event?: string;
  mine?: boolean;
  fen?: string;
}

interface OfRecord {
  record_id: string;
}

declare module '../../protocol/types' {
  interface Requests {
    'library.upload': [{ size: number }, { upload_id: string; chunk_bytes: number }];
    'library.chunk': [{ upload_id: string; offset: number; data: string }, { received: number }];
    'library.import': [{ upload_id: string; filename?: string; private: boolean }, ImportReport];
    'library.save': [{ battle_id: string; private: boolean }, OfRecord & { duplicate: boolean }];
    'library.set_private': [OfRecord & { private: boolean }, object];
    'library.rename': [OfRecord & { title: string }, object];
    'library.delete': [OfRecord, object];
    'library.get': [
      OfRecord & { cursor?: string },
      { record: RecordSummary & { tags: Tag[] }; nodes: RecordNode[]; cursor: string | null },
    ];
    'library.export': [
      OfRecord & { format: RecordFormat; cursor?: string },
      { filename: string; media_type: string; text: string; cursor: string | null },
    ];
    'library.search': [Filter & PageRequest, { records: RecordSummary[]; total: number; cursor: string | null }];
    'library.moves': [Filter, Score & { moves: (Score & { move: string; notation: string; wxf: string })[] }];
  }
}
