import type { ChatMessage, Room, User } from '../../protocol/types';

export interface Sanctioned extends User {
  muted_until: number | null;
  banned_until: number | null;
}

export interface FoundUser extends User {
  account: string | null;
}

export type UnstartedTable = Omit<Room, 'battle'>;

export interface Report {
  id: string;
  reporter: User;
  user: User;
  reason: string;
  chat: ChatMessage[];
  created_at: number;
  note: string | null;
}

export interface AuditEntry {
  admin: User | null;
  action: string;
  target: string;
  target_user: User | null;
  users: User[];
  note: string;
  at: number;
}

interface Sanction {
  user_id: string;
  /** 0 lifts it. */
  duration_ms: number;
  reason?: string;
}

interface Paged {
  cursor: string | null;
}

declare module '../../protocol/types' {
  interface Requests {
    'admin.mute': [Sanction, object];
    'admin.ban': [Sanction & { address?: boolean }, object];
    'admin.sanctions': [PageRequest, Paged & { users: Sanctioned[] }];
    'admin.find_users': [{ name: string }, { users: FoundUser[] }];
    'admin.guests': [GuestRights, object];
    'admin.abort': [{ room_id: string; reason: string }, object];
    'admin.tables': [PageRequest, Paged & { rooms: UnstartedTable[] }];
    'admin.close_table': [{ room_id: string; reason: string }, object];
    'admin.announce': [{ text: string }, object];
    'admin.reports': [PageRequest & { resolved: boolean }, Paged & { reports: Report[] }];
    'admin.resolve': [{ report_id: string; note: string }, object];
    'admin.open_table': [Omit<RoomSettings, 'seat'> & { accounts: string[] }, { room: Room }];
    'admin.export': [
      PageRequest & { game: GameName; from: number; to: number; format: string },
      Paged & { text: string },
    ];
    'admin.password': [{ account: string; password: string }, object];
    'admin.audit': [PageRequest, Paged & { entries: AuditEntry[] }];
  }
}
