// Generated from api/ by "npm run generate". Edit those files, not this one.

/** A nickname of 1 to 40 characters. */
export type UserName = string;

/** A password that is being set. */
export type NewPassword = string;

/** From a mail. */
export type MailCode = string;

/** A secret for auth.resume. Keep it. */
export type Token = string;

/** A reply with the user who is logged in. */
export type UserReply = Ok & {
  user: User;
};

/** A reply that logs in to an account. */
export type LoginReply = UserReply & {
  token: Token;
  /** Where the user sits. */
  room: Room | null;
};

/** Tests the connection, and shows whether events were missed. */
export type PingRequest = Record<string, never>;

export type PingReply = Ok & {
  protocol: 1;
  version: string;
  /** By id, for the rooms that this connection follows. */
  seqs: {
    [k: string]: Seq;
  };
};

/** What this site has switched on. */
export type SiteGetRequest = Record<string, never>;

export type SiteGetReply = Ok &
  SiteIdentity & {
    registration: boolean;
    mail: boolean;
    qq: boolean;
    guests: GuestRights;
  };

/** The changelog, newest first, in English and Chinese. */
export type SiteReleasesRequest = Record<string, never>;

export type SiteReleasesReply = Ok & {
  releases: {
    version: string;
    notes: string[];
    notes_zh: string[];
  }[];
};

/** Logs in as a new guest. */
export interface AuthGuestRequest {
  name?: UserName;
}

export type AuthGuestReply = Ok & {
  user: User;
  token: Token;
};

/** Logs in with a token, as after a reconnect. */
export interface AuthResumeRequest {
  token: Token;
}

export type AuthResumeReply = Ok & {
  user: User;
  /** Where the user sits. */
  room: Room | null;
  /** The battle that ended while the user had no connection, until they sit again. */
  last_battle?: ListedBattle | null;
};

/** Makes an account. A guest who is logged in keeps their id and battles. */
export interface AuthRegisterRequest {
  /** Letters, digits, _ or Chinese characters; at least 3 unless one is Chinese. */
  account: string;
  /** To the site's terms and privacy policy. Needed where it has either. */
  consent?: boolean;
  password: NewPassword;
  /** The nickname; else it is the account name. */
  name?: UserName;
  email?: string;
  /** From auth.email_code; needed with `email`. */
  code?: MailCode;
}

export type AuthRegisterReply = LoginReply;

/** Mails a code for auth.register. */
export interface AuthEmailCodeRequest {
  email: string;
}

export type AuthEmailCodeReply = Ok;

/** Logs in with a password. A guest who is logged in gives the account their ended battles. */
export interface AuthLoginRequest {
  /** Its name or bound email. */
  account: string;
  password: string;
}

export type AuthLoginReply = LoginReply;

/** Mails a code if the address is known; the reply is the same if not. */
export interface AuthForgotRequest {
  email: string;
}

export type AuthForgotReply = Ok;

/** Sets a new password, and ends all the account's tokens. */
export interface AuthResetRequest {
  email: string;
  code: MailCode;
  password: NewPassword;
}

export type AuthResetReply = Ok;

/** Begins a QQ login. */
export interface AuthQqStartRequest {
  /** Asks for QQ's page for phones. */
  mobile?: boolean;
}

export type AuthQqStartReply = Ok & {
  /** To send the browser to. */
  url: string;
  state: string;
};

/** Ends a QQ login with what the callback was given. */
export interface AuthQqFinishRequest {
  code: string;
  state: string;
}

export type AuthQqFinishReply = LoginReply;

/** Ends this token. The connection stays open. */
export interface AuthLogoutRequest {
  /** Ends all the user's tokens. */
  everywhere?: boolean;
}

export type AuthLogoutReply = Ok;

/** Mails a code for email.confirm. */
export interface EmailBindRequest {
  email: string;
  /** Without it, or a token issued for it in the last 15 minutes, the address can't reset the password for 7 days. */
  password?: string;
}

export type EmailBindReply = Ok;

/** Binds that address in place of any other. */
export interface EmailConfirmRequest {
  code: MailCode;
}

export type EmailConfirmReply = Ok;

/** What only the user may see of themselves. */
export type AccountGetRequest = Record<string, never>;

export type AccountGetReply = Ok & {
  user: User;
  account: string | null;
  email: string | null;
  /** Until then `email` can't reset the password; else 0. */
  email_waits_until: Time;
  has_password: boolean;
  admin: boolean;
  /** 0 or past if not muted. */
  muted_until: Time;
  blocked: User[];
};

/** Changes the password, and ends the account's other tokens. */
export interface AccountPasswordRequest {
  /** Needed if there is one. */
  old_password?: string;
  password: NewPassword;
}

export type AccountPasswordReply = Ok;

/** Deletes the user, who must hold no seat and not be the last admin. */
export interface AccountDeleteRequest {
  /** Needed if there is one. */
  password?: string;
}

export type AccountDeleteReply = Ok;

/** Changes the nickname. */
export interface UserRenameRequest {
  name: UserName;
}

export type UserRenameReply = UserReply;

/** Changes the picture. */
export interface UserAvatarRequest {
  avatar: string;
}

export type UserAvatarReply = UserReply;

/** Keeps a user's pairings, invites and chat away, or no longer. */
export interface UserBlockRequest {
  user_id: string;
  blocked: boolean;
}

export type UserBlockReply = Ok;

/** Up to 500 characters, for the audit log. */
export type Remark = string;

/** 0 lifts a mute or ban. */
export type DurationMs = number;

/** A user who is muted or banned. The time of what does not hold is 0 or past. */
export type SanctionedUser = User & {
  muted_until: Time;
  banned_until: Time;
};

/** A registered user, with the name that they log in with: null if they have only QQ. */
export type FoundUser = User & {
  account: string | null;
};

/** What `reporter` holds against `user`. */
export interface Report {
  id: string;
  reporter: User;
  user: User;
  reason: string;
  chat: ChatMessage[];
  created_at: Time;
  /** From admin.resolve. */
  note: string;
}

/** Something that an admin did. */
export interface AuditEntry {
  /** Null for the command line. */
  admin: User | null;
  action: string;
  target: string;
  /** If the target is a user. */
  target_user: User | null;
  /** Whom it concerns if the target is no user, such as the players of a battle. */
  users?: User[];
  note: string;
  at: Time;
}

/** Mutes a user on the whole site. */
export interface AdminMuteRequest {
  user_id: string;
  duration_ms: DurationMs;
  reason?: Remark;
}

export type AdminMuteReply = Ok;

/** Bans a user, who is told `reason`. */
export interface AdminBanRequest {
  user_id: string;
  duration_ms: DurationMs;
  reason?: Remark;
  /** Their addresses also take no guests or new accounts. */
  address?: boolean;
}

export type AdminBanReply = Ok;

/** Who is muted or banned. */
export type AdminSanctionsRequest = PageRequest;

export type AdminSanctionsReply = Ok & {
  users: SanctionedUser[];
  cursor: Cursor;
};

/** Finds up to 20 registered users whose account name or nickname starts with `name`, in any case or width. */
export interface AdminFindUsersRequest {
  name: string;
}

export type AdminFindUsersReply = Ok & {
  users: FoundUser[];
};

/** Says what guests may do on the whole site. */
export type AdminGuestsRequest = GuestRights;

export type AdminGuestsReply = Ok;

/** Ends a battle as `aborted`, with the detail `admin`. */
export interface AdminAbortRequest {
  room_id: string;
  reason?: Remark;
}

export type AdminAbortReply = Ok;

/** Tells everyone who is logged in. */
export interface AdminAnnounceRequest {
  text: ChatText;
}

export type AdminAnnounceReply = Ok;

/** Reports, newest first, 5 a page at most. */
export type AdminReportsRequest = PageRequest & {
  resolved?: boolean;
};

export type AdminReportsReply = Ok & {
  reports: Report[];
  cursor: Cursor;
};

/** Closes a report. */
export interface AdminResolveRequest {
  report_id: string;
  note?: Remark;
}

export type AdminResolveReply = Ok;

/** Seats two accounts in a new room. */
export type AdminOpenTableRequest = TableRequest & {
  /** Account names, by seat. */
  accounts: [string, string];
};

export type AdminOpenTableReply = RoomReply;

/** The tables whose battle has not started: public ones, and those that an admin opened. */
export type AdminTablesRequest = PageRequest;

export type AdminTablesReply = RoomsReply;

/** Closes a room in which no battle is running. */
export interface AdminCloseTableRequest {
  room_id: string;
  reason?: Remark;
}

export type AdminCloseTableReply = Ok;

/** The battles that ended from `from` until before `to`. Join the pages' texts. */
export type AdminExportRequest = PageRequest & {
  game: GameName;
  from: Time;
  to: Time;
  /** csv gives results, the others moves. */
  format: 'csv' | 'pgn' | 'pgn-wxf' | 'pgn-iccs' | 'pgn-gbk' | 'dhtmlxq' | 'sgf';
};

export type AdminExportReply = Ok & {
  text: string;
  cursor: Cursor;
};

/** Sets an account's password, and ends its tokens. */
export interface AdminPasswordRequest {
  account: string;
  password: NewPassword;
}

export type AdminPasswordReply = Ok;

/** The audit log, newest first. */
export type AdminAuditRequest = PageRequest;

export type AdminAuditReply = Ok & {
  entries: AuditEntry[];
  cursor: Cursor;
};

/** To the two players of admin.open_table, or of a tournament's board. */
export interface TableOpenedEvent {
  type: 'table.opened';
  room_id: string;
  room: Room;
}

/** To everyone who is logged in. */
export interface SiteAnnouncementEvent {
  type: 'site.announcement';
  text: string;
}

/** 1 to 500 characters. */
export type ChatText = string;

/** Something said in a room. */
export interface ChatMessage {
  user: User;
  /** After the word filter. */
  text: string;
  /** Its id, if it is a quick phrase. */
  phrase: string | null;
  channel: 'players' | 'watchers';
  at: Time;
}

/** A user who watches. */
export type Watcher = User & {
  muted: boolean;
};

/** Says a text, or a quick phrase. */
export type ChatSendRequest = {
  room_id: string;
} & (
  | {
      text: ChatText;
    }
  | {
      /** An id from chat.phrases. */
      phrase: string;
    }
);

export type ChatSendReply = Ok;

/** Those of the last 50 lines that the user may hear, oldest first. */
export interface ChatHistoryRequest {
  room_id: string;
}

export type ChatHistoryReply = Ok & {
  messages: ChatMessage[];
};

/** The quick phrases, in Chinese and English. */
export type ChatPhrasesRequest = Record<string, never>;

export type ChatPhrasesReply = Ok & {
  phrases: {
    id: string;
    zh: string;
    en: string;
  }[];
};

/** Who watches a room. */
export type WatchUsersRequest = PageRequest & {
  room_id: string;
};

export type WatchUsersReply = Ok & {
  users: Watcher[];
  cursor: Cursor;
};

/** A player or admin mutes or unmutes. */
export interface WatchMuteRequest {
  room_id: string;
  /** By default all watchers but admins. */
  user_id?: string;
  muted: boolean;
}

export type WatchMuteReply = Ok;

/** A player or admin removes a watcher for a while. */
export interface WatchKickRequest {
  room_id: string;
  user_id: string;
}

export type WatchKickReply = Ok;

/** A player or admin says what guests may do in the room. */
export type WatchGuestsRequest = GuestRights & {
  room_id: string;
};

export type WatchGuestsReply = Ok;

/** Reports a user to the admins. */
export interface ReportSendRequest {
  user_id: string;
  reason: ChatText;
  /** Its recent chat is kept with the report. */
  room_id?: string;
}

export type ReportSendReply = Ok & {
  report_id: string;
};

/** To the room. Players in a rated battle don't get the watchers' channel. */
export type ChatMessageEvent = ChatMessage & {
  type: 'chat.message';
  room_id: string;
};

/** To the user muted or unmuted. */
export interface WatchMutedEvent {
  type: 'watch.muted';
  room_id: string;
  muted: boolean;
}

/** A pupil is an account that the club made. Each role may do all that those before it may. */
export type ClubRole = 'pupil' | 'member' | 'manager' | 'owner';

/** What anyone may know of a club. */
export interface ClubSummary {
  id: string;
  name: string;
  members: number;
}

/** A club as the asker finds it. */
export type Club = ClubSummary & {
  /** Whether club.find finds it. */
  listed: boolean;
  /** The asker's. */
  role: ClubRole | null;
  /** Whether the asker waits for approval. */
  applied: boolean;
  /** For members and admins. */
  notice?: string;
  /** For managers. It admits without approval. */
  key?: string;
  /** For managers. */
  applications?: number;
};

/** One of the asker's clubs. */
export interface ClubMembership {
  id: string;
  name: string;
  role: ClubRole;
}

/** A user in a club. */
export interface ClubMember {
  user: User;
  role: ClubRole;
  /** What the manager's list called a pupil. */
  pupil_name: string | null;
}

/** A member's play in one game over a period. */
export type ClubProgress = ClubMember & {
  /** A pupil's. */
  account: string | null;
  kept: boolean;
  /** Null before the first rated battle. */
  rating: number | null;
  provisional: boolean;
  rating_change: number;
  wins: number;
  draws: number;
  losses: number;
  /** They are not among the wins, draws and losses. */
  bot_battles: number;
  /** The highest beaten; 0 for none. */
  best_bot_level: number;
  /** 0 if not in this period. */
  last_played_at: number;
};

/** What a pupil logs in with. The password is never shown again. */
export interface LoginCard {
  user: User;
  name: string;
  account: string;
  password: string;
}

/** A reply that holds a club. */
export type ClubReply = Ok & {
  club: Club;
};

/** Founds a club, with the asker as its owner. */
export interface ClubCreateRequest {
  name: UserName;
  listed?: boolean;
}

export type ClubCreateReply = ClubReply;

/** A club. */
export interface ClubGetRequest {
  club_id: string;
}

export type ClubGetReply = ClubReply;

/** The asker's clubs. */
export type ClubListRequest = Record<string, never>;

export type ClubListReply = Ok & {
  clubs: ClubMembership[];
  applied: ClubSummary[];
  /** The club to which the asker is kept. */
  kept_to: string | null;
};

/** The first 20 listed clubs whose names begin so. */
export interface ClubFindRequest {
  name: string;
}

export type ClubFindReply = Ok & {
  clubs: ClubSummary[];
};

/** For managers and admins. What is absent stays. */
export interface ClubEditRequest {
  club_id: string;
  name?: UserName;
  notice?: string;
  listed?: boolean;
  /** Makes the present key useless. */
  new_key?: boolean;
}

export type ClubEditReply = ClubReply;

/** For the owner of a club without pupils. */
export interface ClubCloseRequest {
  club_id: string;
}

export type ClubCloseReply = Ok;

/** Joins with the key, and applies without it. */
export interface ClubJoinRequest {
  club_id: string;
  key?: string;
}

export type ClubJoinReply = ClubReply;

/** Leaves, or withdraws an application. */
export interface ClubLeaveRequest {
  club_id: string;
}

export type ClubLeaveReply = Ok;

/** For managers: who waits for approval, longest first. */
export interface ClubApplicantsRequest {
  club_id: string;
}

export type ClubApplicantsReply = Ok & {
  users: User[];
};

/** For managers: answers an application. */
export interface ClubAnswerRequest {
  club_id: string;
  user_id: string;
  accept: boolean;
}

export type ClubAnswerReply = Ok;

/** For the owner, who becomes a manager on appointing another owner. */
export interface ClubAppointRequest {
  club_id: string;
  user_id: string;
  role: 'member' | 'manager' | 'owner';
}

export type ClubAppointReply = Ok;

/** For managers: removes someone of a lower role. */
export interface ClubRemoveRequest {
  club_id: string;
  user_id: string;
}

export type ClubRemoveReply = Ok;

/** For members: the owner and managers first, then in order of joining. */
export type ClubMembersRequest = PageRequest & {
  club_id: string;
};

export type ClubMembersReply = Ok & {
  members: ClubMember[];
  cursor: Cursor;
};

/** For members: all of them, best first. `rank` is the place in the club. */
export type ClubRankingRequest = PageRequest & {
  club_id: string;
  game: GameName;
};

export type ClubRankingReply = Ok & {
  entries: Leader[];
  cursor: Cursor;
};

/** For members: the public battles that members are playing. */
export type ClubBattlesRequest = PageRequest & {
  club_id: string;
};

export type ClubBattlesReply = RoomsReply;

/** For managers: how the pupils and plain members have played. At most 50 a page. */
export type ClubProgressRequest = PageRequest & {
  club_id: string;
  game: GameName;
  days?: number;
};

export type ClubProgressReply = Ok & {
  rows: ClubProgress[];
  cursor: Cursor;
};

/** For managers: makes an account for each name that will do. */
export interface ClubAddPupilsRequest {
  club_id: string;
  names: string[];
  kept?: boolean;
}

export type ClubAddPupilsReply = Ok & {
  cards: LoginCard[];
  refused: {
    name: string;
    detail: 'bad_name' | 'name_not_allowed';
  }[];
};

/** For managers: gives pupils new passwords, and ends their logins. */
export interface ClubNewCardsRequest {
  club_id: string;
  user_ids: string[];
}

export type ClubNewCardsReply = Ok & {
  cards: LoginCard[];
};

/** For managers: whether pupils meet only the club's members. */
export interface ClubKeepPupilsRequest {
  club_id: string;
  user_ids: string[];
  kept: boolean;
}

export type ClubKeepPupilsReply = Ok;

/** For managers: pupils leave the club, and their accounts become ordinary ones. */
export interface ClubReleasePupilsRequest {
  club_id: string;
  user_ids: string[];
}

export type ClubReleasePupilsReply = Ok;

/** For managers: deletes pupils' accounts. */
export interface ClubDeletePupilsRequest {
  club_id: string;
  user_ids: string[];
}

export type ClubDeletePupilsReply = Ok;

/** To a user whose place in a club may have changed. */
export interface ClubChangedEvent {
  type: 'club.changed';
  club_id: string;
}

/** Chosen by the client, and sent back in the reply. A string has up to 64 bytes. */
export type RequestId = number | string;

/** What every request has besides its type. */
export interface RequestHead {
  id: RequestId;
}

/** What every successful reply has, and the whole of many. */
export interface Ok {
  id: RequestId;
  ok: true;
}

/** The reply to a request that failed. It changed nothing, but after `unavailable` the outcome is unknown. */
export interface RefusalReply {
  /** Null if the frame was no request. */
  id: RequestId | null;
  ok: false;
  error: ErrorFields;
}

/** Why a request was refused. */
export interface ErrorFields {
  /** The first of these that applies. */
  code:
    | 'bad_request'
    | 'unauthenticated'
    | 'rate_limited'
    | 'not_found'
    | 'forbidden'
    | 'muted'
    | 'expired'
    | 'conflict'
    | 'room_full'
    | 'wrong_state'
    | 'stale_ply'
    | 'not_your_turn'
    | 'illegal_move'
    | 'unavailable';
  /** A stable word to translate. The examples are all that this version sends. */
  detail?: string;
  /** In English. */
  message: string;
  /** The points of the board that it is about. */
  points?: Point[];
  /** With `banned`: when the ban ends. */
  until?: Time;
  /** With `banned`: the admin's words, if any. */
  reason?: string | null;
}

/** The fields of a paged request. */
export interface PageRequest {
  limit?: number;
  /** From the reply before. */
  cursor?: string;
}

/** Asks for the next page; null on the last. */
export type Cursor = string | null;

/** Milliseconds since 1970 UTC. */
export type Time = number;

/** The strength of a bot. */
export type Level = number;

/** A person or a bot. */
export interface User {
  id: string;
  name: string;
  /** `builtin:N`, or the URL of a picture. */
  avatar: string;
  guest: boolean;
  /** Only a bot has this and `level`. */
  bot?: true;
  level?: Level;
  /** Only an account that a program plays has this. */
  declared_bot?: true;
  /** Only a deleted user has this. Word it yourself: `name` is 已注销, except in reports and the audit log. */
  deleted?: true;
}

/** Whether guests may chat and watch. */
export interface GuestRights {
  chat: boolean;
  watch: boolean;
}

/** A kind of game. */
export type GameName = 'xiangqi' | 'gomoku' | 'jieqi';

/** Two for xiangqi and jieqi, then three for gomoku. The first of each is its default. */
export type Rule = 'wxf-refuse' | 'wxf' | 'freestyle' | 'standard' | 'renju';

/** An opening rule of gomoku. swap2 is played under `standard` and the others under `renju`, from the empty board. */
export type Opening = 'swap2' | 'soosyrv8' | 'taraguchi10';

/** Only where an opening rule has given seat 0 White. Turns, clocks and results stay by seat. */
export type Swapped = true;

/** What an opening rule asks of the seat in turn. `legal` has the answers, and any `swap` or other way out. */
export interface Prompt {
  task: 'place' | 'declare' | 'offer' | 'keep' | 'choose';
  /** The number of the next stone. */
  stone: number;
  /** How many fifth stones are to be offered. */
  count?: number;
  /** Beside `count`: those so far. */
  offered?: Point[];
}

/** 0 is Red in xiangqi and jieqi, and Black in gomoku, unless `swapped`. */
export type SeatIndex = 0 | 1;

/** A position: FEN in xiangqi, and its like in jieqi and gomoku (docs/players/rules.md). */
export type Fen = string;

/** a0 to i9 in xiangqi, a1 to o15 in gomoku. */
export type Point = string;

/** ICCS in xiangqi (h2e2), a point in gomoku (h8). Under an opening rule also swap, stay, extend, pass, declare:3 or offer:h9. */
export type Move = string;

/** A move. In jieqi the letter of a covered mover must follow, and that of a covered piece that it took may: a3a4R, h2h9Pn. */
export type RecordedMove = string;

/** The FEN letter that a covered piece of jieqi turned out to be. */
export type Letter = string;

/** The number of moves that stand before this one. */
export type Ply = number;

/** A move in Chinese notation (炮二平五); in gomoku its point. */
export type Notation = string;

/** A move in WXF notation (C2.5); in gomoku its point. */
export type Wxf = string;

/** 1-0 if seat 0 won; * while running, if aborted, and if both lose in a tournament. */
export type Result = '1-0' | '0-1' | '1/2-1/2' | '*';

/** Only beside the reason `aborted`, when an admin stopped the battle. */
export type OutcomeDetail = 'admin';

/** How a game ended. */
export type Reason =
  | 'none'
  | 'checkmate'
  | 'stalemate'
  | 'perpetual_check'
  | 'perpetual_chase'
  | 'repetition'
  | 'no_capture_limit'
  | 'forfeit'
  | 'adjudication'
  | 'insufficient_material'
  | 'five_in_a_row'
  | 'board_full'
  | 'resignation'
  | 'agreement'
  | 'timeout'
  | 'abandoned'
  | 'aborted'
  | 'both_passed';

/** From 1 s to 24 h. */
export type ClockMs = number;

/** A time control; what is absent is off. The default is 15 minutes with 90 s a move. */
export interface Clock {
  total_ms: ClockMs;
  increment_ms?: ClockMs;
  /** Caps each move while the total lasts. */
  move_ms?: ClockMs;
  /** For each move once the total has run out. */
  byoyomi_ms?: ClockMs;
}

/** What a room plays, and how. */
export interface Terms {
  game: GameName;
  rule: Rule;
  opening?: Opening;
  clock: Clock;
  rated: boolean;
  private: boolean;
}

/** The fields that name a game and where it starts. */
export interface Start {
  game: GameName;
  rule?: Rule;
  opening?: Opening;
  /** By default the standard start. */
  fen?: Fen;
}

/** The fields that set up a room. */
export type TableRequest = Start & {
  clock?: Clock;
  /** Needs an account and the standard start. */
  rated?: boolean;
  private?: boolean;
  /** A rematch does not swap the seats. */
  keep_sides?: boolean;
  /** Whether moves may be taken back. */
  undo?: boolean;
};

/** A position and what may be played in it. */
export interface PositionState {
  fen: Fen;
  turn: SeatIndex;
  check: boolean;
  /** Of the seat in turn; none once the game is over. */
  legal: Move[];
  /** Renju fouls. */
  forbidden?: Move[];
  /** The winning stones. */
  line?: Point[];
  swapped?: Swapped;
  prompt?: Prompt;
  warnings?: Warning[];
}

/** A legal move that carries on a perpetual check or chase of the pieces at `points`. */
export interface Warning {
  move: Move;
  reason: 'perpetual_check' | 'perpetual_chase';
  points: Point[];
}

/** A record format (docs/players/records.md). By default pgn, but sgf for gomoku. */
export type Format = 'pgn' | 'pgn-wxf' | 'pgn-iccs' | 'pgn-gbk' | 'dhtmlxq' | 'sgf' | 'json';

/** A record as a file. */
export interface RecordFile {
  filename: string;
  media_type: string;
  /** To be saved in the charset that `media_type` names. */
  text: string;
}

/** The engine's view of a position, for Red, or Black in gomoku, whoever is to move. */
export interface Analysis {
  /** Within ±10,000 unless the result is forced. */
  score: number;
  /** The per cent of a point to expect. */
  chance: number;
  /** The plies to a forced result. */
  ends_in: number | null;
  /** The best move and the play after it; empty if the game is over. */
  line: Move[];
  notation: Notation[];
  depth: number;
  engine: string;
}

/** The grade of a move. */
export interface Verdict {
  ply: Ply;
  seat: SeatIndex;
  move: Move;
  grade: 'best' | 'good' | 'inaccuracy' | 'mistake' | 'blunder';
  /** A move of an opening rule, which counts as good and is in no tally. */
  opening?: true;
  /** The `chance` given away. */
  loss: number;
}

/** A seat's grades. */
export interface Tally {
  inaccuracies: number;
  mistakes: number;
  blunders: number;
  /** The per cent of its moves that are best or good; null without any. */
  accuracy: number | null;
}

/** A review as far as it has come. positions[i] stands before moves[i]. */
export interface Review {
  status: 'none' | 'running' | 'done';
  done: number;
  /** Positions: one more than plies. */
  total: number;
  positions: Analysis[];
  moves: Verdict[];
  /**
   * @minItems 2
   * @maxItems 2
   */
  seats: [Tally, Tally];
}

/** The game to review, by exactly one field. */
export type ReviewSubject =
  | {
      battle_id: string;
    }
  | {
      /** A share code. */
      code: string;
    }
  | {
      record_id: string;
    };

/** The host gives the free seat to the computer. */
export interface BotAddRequest {
  room_id: string;
  level: Level;
}

export type BotAddReply = RoomReply;

/** Opens a room against the computer, with both ready. */
export type BotPlayRequest = TableRequest & {
  level: Level;
  /** By default drawn by lot. */
  seat?: SeatIndex;
};

export type BotPlayReply = RoomReply;

/** Has the computer play itself in a public room. Follow it with watch.join. */
export type BotDuelRequest = Start & {
  /** Of seat 0. */
  level: Level;
  /** By default the same. */
  opponent_level?: Level;
};

export type BotDuelReply = RoomReply;

/** A hint for the player in turn against a bot. */
export interface BotHintRequest {
  room_id: string;
}

export type BotHintReply = Ok & {
  /** Drop the hint if this is no longer the next. */
  ply: Ply;
  analysis: Analysis;
};

/** Analyses the position after some moves. */
export type PositionAnalyseRequest = Start & {
  /** Played from `fen`. */
  moves?: RecordedMove[];
  /** Up to 0.1, 0.5 or 2 s. */
  effort?: number;
  /** In place of `effort`: up to this long, and less while others wait. */
  think_ms?: number;
  /** How many first moves to analyse. They share the effort. */
  lines?: number;
};

export type PositionAnalyseReply = Ok & {
  analysis: Analysis;
  /** If asked for: the best first, which is `analysis`. Fewer if the moves run out. */
  lines?: Analysis[];
};

/** Starts a review, unless it is running or done. */
export type ReviewStartRequest = ReviewSubject;

export type ReviewStartReply = Ok & {
  review: Review;
};

/** Reads a review. Ask every second while it is running: after 10 s without a request it pauses. */
export type ReviewGetRequest = ReviewSubject;

export type ReviewGetReply = Ok & {
  review: Review;
};

/** The moves from ply 10 on in some rated battles. A figure is null without a move to go by. */
export interface MoveSample {
  players: number;
  battles: number;
  /** The battles that lack a review, and so add nothing to `agreement`. */
  unreviewed: string[];
  reviewed_moves: number;
  /** The per cent of those that were the engine's first choice. */
  agreement: number | null;
  timed_moves: number;
  median_ms: number | null;
  /** The times' standard deviation, in per cent of their mean. */
  variation: number | null;
}

/** An opponent whom the user has beaten in rated battles. */
export interface BeatenOpponent {
  user: User;
  battles: number;
  wins: number;
  /** Before ply 10. */
  short_wins: number;
  /** That the wins earned. */
  points: number;
  provisional: boolean;
  shares_address: boolean;
}

/** An account that has logged in from one of the user's addresses. */
export interface Neighbour {
  user: User;
  /** That the two share. */
  addresses: number;
  /** The start, by UTC, of their latest day there. */
  seen_on: Time;
}

/** Evidence on a user's rated play. It changes nothing. */
export interface AdminFairPlayRequest {
  user_id: string;
  game: GameName;
}

export type AdminFairPlayReply = Ok & {
  own: MoveSample;
  /** Established players of about that rating. */
  peers: MoveSample;
  /** The rated ones among the user's latest 500 battles. */
  wins: number;
  beaten: BeatenOpponent[];
  neighbours: Neighbour[];
};

/** Gives a user's opponents the points that they lost to them, once for each battle. */
export interface AdminRefundRequest {
  user_id: string;
  /** Leaves out the battles that ended earlier. */
  since?: Time;
  reason?: Remark;
}

export type AdminRefundReply = Ok & {
  users: number;
  battles: number;
  points: number;
};

/** To a user whom an admin has given points back. */
export interface RatingRefundedEvent {
  type: 'rating.refunded';
  game: GameName;
  points: number;
}

/** A user, online or not, and what they are doing. */
export type Person = User & {
  activity: 'offline' | 'idle' | 'seeking' | 'waiting' | 'playing' | 'watching';
  /** Null for none or a private room. */
  room_id: string | null;
};

/** A user whom the asker follows. */
export type Friend = Person & {
  follows_you: boolean;
};

/** From whom a user takes invites. `followed` are those whom that user follows. */
export type Inviters = 'anyone' | 'accounts' | 'followed' | 'nobody';

/** Up to 20 registered users whose nickname starts so, in any case or width. */
export interface UserSearchRequest {
  name: string;
}

export type UserSearchReply = Ok & {
  users: Person[];
};

/** Follows an account, or stops. */
export interface FriendFollowRequest {
  user_id: string;
  following: boolean;
}

export type FriendFollowReply = Ok;

/** All whom the user follows, those online first. */
export type FriendListRequest = Record<string, never>;

export type FriendListReply = Ok & {
  users: Friend[];
};

/** How a user stands to the asker. */
export interface FriendGetRequest {
  user_id: string;
}

export type FriendGetReply = Ok & {
  user: Person;
  following: boolean;
  follows_you: boolean;
  /** From the asker, whenever they are online. */
  takes_invites: boolean;
};

/** Who may invite the user. With `from`, it changes that. */
export interface InviteSettingRequest {
  from?: Inviters;
}

export type InviteSettingReply = Ok & {
  from: Inviters;
};

/** A record's tag, or an SGF property of a move. */
export interface Tag {
  name: string;
  value: string;
}

/** A game in the library. A text is empty where the file doesn't say. */
export interface RecordSummary {
  id: string;
  game: GameName;
  /** By seat. */
  players: [string, string];
  title: string;
  event: string;
  date: string;
  result: Result;
  /** Of the main line. */
  plies: number;
  /** Null for the site's games. */
  owner_id: string | null;
  private: boolean;
  added_at: Time;
  /** Only the owner sees this player's name, until they publish the battle too. */
  hidden_seat?: SeatIndex;
}

/** A record with its tags. */
export type LibraryRecord = RecordSummary & {
  tags: Tag[];
};

/** A record that a search found. */
export type FoundRecord = RecordSummary & {
  /** When the position searched for first stood. */
  ply?: Ply;
};

/** A move of a record, or its root, which has none. A first child continues the line. */
export interface RecordNode {
  id: number;
  /** Null at the root. */
  parent: number | null;
  move?: RecordedMove;
  notation?: Notation;
  wxf?: Wxf;
  /** After the move. */
  fen: Fen;
  /** Only where the side to move is in check. */
  check?: true;
  comment?: string;
  marks?: Tag[];
}

/** How games went. `games` also counts those without a result. */
export interface Score {
  games: number;
  /** By seat. */
  wins: [number, number];
  draws: number;
}

/** A move, and how the games with it went. */
export type ScoredMove = Score & {
  move: RecordedMove;
  notation: Notation;
  wxf: Wxf;
};

/** Where in a file something is wrong. */
export interface ImportProblem {
  /** The file within a zip archive. */
  entry?: string;
  /** Its place in the file from 1, or 0 for the whole file. */
  game: number;
  message: string;
  line?: number;
  ply?: number;
}

/** A game that was not imported. */
export type ImportFailure = ImportProblem & {
  detail: 'no_game' | 'malformed' | 'bad_position' | 'bad_move' | 'too_large' | 'library_full' | 'upgrading';
};

/** Something in the file that an imported game lacks. */
export type ImportWarning = ImportProblem & {
  detail: 'cut_variation' | 'unused_position' | 'unused_moves' | 'round_order' | 'guess';
  /** The move or text that is meant. */
  text?: string;
};

/** Games in the library, and those of them that are private. */
export interface Holding {
  games: number;
  bytes: number;
  private_games: number;
  private_bytes: number;
}

/** What one user keeps in the library. */
export type LibraryOwner = Holding & {
  user: User;
};

/** What became of the games. The lists stop at 100; the counts are whole. */
export type ImportReply = Ok & {
  imported: number;
  duplicates: number;
  failed: number;
  /** The new games, and those that the duplicates repeat. */
  record_ids: string[];
  failures: ImportFailure[];
  /** How many warnings there were. */
  warned: number;
  warnings: ImportWarning[];
};

/** Conditions that must all hold. A position needs `game`. */
export interface LibraryQuery {
  /** Any part of either name. */
  player?: string;
  /** Any part of the event or title. */
  event?: string;
  mine?: boolean;
  fen?: Fen;
  /** Played from `fen`. */
  moves?: RecordedMove[];
}

/** Imports the games in a text that fits one frame. */
export interface LibraryPasteRequest {
  text: string;
  private?: boolean;
}

export type LibraryPasteReply = ImportReply;

/** Begins a file's upload, and drops any unfinished one. */
export interface LibraryUploadRequest {
  /** In bytes. */
  size: number;
}

export type LibraryUploadReply = Ok & {
  upload_id: string;
  chunk_bytes: number;
};

/** Sends the next piece. A repeat changes nothing. */
export interface LibraryChunkRequest {
  upload_id: string;
  offset: number;
  /** Up to `chunk_bytes` bytes. */
  data: string;
}

export type LibraryChunkReply = Ok & {
  /** Bytes so far. */
  received: number;
};

/** Imports a file that is wholly uploaded. */
export interface LibraryImportRequest {
  upload_id: string;
  /** Names the games that have no title, players or event. */
  filename?: string;
  private?: boolean;
}

export type LibraryImportReply = ImportReply;

/** Keeps a battle that the user played. */
export interface LibrarySaveRequest {
  battle_id: string;
  /** By default as the battle was. If given, it also holds for an earlier copy. */
  private?: boolean;
}

export type LibrarySaveReply = Ok & {
  record_id: string;
  duplicate: boolean;
};

/** The owner hides or shows a record. */
export interface LibrarySetPrivateRequest {
  record_id: string;
  private: boolean;
}

export type LibrarySetPrivateReply = Ok;

/** The owner gives a record a title. */
export interface LibraryRenameRequest {
  record_id: string;
  /** One line; empty for none. */
  title: string;
}

export type LibraryRenameReply = Ok;

/** The owner deletes a record, or an admin a public one. */
export interface LibraryDeleteRequest {
  record_id: string;
}

export type LibraryDeleteReply = Ok;

/** A record, with a page of its nodes, depth first. */
export interface LibraryGetRequest {
  record_id: string;
  /** From the reply before. */
  cursor?: string;
}

export type LibraryGetReply = Ok & {
  record: LibraryRecord;
  nodes: RecordNode[];
  cursor: Cursor;
};

/** A record as a file. Join the pages' texts. */
export interface LibraryExportRequest {
  record_id: string;
  format?: Format;
  /** From the reply before. */
  cursor?: string;
}

export type LibraryExportReply = Ok &
  RecordFile & {
    cursor: Cursor;
  };

/** Finds records, the latest added first. */
export type LibrarySearchRequest = PageRequest &
  LibraryQuery & {
    game?: GameName;
  };

export type LibrarySearchReply = Ok & {
  records: FoundRecord[];
  total: number;
  cursor: Cursor;
};

/** What was played in a position, the most played first. */
export type LibraryMovesRequest = LibraryQuery & {
  game: GameName;
};

export type LibraryMovesReply = Ok &
  Score & {
    fen: Fen;
    turn: SeatIndex;
    moves: ScoredMove[];
  };

/** How full the library is, and who holds the most. */
export type AdminLibraryRequest = Record<string, never>;

export type AdminLibraryReply = Ok &
  Holding & {
    max_games: number;
    max_bytes: number;
    owners: LibraryOwner[];
  };

/** Deletes a user's games from the library. */
export interface AdminClearLibraryRequest {
  user_id: string;
  only_private?: boolean;
  /** For the audit log. */
  reason?: string;
}

export type AdminClearLibraryReply = Ok & {
  deleted: number;
};

/** A user's record in one game. Battles with a bot are left out. */
export interface Stats {
  rating: number;
  /** Until the rating is established. */
  provisional: boolean;
  wins: number;
  losses: number;
  draws: number;
  /** Null until a battle has rated them, and while banned. */
  rank: number | null;
  title: 'unranked' | 'beginner' | 'learner' | 'amateur' | 'adept' | 'expert' | 'master' | 'grandmaster';
  /** A step such as 业4-2. Null while `title` is unranked. */
  ladder: string | null;
}

/** A line of the leaderboard. */
export type Leader = Stats & {
  user: User;
};

/** A user, and what they are doing. */
export type OnlineUser = User & {
  activity: 'idle' | 'seeking' | 'waiting' | 'playing' | 'watching';
  /** Null for none or a private room. */
  room_id: string | null;
};

/** How some battles ended for a user. */
export interface ScoreTally {
  wins: number;
  losses: number;
  draws: number;
}

/** A user who waits in a queue, and its terms. */
export type Seeker = Terms & {
  user: User;
  /** Null for a guest. */
  rating: number | null;
};

/** An open invite. One that was sent through a node of 0.1.0 has only the required fields. */
export interface Invite {
  invite_id: string;
  room_id: string;
  from: User;
  to?: User;
  game: GameName;
  rule?: Rule;
  opening?: Opening;
  clock?: Clock;
  rated?: boolean;
  private?: boolean;
  standard_start?: boolean;
  /** The free one. */
  seat?: SeatIndex;
  expires_in_ms: number;
}

/** A user's profile. */
export interface UserGetRequest {
  user_id: string;
}

export type UserGetReply = Ok & {
  user: User;
  online: boolean;
  stats: {
    xiangqi: Stats;
    gomoku: Stats;
    jieqi: Stats;
  };
};

/** What a user's latest 500 battles add up to, in one game. Those with a bot are left out. */
export interface UserResultsRequest {
  user_id: string;
  game: GameName;
}

export type UserResultsReply = Ok & {
  /** Before the first of the rated ones, and after each. */
  graph: {
    at: Time;
    rating: number;
  }[];
  /** By colour, the one that moves first first. */
  sides: [ScoreTally, ScoreTally];
  /** The most played first. */
  openings: (ScoreTally & {
    /** A stable word to translate. */
    opening: string;
    side: SeatIndex;
  })[];
  /** As it went for that user. */
  against_you: ScoreTally;
};

/** Ranked users, best first. */
export type LeaderboardGetRequest = PageRequest & {
  game: GameName;
};

export type LeaderboardGetReply = Ok & {
  entries: Leader[];
  cursor: Cursor;
};

/** Public tables where one player waits, longest first. */
export type LobbyTablesRequest = PageRequest & {
  game?: GameName;
};

export type LobbyTablesReply = RoomsReply;

/** Who is online. */
export type LobbyOnlineRequest = PageRequest;

export type LobbyOnlineReply = Ok & {
  users: OnlineUser[];
  cursor: Cursor;
};

/** Who waits in a queue. match.join with the same terms meets them. */
export type LobbyQueueRequest = PageRequest;

export type LobbyQueueReply = Ok & {
  seekers: Seeker[];
  cursor: Cursor;
};

/** `rooms` has the lists `tables`, `queue` and `battles`; `people` has `online`. */
export type FeedName = 'rooms' | 'people';

/** Those fields of a listed room that a lobby shows. */
export type LobbyRoom = Terms & {
  id: string;
  start_fen?: Fen;
  keep_sides?: boolean;
  undo?: boolean;
  watchers: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  seats: [LobbySeat | null, LobbySeat | null];
  battle: BattlePreview | null;
};

/** Who holds a seat there. */
export interface LobbySeat {
  user: User;
}

/** A list's first page. `changed` has the entries that are new or differ; the follower holds the others. */
export interface FeedPage {
  /** Of all its rooms or users, in order. */
  ids: string[];
  cursor: Cursor;
}

/** The first 6 of lobby.tables or watch.list. */
export type FeedOfRooms = FeedPage & {
  changed: LobbyRoom[];
};

/** The first 6 of lobby.queue. */
export type FeedOfSeekers = FeedPage & {
  changed: Seeker[];
};

/** The first 50 of lobby.online. */
export type FeedOfUsers = FeedPage & {
  changed: OnlineUser[];
};

/** Some of a feed's lists. */
export interface FeedLists {
  tables?: FeedOfRooms;
  queue?: FeedOfSeekers;
  battles?: FeedOfRooms;
  online?: FeedOfUsers;
}

/** Gives a feed's whole lists. This connection then gets lobby.changed. */
export interface LobbyFollowRequest {
  feed: FeedName;
}

export type LobbyFollowReply = Ok & FeedLists;

/** Stops following a feed. */
export interface LobbyUnfollowRequest {
  feed: FeedName;
}

export type LobbyUnfollowReply = Ok;

/** Enters a queue, and leaves any other. match.found follows. */
export interface MatchJoinRequest {
  game: GameName;
  rule?: Rule;
  opening?: Opening;
  clock?: Clock;
  rated?: boolean;
}

export type MatchJoinReply = Ok;

/** Leaves the queue. */
export type MatchLeaveRequest = Record<string, never>;

export type MatchLeaveReply = Ok;

/** A seated user asks another to the free seat. */
export interface InviteSendRequest {
  room_id: string;
  user_id: string;
}

export type InviteSendReply = Ok & {
  invite_id: string;
};

/** The user's invites that can still be accepted, newest first. */
export type InviteListRequest = Record<string, never>;

export type InviteListReply = Ok & {
  received: Invite[];
  sent: Invite[];
};

/** Takes the seat, or declines. */
export interface InviteAnswerRequest {
  invite_id: string;
  accept: boolean;
}

export type InviteAnswerReply = Ok & {
  /** When accepted. */
  room?: Room;
};

/** To the room and both players: the ratings after a battle, by seat. */
export interface BattleRatedEvent {
  type: 'battle.rated';
  room_id: string;
  battle_id: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  ratings: [RatingChange, RatingChange];
}

/** To the followers of a feed: those of its lists that have changed. */
export type LobbyChangedEvent = FeedLists & {
  type: 'lobby.changed';
};

/** To each user whom the queue has seated, and who is ready. */
export interface MatchFoundEvent {
  type: 'match.found';
  room_id: string;
  room: Room;
}

/** To the user invited. */
export type InviteReceivedEvent = Invite & {
  type: 'invite.received';
};

/** To the sender of an invite. */
export interface InviteAnsweredEvent {
  type: 'invite.answered';
  room_id: string;
  invite_id: string;
  user: User;
  accepted: boolean;
}

/** A game that has puzzles. */
export type PuzzleGame = 'xiangqi' | 'gomoku';

/** `helped` is solved after a mistake or a hint, and `failed` is not solved after a mistake or the last hint. */
export type PuzzleStatus = 'new' | 'failed' | 'helped' | 'solved';

/** A pattern or an idea in a solution. */
export type PuzzleTheme =
  | 'cannon_behind_horse'
  | 'double_cannons'
  | 'smothered_palace'
  | 'iron_bolt'
  | 'heaven_and_earth_cannons'
  | 'angler_horse'
  | 'flanking_tiger'
  | 'double_chariots'
  | 'two_pawns'
  | 'facing_generals'
  | 'elbow_horse'
  | 'corner_horse'
  | 'throat_cut'
  | 'sacrifice'
  | 'quiet_move'
  | 'check_and_capture'
  | 'discovered_check'
  | 'fork'
  | 'fours'
  | 'threes'
  | 'four_three'
  | 'double_three'
  | 'double_four';

/** A position to solve, for the side to move. It holds nothing of the solution. */
export interface Puzzle {
  id: string;
  game: PuzzleGame;
  rule: Rule;
  fen: Fen;
  /** In gomoku, `mate` is five in a row. The stock has only the first two. */
  goal: 'mate' | 'material' | 'line' | 'best';
  /** The solver's moves. For `mate` and `material`, the fewest that win against any defence. */
  length: number;
  rating: number;
  status: PuzzleStatus;
  title?: string;
  /** The mistake that it retries. */
  played?: Move;
}

/** A coach's set of puzzles. */
export interface PuzzleSet {
  id: string;
  name: string;
  size: number;
}

/** What a puzzle is made from. */
export interface PuzzleDraft {
  game: PuzzleGame;
  rule?: Rule;
  fen: Fen;
  /** A solution, for where the server proves no mate. */
  moves?: Move[];
}

/** A set that a club was given. */
export interface Homework {
  set_id: string;
  name: string;
  size: number;
  club_id: string;
  club_name: string;
  given_at: Time;
  due_at: Time | null;
  /** In `homework.list`: how many the user has solved. */
  solved?: number;
  /** In `homework.list`: whether the user may see the report. */
  manages?: boolean;
}

/** What a member made of one puzzle. */
export interface HomeworkResult {
  status: PuzzleStatus;
  mistakes: number;
  hint_step: number;
  /** Both sides' moves, up to the first mistake. */
  wrong_moves?: Move[];
  wrong_notation?: Notation;
}

/** Serves a puzzle near the user's rating, and none twice until all that fit have been served. */
export interface PuzzleNextRequest {
  game: PuzzleGame;
  goal?: 'mate' | 'material';
  length?: number;
  theme?: PuzzleTheme;
}

export type PuzzleNextReply = Ok & {
  puzzle: Puzzle;
};

/** A puzzle by its id. */
export interface PuzzleGetRequest {
  puzzle_id: string;
}

export type PuzzleGetReply = Ok & {
  puzzle: Puzzle;
};

/** The puzzle of the day, in the site's time zone. */
export interface PuzzleDailyRequest {
  game: PuzzleGame;
}

export type PuzzleDailyReply = Ok & {
  date: string;
  puzzle: Puzzle;
};

/** Judges the last move. */
export interface PuzzleTryRequest {
  puzzle_id: string;
  /** Both sides' so far, ending with the solver's. */
  moves: Move[];
}

export type PuzzleTryReply = Ok & {
  verdict: 'continue' | 'solved' | 'wrong';
  /** With `continue`: the longest defence. */
  reply?: Move;
  /** With `solved`. */
  themes?: PuzzleTheme[];
  /** With `wrong`: of the first wrong move. */
  ply?: Ply;
  why?: 'escapes' | 'too_slow' | 'loses' | 'weaker';
  /** With `wrong`: the play after that move; empty if it ended the game. */
  refutation?: Move[];
  status?: PuzzleStatus;
  /** The user's new puzzle rating, if this decided a puzzle from `puzzle.next`. */
  rating?: number;
  rating_change?: number;
};

/** Tells more of the next move at each step. */
export interface PuzzleHintRequest {
  puzzle_id: string;
  /** Both sides' so far. */
  moves?: Move[];
  step?: number;
}

export type PuzzleHintReply = Ok & {
  themes: PuzzleTheme[];
  /** Whether the move checks, or makes a four. */
  forcing: boolean;
  /** From step 2: the piece to move, or in gomoku an area. */
  points?: Point[];
  /** At step 3. */
  move?: Move;
  status: PuzzleStatus;
  /** The user's new puzzle rating, if this decided a puzzle from `puzzle.next`. */
  rating?: number;
  rating_change?: number;
};

/** The user's puzzle rating and graded path, and what the stock holds. */
export interface PuzzleProgressRequest {
  game: PuzzleGame;
}

export type PuzzleProgressReply = Ok & {
  rating: number;
  /** Rated puzzles. */
  tried: number;
  solved: number;
  stock: number;
  themes: {
    theme: PuzzleTheme;
    count: number;
  }[];
  /** How many of a stage open the next. */
  solved_to_pass: number;
  stages: {
    open: boolean;
    rating: number;
    /** Empty until it is open. */
    puzzles: {
      id: string;
      status: PuzzleStatus;
    }[];
  }[];
};

/** Makes a puzzle of a move that a review found fault with. */
export type PuzzleRetryRequest = ReviewSubject & {
  ply: Ply;
};

export type PuzzleRetryReply = Ok & {
  puzzle: Puzzle;
};

/** Makes an empty set. */
export interface PuzzleSetCreateRequest {
  name: string;
}

export type PuzzleSetCreateReply = Ok & {
  set: PuzzleSet;
};

/** Renames one's set. */
export interface PuzzleSetRenameRequest {
  set_id: string;
  name: string;
}

export type PuzzleSetRenameReply = Ok;

/** Deletes one's set, with everyone's results. */
export interface PuzzleSetDeleteRequest {
  set_id: string;
}

export type PuzzleSetDeleteReply = Ok;

/** One's own sets, the newest first. */
export type PuzzleSetListRequest = Record<string, never>;

export type PuzzleSetListReply = Ok & {
  sets: PuzzleSet[];
};

/** A set, for its owner or a member of a club that has it as homework. */
export interface PuzzleSetGetRequest {
  set_id: string;
}

export type PuzzleSetGetReply = Ok & {
  set: PuzzleSet;
  own: boolean;
  puzzles: Puzzle[];
  homework: Homework[];
};

/** Makes a puzzle of a position, and adds it to one's set. */
export type PuzzleSetAddRequest = PuzzleDraft & {
  set_id: string;
  title?: string;
};

export type PuzzleSetAddReply = Ok & {
  puzzle: Puzzle;
};

/** Removes a puzzle from one's set. */
export interface PuzzleSetRemoveRequest {
  puzzle_id: string;
}

export type PuzzleSetRemoveReply = Ok;

/** Finds the positions in a file from `library.upload`, and stores nothing. */
export interface PuzzleSetReadRequest {
  upload_id: string;
}

export type PuzzleSetReadReply = Ok & {
  games: {
    title: string;
    draft?: PuzzleDraft;
    problem?: 'unreadable' | 'no_position' | 'too_long';
    /** With `problem`; in English. */
    message?: string;
  }[];
  /** Whether the file has more games than a set holds. */
  more: boolean;
};

/** Gives one's set to a club that one manages, or changes when it is due. */
export interface HomeworkGiveRequest {
  set_id: string;
  club_id: string;
  due_at?: Time;
}

export type HomeworkGiveReply = Ok;

/** Takes it back; for the set's owner or a manager of the club. */
export interface HomeworkWithdrawRequest {
  set_id: string;
  club_id: string;
}

export type HomeworkWithdrawReply = Ok;

/** The homework of the user's clubs, the latest first. */
export interface HomeworkListRequest {
  club_id?: string;
}

export type HomeworkListReply = Ok & {
  homework: Homework[];
};

/** How the members of a club did; for its managers. */
export interface HomeworkReportRequest {
  set_id: string;
  club_id: string;
  cursor?: string;
}

export type HomeworkReportReply = Ok & {
  puzzle_ids: string[];
  members: {
    user: User;
    pupil_name: string | null;
    /** In the order of `puzzle_ids`. */
    results: HomeworkResult[];
  }[];
  cursor: Cursor;
};

/** A player's new rating, and how far it moved. */
export interface RatingChange {
  rating: number;
  change: number;
}

/** A finished battle without its moves. */
export type ListedBattle = Terms & {
  battle_id: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  players: [User, User];
  start_fen: Fen;
  result: Result;
  reason: Reason;
  detail?: OutcomeDetail;
  /** By seat; null if it changed none. */
  ratings: [RatingChange, RatingChange] | null;
  swapped?: Swapped;
  plies: number;
  ended_at: Time;
};

/** A move, with the position and clocks after it. */
export interface Snapshot {
  ply: Ply;
  move: Move;
  notation: Notation;
  /** Only for a covered mover. */
  revealed?: Letter;
  /** Only for a covered piece that it took. */
  captured?: Letter;
  wxf: Wxf;
  fen: Fen;
  /**
   * @minItems 2
   * @maxItems 2
   */
  clocks_ms: [number, number];
  /** Only under an opening rule: who moved. */
  seat?: SeatIndex;
  swapped?: Swapped;
  /** Only where the side to move is in check. */
  check?: true;
}

/** A finished battle. GET /api/shared/CODE also gives one, as `replay`. */
export type Replay = ListedBattle & {
  snapshots: Snapshot[];
  /** The winning stones. */
  line?: Point[];
};

/** Reads a finished battle. */
export interface ReplayGetRequest {
  battle_id: string;
}

export type ReplayGetReply = Ok & {
  replay: Replay;
};

/** A user's battles, newest first. */
export type ReplayListRequest = PageRequest & {
  /** By default oneself. */
  user_id?: string;
};

export type ReplayListReply = Ok & {
  battles: ListedBattle[];
  cursor: Cursor;
};

/** Gives the link by which anyone can read a battle. */
export interface ReplayShareRequest {
  battle_id: string;
}

export type ReplayShareReply = Ok & {
  code: string;
  url: string;
};

/** Gives a battle as a record file. */
export interface ReplayExportRequest {
  battle_id: string;
  format?: Format;
}

export type ReplayExportReply = Ok & RecordFile;

/** The position after some moves, with the name of each. */
export type PositionGetRequest = Start & {
  /** Played from `fen`. */
  moves?: RecordedMove[];
};

export type PositionGetReply = Ok &
  PositionState & {
    forbidden: Move[];
    result: Result;
    reason: Reason;
    notation: Notation[];
    wxf: Wxf[];
  };

/** A room's event number. It rises by 1 with each event that has one; at a gap, call room.get. */
export type Seq = number;

/** The state of a room (docs/developers/architecture.md). */
export type Status = 'EMPTY' | 'WAIT' | 'MULTIPLE_WAIT' | 'MATCH_SUCCESS' | 'BATTLE' | 'TIMEOUT' | 'BATTLE_OVER';

/** Who holds a seat. */
export interface Seat {
  user: User;
  ready: boolean;
  online: boolean;
  /** Null while online, and in a battle against a bot. */
  grace_left_ms: number | null;
}

/** A room without its battle. */
export type Table = Terms & {
  id: string;
  seq: Seq;
  status: Status;
  /** Only if it is not the standard start. */
  start_fen?: Fen;
  /** A rematch does not swap the seats. */
  keep_sides?: boolean;
  /** Whether moves may be taken back. */
  undo?: boolean;
  /** Who paired the players: they themselves, the queue, an admin or a tournament. A host may kick or add a bot only if `casual`. */
  origin?: 'casual' | 'match' | 'arranged' | 'tournament';
  /** Only with that origin. Such a room has one battle, which starts by itself. */
  tournament?: {
    id: string;
    round: number;
    board: number;
    /** Only arbiters may watch. */
    delayed: boolean;
  };
  /** Null where no person sits. */
  host_id: string | null;
  /** Users, not connections. */
  watchers: number;
  /** Null outside MATCH_SUCCESS. */
  countdown_left_ms: number | null;
  watchers_muted: boolean;
  guests: GuestRights;
  /**
   * @minItems 2
   * @maxItems 2
   */
  seats: [Seat | null, Seat | null];
};

/** All of a room, as of its `seq`. */
export type Room = Table & {
  /** Null outside BATTLE, TIMEOUT and BATTLE_OVER. */
  battle: Battle | null;
};

/** A room in a list. */
export type ListedRoom = Table & {
  battle: BattlePreview | null;
};

/** Enough of a battle for a small board. */
export interface BattlePreview {
  id: string;
  fen: Fen;
  turn: SeatIndex;
  ply: Ply;
  clocks_ms?: Required<View>['clocks_ms'];
  swapped?: Swapped;
  last_move?: Move;
}

/** The board and clocks as of sending, the same for every member. */
export type View = PositionState & {
  /** By seat. */
  clocks_ms: [number, number];
  /** Until the seat in turn loses on time. */
  move_left_ms: number;
};

/** What is asked for. */
export type OfferKind = 'undo' | 'draw';

/** An open offer, and the seat that made it. */
export interface Offer {
  id: string;
  kind: OfferKind;
  seat: SeatIndex;
}

/** One game played. */
export type Battle = View & {
  id: string;
  start_fen: Fen;
  /**
   * @minItems 2
   * @maxItems 2
   */
  players: [User, User];
  moves: Move[];
  notation: Notation[];
  /** Only in jieqi: for each move, what a covered mover turned out to be. */
  revealed?: (Letter | null)[];
  /** For each move, the covered piece that it took; absent if none is known. Until the battle ends, a reply has only the asker's own, and an event has none. */
  captured?: (Letter | null)[];
  /** Only under an opening rule, where seats need not alternate: who made each move. */
  movers?: SeatIndex[];
  offer: Offer | null;
  /** Only while an arbiter has stopped the clocks. Nobody may move. */
  paused?: true;
  /** By seat; both 0 in a room without `undo`, else both null against a bot. */
  undos_left: [number | null, number | null];
  result: Result;
  reason: Reason;
  detail?: OutcomeDetail;
};

/** A reply that hands over a room. */
export type RoomReply = Ok & {
  room: Room;
};

/** A page of rooms. */
export type RoomsReply = Ok & {
  rooms: ListedRoom[];
  cursor: Cursor;
};

/** What the numbered events of a room have. */
export interface Numbered {
  room_id: string;
  seq: Seq;
}

/** The last `seq` seen. If an undo or a new battle came since, the request is `stale_ply`. */
export type AfterSeq = number;

/** Opens a room, with the sender as its host. */
export type RoomCreateRequest = TableRequest & {
  /** By default drawn by lot. */
  seat?: SeatIndex;
};

export type RoomCreateReply = RoomReply;

/** Takes the free seat. */
export interface RoomJoinRequest {
  room_id: string;
}

export type RoomJoinReply = RoomReply;

/** Reads a room, as after a gap in `seq`. */
export interface RoomGetRequest {
  room_id: string;
}

export type RoomGetReply = RoomReply;

/** Sits down at the public table that has waited longest, or at a new one. */
export interface RoomQuickRequest {
  game: GameName;
  rule?: Rule;
  opening?: Opening;
  /** By default any; if rated, any of up to 30 minutes. */
  clock?: Clock;
  rated?: boolean;
}

export type RoomQuickReply = RoomReply;

/** Gives up the seat for one at another table with the same rule, clock, rating and privacy. */
export interface RoomSwitchRequest {
  room_id: string;
}

export type RoomSwitchReply = RoomReply;

/** Once both players are ready, the countdown runs. */
export interface RoomReadyRequest {
  room_id: string;
  ready: boolean;
}

export type RoomReadyReply = Ok;

/** Gives up the seat. In a battle this resigns. */
export interface RoomLeaveRequest {
  room_id: string;
}

export type RoomLeaveReply = Ok;

/** The host unseats the other player, outside a battle. */
export interface RoomKickRequest {
  room_id: string;
  user_id: string;
}

export type RoomKickReply = Ok;

/** Plays a move, which is stored before the reply. It is safe to send again. */
export interface BattleMoveRequest {
  room_id: string;
  ply: Ply;
  move: Move;
  after_seq?: AfterSeq;
}

export type BattleMoveReply = Ok;

/** Gives up the battle. */
export interface BattleResignRequest {
  room_id: string;
  after_seq?: AfterSeq;
}

export type BattleResignReply = Ok;

/** Offers a draw, or asks to take back one's move. */
export interface BattleOfferRequest {
  room_id: string;
  kind: OfferKind;
  after_seq?: AfterSeq;
}

export type BattleOfferReply = Ok & {
  offer_id: string;
};

/** Answers the opponent's offer. */
export interface BattleAnswerRequest {
  room_id: string;
  offer_id: string;
  accept: boolean;
}

export type BattleAnswerReply = Ok;

/** Public rooms in battle, newest first. */
export type WatchListRequest = PageRequest;

export type WatchListReply = RoomsReply;

/** Has this connection watch the room, in place of any other. */
export interface WatchJoinRequest {
  room_id: string;
  /** Asks for `battle.step` in place of `battle.moved`. */
  lean?: boolean;
}

export type WatchJoinReply = RoomReply;

/** An id that lets others watch the room, but not sit down. Watchers use it as `room_id`. */
export interface WatchLinkRequest {
  room_id: string;
}

export type WatchLinkReply = Ok & {
  /** For a public room, its own id. */
  watch_id: string;
};

/** Stops watching. */
export interface WatchLeaveRequest {
  room_id: string;
}

export type WatchLeaveReply = Ok;

/** The status, seats, readiness, presence, mutes or kicks changed. */
export type RoomChangedEvent = Numbered & {
  type: 'room.changed';
  status: Status;
  room: Room;
};

/** The number of users who watch; at most twice a second. */
export interface RoomWatchersEvent {
  type: 'room.watchers';
  room_id: string;
  watchers: number;
}

/** The receiver is no longer a member, or the room has closed. */
export interface RoomRemovedEvent {
  type: 'room.removed';
  room_id: string;
  reason: 'kicked' | 'no_guests' | 'idle' | 'empty' | 'admin' | 'tournament';
}

/** A move, and the view after it. */
export type BattleMovedEvent = Numbered &
  View & {
    type: 'battle.moved';
    ply: Ply;
    move: Move;
    notation: Notation;
    /** Only for a covered mover. */
    revealed?: Letter;
  };

/** A move, for a watcher who asked for lean events and moves the piece by themselves. It has no `ply`, `fen` or `legal`. */
export type BattleStepEvent = Numbered & {
  type: 'battle.step';
  move: Move;
  notation: Notation;
  /** Only for a covered mover. */
  revealed?: Letter;
  /** The view's two `clocks_ms`, and its `move_left_ms`. */
  times_ms: [number, number, number];
  /** Only if the seat that moved is still in turn. */
  again?: true;
  /** Only if the seat in turn is in check. */
  check?: true;
  forbidden?: Move[];
  line?: Point[];
  swapped?: Swapped;
  prompt?: Prompt;
  warnings?: Warning[];
};

/** To the captor alone: what a covered piece was. It follows its `battle.moved`, and comes again after a login. It has no `seq`. */
export interface BattleCapturedEvent {
  type: 'battle.captured';
  room_id: string;
  ply: Ply;
  captured: Letter;
}

/** A player made an offer. */
export type BattleOfferedEvent = Numbered & {
  type: 'battle.offered';
  offer_id: string;
  kind: OfferKind;
  seat: SeatIndex;
};

/** An offer is no longer open. */
export type BattleOfferClosedEvent = Numbered & {
  type: 'battle.offer_closed';
  offer_id: string;
  outcome: 'accepted' | 'declined' | 'expired';
};

/** Moves were taken back. */
export type BattleUndoneEvent = Numbered &
  View & {
    type: 'battle.undone';
    /** The moves that now stand. */
    ply: Ply;
  };

/** The battle is over, and its replay can be read. */
export type BattleEndedEvent = Numbered & {
  type: 'battle.ended';
  battle_id: string;
  result: Result;
  reason: Reason;
  detail?: OutcomeDetail;
};

/** How the site presents itself. */
export interface SiteIdentity {
  name: string;
  /** Plain text; may be empty. */
  footer: string;
  /** Plain text; may be empty. */
  contact: string;
  /** For the footer. */
  links: {
    text: string;
    url: string;
  }[];
  /** The path of a PNG picture. */
  logo: string | null;
  /** The path of a plain text. */
  terms: string | null;
  /** Likewise. With either, auth.register needs `consent`. */
  privacy: string | null;
}

/** How busy the site was in one hour. */
export interface SiteHour {
  starts_at: Time;
  /** The most users at any sample. */
  online: number;
  /** Those that ended in it. */
  battles: number;
  database_bytes: number;
}

/** Makes the caller the first admin, with the code that the server printed at its terminal. */
export interface SiteClaimRequest {
  code: string;
}

export type SiteClaimReply = Ok;

/** How busy and how full the site is. */
export type AdminOverviewRequest = Record<string, never>;

export type AdminOverviewReply = Ok & {
  online: number;
  /** Those of the last 30 days in which the site ran, oldest first. */
  hours: SiteHour[];
  /** On the disk of an embedded store. */
  free_bytes: number | null;
  /** Whether backups are scheduled. */
  backs_up: boolean;
  last_backup_at: Time | null;
  last_backup_failed: boolean;
};

/** Searches the kept chat and logins, newest first, and enters the audit log. A page may be empty and still have a cursor. */
export type AdminActivityRequest = PageRequest & {
  user_id?: string;
  address?: string;
  /** A part of what was said. */
  text?: string;
};

export type AdminActivityReply = Ok & {
  /** 0 if the site keeps none. */
  keep_days: number;
  entries: {
    id: number;
    at: Time;
    kind: 'chat' | 'login';
    user_id: string;
    /** As it was then. */
    name: string;
    address: string;
    /** Where it was said, or the type of the login's request. */
    place: string;
    text: string;
  }[];
  cursor: Cursor;
};

/** A page of all that the site keeps of the caller. */
export interface AccountExportRequest {
  /** From the reply before. */
  cursor?: string;
}

export type AccountExportReply = Ok & {
  /** Such as `account` or `battles`. A long part takes several pages. */
  part: string;
  rows: {
    [k: string]: string | number | null;
  }[];
  cursor: Cursor;
};

/** Marks the account, for good, as one that a program plays. */
export type AccountDeclareBotRequest = Record<string, never>;

export type AccountDeclareBotReply = UserReply;

/** What an API token may be used for. Every token has `read`. */
export type ApiScope = 'read' | 'play' | 'library' | 'organise' | 'admin';

/** A personal API token, without its secret. */
export interface ApiToken {
  id: string;
  name: string;
  scopes: ApiScope[];
  created_at: Time;
}

/** Makes a personal API token. */
export interface TokenCreateRequest {
  name: string;
  scopes: ApiScope[];
}

export type TokenCreateReply = Ok & {
  api_token: ApiToken;
  /** For `Authorization: Bearer`, or auth.resume. It is given only here. */
  token: string;
};

/** The caller's API tokens, oldest first. */
export type TokenListRequest = Record<string, never>;

export type TokenListReply = Ok & {
  api_tokens: ApiToken[];
};

/** Ends an API token, and closes the connections that use it. */
export interface TokenRevokeRequest {
  token_id: string;
}

export type TokenRevokeReply = Ok;

/** Each may do what those before it may: a follower chats, a mover also plays and draws, an editor also comments, promotes and cuts. */
export type StudyRole = 'muted' | 'follower' | 'mover' | 'editor' | 'leader';

/** The leader, or a user whom the leader gave a role. */
export interface StudyMember {
  user: User;
  role: StudyRole;
}

/** A study without its tree. */
export interface ListedStudy {
  /** Its key: whoever has it may join. */
  id: string;
  game: GameName;
  rule: Rule;
  /** May be empty. */
  title: string;
  /** Of all lines. */
  moves: number;
  changed_at: Time;
}

/** A shared board. */
export type Study = ListedStudy & {
  /** Rises by one with each change. */
  version: number;
  /** The node that followers are shown. */
  position: number;
  tags: Tag[];
  /** The leader first. */
  members: StudyMember[];
  /** Depth first, the root first. An id stays with its move. */
  nodes: RecordNode[];
};

/** Something said in a study. */
export interface StudyLine {
  user: User;
  /** After the word filter. */
  text: string;
  at: Time;
}

/** Makes a study that the user leads, from at most one of `fen`, `battle_id`, `code` and `record_id`. */
export type StudyCreateRequest = Start & {
  battle_id?: string;
  /** A battle's share code. */
  code?: string;
  record_id?: string;
};

export type StudyCreateReply = Ok & {
  study: Study;
};

/** Reads a study. The connection then gets its events. */
export interface StudyJoinRequest {
  study_id: string;
}

export type StudyJoinReply = Ok & {
  study: Study;
};

/** Ends the connection's events of a study. */
export interface StudyLeaveRequest {
  study_id: string;
}

export type StudyLeaveReply = Ok;

/** Keeps the user among the followers for a minute, and tells whether a change was missed. */
export interface StudyPingRequest {
  study_id: string;
}

export type StudyPingReply = Ok & {
  version: number;
};

/** Who joined or pinged in the last minute, by name. */
export interface StudyFollowersRequest {
  study_id: string;
}

export type StudyFollowersReply = Ok & {
  users: User[];
};

/** The studies that the user leads, the latest changed first. */
export type StudyListRequest = Record<string, never>;

export type StudyListReply = Ok & {
  studies: ListedStudy[];
};

/** Adds a move, unless it is there. For movers. */
export interface StudyMoveRequest {
  study_id: string;
  parent: number;
  move: Move;
}

export type StudyMoveReply = Ok & {
  node_id: number;
};

/** Adds moves one after another, all or none. For movers. */
export interface StudyLineRequest {
  study_id: string;
  parent: number;
  moves: Move[];
}

export type StudyLineReply = Ok & {
  node_ids: number[];
};

/** Replaces a node's arrows and circles. For movers. */
export interface StudyDrawRequest {
  study_id: string;
  node_id: number;
  /** One point for a circle (e5), two for an arrow (h2e2). */
  shapes: string[];
}

export type StudyDrawReply = Ok;

/** Replaces a node's comment. For editors. */
export interface StudyCommentRequest {
  study_id: string;
  node_id: number;
  /** Empty for none. */
  text: string;
}

export type StudyCommentReply = Ok;

/** Makes the way to a node the main line. For editors. */
export interface StudyPromoteRequest {
  study_id: string;
  node_id: number;
}

export type StudyPromoteReply = Ok;

/** Deletes a move and all that follows it. For editors. */
export interface StudyCutRequest {
  study_id: string;
  node_id: number;
  /** How many moves should go. Refused if it would be more. */
  count?: number;
}

export type StudyCutReply = Ok;

/** The leader shows the followers a node. */
export interface StudyShowRequest {
  study_id: string;
  node_id: number;
}

export type StudyShowReply = Ok;

/** The leader gives a user a role. */
export interface StudyGrantRequest {
  study_id: string;
  user_id: string;
  role: 'muted' | 'follower' | 'mover' | 'editor';
}

export type StudyGrantReply = Ok;

/** The leader gives the study a title. */
export interface StudyRenameRequest {
  study_id: string;
  /** One line; empty for none. */
  title: string;
}

export type StudyRenameReply = Ok;

/** The leader deletes the study. */
export interface StudyDeleteRequest {
  study_id: string;
}

export type StudyDeleteReply = Ok;

/** The study as a file. */
export interface StudyExportRequest {
  study_id: string;
  format?: Format;
}

export type StudyExportReply = Ok & RecordFile;

/** Puts a copy in the user's library. Only the leader may make it public. */
export interface StudySaveRequest {
  study_id: string;
  private?: boolean;
}

export type StudySaveReply = Ok & {
  record_id: string;
  duplicate: boolean;
};

/** Says something to those who have joined, as this connection must have. */
export interface StudySayRequest {
  study_id: string;
  text: ChatText;
}

export type StudySayReply = Ok;

/** Those of the last 50 lines that the user may hear, oldest first. */
export interface StudyChatRequest {
  study_id: string;
}

export type StudyChatReply = Ok & {
  messages: StudyLine[];
};

/** To those who have joined. Apply these in the order of `version`, and join again if one is missing. */
export interface StudyChangedEvent {
  type: 'study.changed';
  study_id: string;
  version: number;
  /** The node that followers are shown now. */
  position: number;
  change: 'position' | 'moves' | 'comment' | 'marks' | 'promoted' | 'deleted' | 'role' | 'title' | 'closed';
  /** For `moves`: each is the last child of its parent. */
  nodes?: RecordNode[];
  /** For `comment`, `marks`, `promoted` and `deleted`. */
  node_id?: number;
  /** For `comment` and `title`. */
  text?: string;
  /** For `marks`: all of the node's. */
  marks?: Tag[];
  /** For `role`. */
  member?: StudyMember;
}

/** To those who have joined. */
export type StudySaidEvent = StudyLine & {
  type: 'study.said';
  study_id: string;
};

/** How rounds are paired. A team league is a round robin of teams. */
export type TournamentSystem = 'swiss' | 'round_robin' | 'team_league';

/** More is better in all of them. */
export type Tiebreak =
  'opponents' | 'direct' | 'wins' | 'black_wins' | 'black_games' | 'progressive' | 'sonneborn_berger';

/** By seat. `*` until it is decided, and `0-0` if both lose. */
export type BoardResult = '*' | '1-0' | '0-1' | '1/2-1/2' | '0-0';

/** What an arbiter sets, beside the game. In tournament.update, what is absent stays as it is. */
export interface TournamentSettings {
  /** Up to 40 characters. */
  name?: string;
  /** Up to 500 characters. */
  description?: string;
  system?: TournamentSystem;
  /** Of a Swiss, which needs it. */
  rounds?: number;
  /** 2 for a double round robin or league. */
  cycles?: number;
  /** The boards of a league's match; else how many members count for a team's place. */
  team_size?: number;
  /** Late entries are seeded last. */
  seeding?: 'rating' | 'entry';
  /** Whether players may enter a running Swiss by themselves. */
  late_entry?: boolean;
  /** In order. The default depends on `system`. */
  tiebreaks?: Tiebreak[];
  /** The time for a player's first move. */
  no_show_ms?: number;
  /** How far the audience is behind. With any, the rooms admit only arbiters. */
  delay_ms?: number;
  /** When the next round starts by itself; 0 for on an arbiter's word. */
  starts_at?: Time;
  /** Later rounds start by themselves this long after the last result; 0 for on an arbiter's word. */
  break_ms?: number;
}

/** A tournament without its players and rounds. */
export type Tournament = Terms & {
  /** The key of a private one. */
  id: string;
  name: string;
  description: string;
  /** `open` until round 1 starts. */
  status: 'open' | 'running' | 'finished';
  /** It is `finished`, and gives no places. */
  cancelled: boolean;
  /** Rises with each change, not always by 1. */
  version: number;
  /** The latest started, or 0. */
  round: number;
  /** Outside a Swiss it follows from the entries, until round 1. */
  rounds: number;
  /** Of the latest round. */
  boards: number;
  /** Those of them that lack a result. */
  playing: number;
  /** Withdrawn ones too. */
  players: number;
  /** The creator first. */
  arbiters: User[];
  system: TournamentSystem;
  cycles: number;
  team_size: number;
  seeding: 'rating' | 'entry';
  tiebreaks: Tiebreak[];
  no_show_ms: number;
  delay_ms: number;
  break_ms: number;
  /** When the next round starts by itself. */
  starts_at: Time | null;
  /** The same, as of sending. */
  starts_in_ms: number | null;
  /** The next round is paired, which only arbiters can see. */
  has_draft: boolean;
  /** Why a round that was due did not start. */
  stalled: 'no_pairing' | 'too_few_players' | null;
  /** Only if it is not the standard start. */
  start_fen?: Fen;
  late_entry: boolean;
  club_id: string | null;
  created_at: Time;
  ended_at: Time | null;
};

/** A player of a tournament. */
export interface TournamentEntry {
  user: User;
  seed: number;
  /** At the time of entry. */
  rating: number;
  team: string | null;
  /** In a league, the board of the team's next match; null for a reserve. */
  lineup: number | null;
  /** By whom, or for two forfeits running. */
  withdrawn: 'self' | 'arbiter' | 'forfeits' | null;
  /** In a league, the one who sets the team's line-up. */
  captain?: true;
  /** The points of a bye granted for the next round. */
  next_bye: number | null;
}

/** One pairing of a round. */
export interface TournamentBoard {
  board: number;
  /** By seat. Null only in a league, where a team has too few. */
  players: [User | null, User | null];
  /** Each player's before this round. */
  points: [number, number];
  /** Null in a draft, and where nobody was called. The room opens once both players are out of other battles. */
  room_id: string | null;
  /** Null where `room_id` is. */
  battle_id: string | null;
  result: BoardResult;
  forfeit: boolean;
  /** Its battle was aborted, so an arbiter must set the result. */
  aborted?: true;
  /** In an amended draft of a Swiss: a second meeting. */
  met_before?: true;
}

/** A match of a league's round. The first team has seat 0 on the match's boards 1, 3, 5… */
export interface TeamMatch {
  /**
   * @minItems 2
   * @maxItems 2
   */
  teams: [string, string];
  /** It has `team_size` boards from this one. */
  first_board: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  board_points: [number, number];
  /** Null until it is over. */
  match_points: [number, number] | null;
}

/** The pairings and results of a round. */
export interface TournamentRound {
  number: number;
  boards: TournamentBoard[];
  byes: User[];
  /** For each of `byes`; 0 is a rest. */
  bye_points: number[];
  /** Only in a league. */
  matches?: TeamMatch[];
}

/** One round of one player. Only a game has `opponent`, `seat`, `board` and `forfeit`. */
export interface CrosstableCell {
  kind: 'missed' | 'bye' | 'pending' | 'played';
  points: number;
  /** After this round. */
  total: number;
  /** Their `seed`. */
  opponent?: number;
  seat?: SeatIndex;
  board?: number;
  forfeit?: boolean;
}

/** A player's place. A win is 2 points, and a draw 1. */
export interface TournamentStanding {
  /** Shared by those tied in everything. */
  rank: number;
  user: User;
  points: number;
  /** By the name of each tie-break. */
  tiebreaks: {
    [k: string]: number;
  };
  seed: number;
  team: string | null;
  withdrawn: boolean;
  /** Only if `crosstable` was asked for. */
  rounds?: CrosstableCell[];
}

/** A team's place: in a league by match points and then board points, else by the least `rank_sum`. */
export interface TeamStanding {
  rank: number;
  team: string;
  match_points?: number;
  board_points?: number;
  /** Of its best `team_size` members. */
  rank_sum?: number;
}

/** How the receiver stands in a tournament. */
export type OwnEntry = TournamentEntry & {
  rank: number;
  points: number;
  /** Theirs in the latest round. */
  board: TournamentBoard | null;
  /** The points of their bye in the latest round. */
  bye: number | null;
};

/** A tournament in a list. */
export type ListedTournament = Tournament & {
  /** That of the user asked about, once it is finished. */
  place?: number;
};

/** A board as the audience sees it now, which is `delay_ms` behind. */
export interface LiveBoard {
  round: number;
  board: number;
  /** Of two views of one round's board, the higher is the later. */
  version: number;
  /** The moves that stand. */
  ply: number;
  fen: Fen;
  turn: SeatIndex;
  last_move?: Move;
  /** Seat 0 has the second colour, by an opening rule. */
  swapped?: true;
  /** By seat. */
  clocks_ms: [number, number];
  /** While it is not, and has no result, the clock of `turn` runs. */
  paused: boolean;
  result: BoardResult;
}

/** An entry of a tournament's record. */
export interface TournamentAction {
  action:
    | 'create'
    | 'update'
    | 'add_arbiter'
    | 'remove_arbiter'
    | 'enter'
    | 'withdraw'
    | 'restore'
    | 'team'
    | 'lineup'
    | 'bye'
    | 'draft'
    | 'amend'
    | 'discard_draft'
    | 'start_round'
    | 'result'
    | 'pause'
    | 'resume'
    | 'add_time'
    | 'finish'
    | 'cancel';
  /** Null where the server acted. */
  by: User | null;
  /** Whom it concerns. */
  user: User | null;
  round: number | null;
  board: number | null;
  /** Such as `1-0 → 0-1`, a team, the points of a bye, the milliseconds added or the settings changed. */
  note: string;
  at: Time;
}

/** A reply that hands over a tournament. */
export type TournamentReply = Ok & {
  tournament: Tournament;
};

/** A reply that hands over a round. */
export type RoundReply = Ok & {
  round: TournamentRound;
  /** The tournament's. */
  version: number;
};

/** Creates a tournament, with the sender as its arbiter. It takes the fields of room.create, but for those about undo and rematches. */
export type TournamentCreateRequest = TableRequest &
  TournamentSettings & {
    /** By a manager: only members enter, and only the club lists it. */
    club_id?: string;
    /** Enters the club's pupils, as many as it takes. */
    pupils?: boolean;
    name: string;
    system: TournamentSystem;
  };

export type TournamentCreateReply = TournamentReply;

/** For arbiters. With `game`, it sets all of a room's terms anew. Those, `system`, `cycles`, `seeding` and a league's `team_size` are fixed once round 1 starts; `delay_ms` and `no_show_ms` count from the next round. */
export type TournamentUpdateRequest = TournamentSettings & {
  tournament_id: string;
  game?: GameName;
  rule?: Rule;
  opening?: Opening;
  fen?: Fen;
  clock?: Clock;
  rated?: boolean;
  private?: boolean;
};

export type TournamentUpdateReply = TournamentReply;

/** For arbiters. A new tournament with the same settings and arbiters. */
export interface TournamentCopyRequest {
  tournament_id: string;
  name?: string;
  starts_at?: Time;
  /** Also enters those who had not withdrawn. */
  players?: boolean;
}

export type TournamentCopyReply = TournamentReply;

/** Reads a tournament. */
export interface TournamentGetRequest {
  tournament_id: string;
}

export type TournamentGetReply = Ok & {
  tournament: Tournament;
  me: OwnEntry | null;
};

/** Public tournaments that are running, then those that are open, the largest first. With `finished` or `user_id`, the newest first. */
export type TournamentListRequest = PageRequest & {
  /** For members: that club's instead, the newest first. */
  club_id?: string;
  /** Public ones that are over instead. */
  finished?: boolean;
  /** Those that this user entered instead. One's own list also has private ones, and those that one arbitrates. */
  user_id?: string;
};

export type TournamentListReply = Ok & {
  tournaments: ListedTournament[];
  cursor: Cursor;
};

/** The unfinished tournaments that the sender plays in. */
export type TournamentMineRequest = Record<string, never>;

export type TournamentMineReply = Ok & {
  tournaments: {
    tournament: Tournament;
    me: OwnEntry;
  }[];
};

/** All entries, by seed. */
export interface TournamentPlayersRequest {
  tournament_id: string;
}

export type TournamentPlayersReply = Ok & {
  players: TournamentEntry[];
};

/** Reads a round that has started. */
export interface TournamentRoundRequest {
  tournament_id: string;
  round: number;
}

export type TournamentRoundReply = RoundReply;

/** The ranking, the best first. */
export type TournamentStandingsRequest = PageRequest & {
  tournament_id: string;
  crosstable?: boolean;
};

export type TournamentStandingsReply = Ok & {
  standings: TournamentStanding[];
  /** All of them, on every page. */
  teams: TeamStanding[];
  /** The tournament's. */
  version: number;
  cursor: Cursor;
};

/** The record of what arbiters and the server did, newest first. */
export type TournamentActionsRequest = PageRequest & {
  tournament_id: string;
};

export type TournamentActionsReply = Ok & {
  actions: TournamentAction[];
  cursor: Cursor;
};

/** This connection then gets tournament.changed and tournament.board. Send it again to change the boards. */
export interface TournamentFollowRequest {
  tournament_id: string;
  /** The numbers of those to send, in every round; by default all. */
  boards?: number[];
}

export type TournamentFollowReply = Ok & {
  tournament: Tournament;
  /** Of the latest round, by board. */
  results: BoardResult[];
  /** The last view of each that has one. Under a delay it may be of an earlier round. */
  boards: LiveBoard[];
};

/** Stops following. */
export interface TournamentUnfollowRequest {
  tournament_id: string;
}

export type TournamentUnfollowReply = Ok;

/** Enters a player, or restores one. Once round 1 has started, a round robin takes nobody, and a league only more members of its teams, from arbiters. Only those who withdrew themselves come back unaided. */
export interface TournamentJoinRequest {
  tournament_id: string;
  /** By default oneself. Only arbiters may name another. */
  user_id?: string;
  /** Up to 20 characters; a league needs it. An arbiter may change it this way. */
  team?: string;
}

export type TournamentJoinReply = Ok;

/** Takes a player out of later rounds. Before round 1 it removes the entry. */
export interface TournamentWithdrawRequest {
  tournament_id: string;
  /** By default oneself. Only arbiters may name another. */
  user_id?: string;
}

export type TournamentWithdrawReply = Ok;

/** For arbiters. Enters a pasted list, and says what became of each line. */
export interface TournamentEnterRequest {
  tournament_id: string;
  /** A player a line: an account name or a nickname, and perhaps a team after a comma or a tab. */
  text: string;
}

export type TournamentEnterReply = Ok & {
  entered: number;
  problems: {
    line: number;
    text: string;
    /** `duplicate`: entered already. */
    problem:
      'unknown_user' | 'duplicate' | 'blocked' | 'team_needed' | 'bad_team' | 'entries_closed' | 'tournament_full';
  }[];
};

/** For arbiters. Names another, or with `remove` dismisses one other than the creator. */
export interface TournamentArbiterRequest {
  tournament_id: string;
  user_id?: string;
  /** An account name or a nickname, in place of `user_id`. */
  name?: string;
  remove?: boolean;
}

export type TournamentArbiterReply = TournamentReply;

/** For arbiters. Leaves a player out of a Swiss's next round. */
export interface TournamentByeRequest {
  tournament_id: string;
  user_id: string;
  points?: number;
  /** Takes it back. */
  remove?: boolean;
}

export type TournamentByeReply = Ok;

/** For arbiters, and a team's captain: its first entry that has not withdrawn. Sets who plays the team's next matches. */
export interface TournamentLineupRequest {
  tournament_id: string;
  team: string;
  /** By board. Other members fill any boards left, in order of entry. */
  user_ids: string[];
}

export type TournamentLineupReply = Ok;

/** For arbiters. Gives the next round's draft, and pairs it if there is none. A change of entries or results discards it. Refused as tournament.start_round is. */
export interface TournamentDraftRequest {
  tournament_id: string;
  /** Drops any amendments. */
  anew?: boolean;
}

export type TournamentDraftReply = RoundReply;

/** For arbiters. Two players of the draft change places: boards, seats or a bye. Outside a Swiss, only the two of one board in a round robin, or team-mates in a league. */
export interface TournamentAmendRequest {
  tournament_id: string;
  /** User ids. */
  swap: [string, string];
  /** It is a `conflict` if the tournament has changed since. */
  version?: number;
}

export type TournamentAmendReply = RoundReply;

/** For arbiters. Starts the draft, or pairs the round. `wrong_state` has the detail `round_running`, `no_pairing`, `too_few_players` or `tournament_over`. */
export interface TournamentStartRoundRequest {
  tournament_id: string;
  /** It is `wrong_state` unless this is the next. */
  round?: number;
}

export type TournamentStartRoundReply = RoundReply;

/** For arbiters. Ends a running battle, or corrects a finished one. */
export interface TournamentResultRequest {
  tournament_id: string;
  round: number;
  board: number;
  /** Not `*`. */
  result: BoardResult;
  /** By default only `0-0` is one. */
  forfeit?: boolean;
}

export type TournamentResultReply = Ok;

/** For arbiters. Stops or restarts a board's clocks. A pause ends by itself after two hours. */
export interface TournamentPauseRequest {
  tournament_id: string;
  round: number;
  board: number;
  paused: boolean;
}

export type TournamentPauseReply = Ok;

/** For arbiters. Adds to a player's total, and to the time for the move that they are thinking about. */
export interface TournamentAddTimeRequest {
  tournament_id: string;
  round: number;
  board: number;
  seat: SeatIndex;
  ms: number;
}

export type TournamentAddTimeReply = Ok;

/** For arbiters. Makes the latest round the last: the tournament is finished once that has all its results. */
export interface TournamentFinishRequest {
  tournament_id: string;
}

export type TournamentFinishReply = TournamentReply;

/** For arbiters and admins. Aborts its battles, and gives no places. */
export interface TournamentCancelRequest {
  tournament_id: string;
}

export type TournamentCancelReply = TournamentReply;

/** To followers: a board has started, moved, paused or ended, or its result has been set or corrected. */
export type TournamentBoardEvent = LiveBoard & {
  type: 'tournament.board';
  tournament_id: string;
};

/** To followers, at most twice a second: anything but a move has changed. */
export interface TournamentChangedEvent {
  type: 'tournament.changed';
  tournament_id: string;
  tournament: Tournament;
  /** Of the latest round, by board. */
  results: BoardResult[];
}

/** To a player, following or not: they were entered or withdrawn, their board has a result, a round has started or ended, or the schedule has changed. */
export interface TournamentStatusEvent {
  type: 'tournament.status';
  tournament_id: string;
  tournament: Tournament;
  me: OwnEntry | null;
}

/** For each type of request, its fields and its reply. */
export interface Requests {
  ping: [PingRequest, PingReply];
  'site.get': [SiteGetRequest, SiteGetReply];
  'site.releases': [SiteReleasesRequest, SiteReleasesReply];
  'auth.guest': [AuthGuestRequest, AuthGuestReply];
  'auth.resume': [AuthResumeRequest, AuthResumeReply];
  'auth.register': [AuthRegisterRequest, AuthRegisterReply];
  'auth.email_code': [AuthEmailCodeRequest, AuthEmailCodeReply];
  'auth.login': [AuthLoginRequest, AuthLoginReply];
  'auth.forgot': [AuthForgotRequest, AuthForgotReply];
  'auth.reset': [AuthResetRequest, AuthResetReply];
  'auth.qq_start': [AuthQqStartRequest, AuthQqStartReply];
  'auth.qq_finish': [AuthQqFinishRequest, AuthQqFinishReply];
  'auth.logout': [AuthLogoutRequest, AuthLogoutReply];
  'email.bind': [EmailBindRequest, EmailBindReply];
  'email.confirm': [EmailConfirmRequest, EmailConfirmReply];
  'account.get': [AccountGetRequest, AccountGetReply];
  'account.password': [AccountPasswordRequest, AccountPasswordReply];
  'account.delete': [AccountDeleteRequest, AccountDeleteReply];
  'user.rename': [UserRenameRequest, UserRenameReply];
  'user.avatar': [UserAvatarRequest, UserAvatarReply];
  'user.block': [UserBlockRequest, UserBlockReply];
  'admin.mute': [AdminMuteRequest, AdminMuteReply];
  'admin.ban': [AdminBanRequest, AdminBanReply];
  'admin.sanctions': [AdminSanctionsRequest, AdminSanctionsReply];
  'admin.find_users': [AdminFindUsersRequest, AdminFindUsersReply];
  'admin.guests': [AdminGuestsRequest, AdminGuestsReply];
  'admin.abort': [AdminAbortRequest, AdminAbortReply];
  'admin.announce': [AdminAnnounceRequest, AdminAnnounceReply];
  'admin.reports': [AdminReportsRequest, AdminReportsReply];
  'admin.resolve': [AdminResolveRequest, AdminResolveReply];
  'admin.open_table': [AdminOpenTableRequest, AdminOpenTableReply];
  'admin.tables': [AdminTablesRequest, AdminTablesReply];
  'admin.close_table': [AdminCloseTableRequest, AdminCloseTableReply];
  'admin.export': [AdminExportRequest, AdminExportReply];
  'admin.password': [AdminPasswordRequest, AdminPasswordReply];
  'admin.audit': [AdminAuditRequest, AdminAuditReply];
  'chat.send': [ChatSendRequest, ChatSendReply];
  'chat.history': [ChatHistoryRequest, ChatHistoryReply];
  'chat.phrases': [ChatPhrasesRequest, ChatPhrasesReply];
  'watch.users': [WatchUsersRequest, WatchUsersReply];
  'watch.mute': [WatchMuteRequest, WatchMuteReply];
  'watch.kick': [WatchKickRequest, WatchKickReply];
  'watch.guests': [WatchGuestsRequest, WatchGuestsReply];
  'report.send': [ReportSendRequest, ReportSendReply];
  'club.create': [ClubCreateRequest, ClubCreateReply];
  'club.get': [ClubGetRequest, ClubGetReply];
  'club.list': [ClubListRequest, ClubListReply];
  'club.find': [ClubFindRequest, ClubFindReply];
  'club.edit': [ClubEditRequest, ClubEditReply];
  'club.close': [ClubCloseRequest, ClubCloseReply];
  'club.join': [ClubJoinRequest, ClubJoinReply];
  'club.leave': [ClubLeaveRequest, ClubLeaveReply];
  'club.applicants': [ClubApplicantsRequest, ClubApplicantsReply];
  'club.answer': [ClubAnswerRequest, ClubAnswerReply];
  'club.appoint': [ClubAppointRequest, ClubAppointReply];
  'club.remove': [ClubRemoveRequest, ClubRemoveReply];
  'club.members': [ClubMembersRequest, ClubMembersReply];
  'club.ranking': [ClubRankingRequest, ClubRankingReply];
  'club.battles': [ClubBattlesRequest, ClubBattlesReply];
  'club.progress': [ClubProgressRequest, ClubProgressReply];
  'club.add_pupils': [ClubAddPupilsRequest, ClubAddPupilsReply];
  'club.new_cards': [ClubNewCardsRequest, ClubNewCardsReply];
  'club.keep_pupils': [ClubKeepPupilsRequest, ClubKeepPupilsReply];
  'club.release_pupils': [ClubReleasePupilsRequest, ClubReleasePupilsReply];
  'club.delete_pupils': [ClubDeletePupilsRequest, ClubDeletePupilsReply];
  'bot.add': [BotAddRequest, BotAddReply];
  'bot.play': [BotPlayRequest, BotPlayReply];
  'bot.duel': [BotDuelRequest, BotDuelReply];
  'bot.hint': [BotHintRequest, BotHintReply];
  'position.analyse': [PositionAnalyseRequest, PositionAnalyseReply];
  'review.start': [ReviewStartRequest, ReviewStartReply];
  'review.get': [ReviewGetRequest, ReviewGetReply];
  'admin.fair_play': [AdminFairPlayRequest, AdminFairPlayReply];
  'admin.refund': [AdminRefundRequest, AdminRefundReply];
  'user.search': [UserSearchRequest, UserSearchReply];
  'friend.follow': [FriendFollowRequest, FriendFollowReply];
  'friend.list': [FriendListRequest, FriendListReply];
  'friend.get': [FriendGetRequest, FriendGetReply];
  'invite.setting': [InviteSettingRequest, InviteSettingReply];
  'library.paste': [LibraryPasteRequest, LibraryPasteReply];
  'library.upload': [LibraryUploadRequest, LibraryUploadReply];
  'library.chunk': [LibraryChunkRequest, LibraryChunkReply];
  'library.import': [LibraryImportRequest, LibraryImportReply];
  'library.save': [LibrarySaveRequest, LibrarySaveReply];
  'library.set_private': [LibrarySetPrivateRequest, LibrarySetPrivateReply];
  'library.rename': [LibraryRenameRequest, LibraryRenameReply];
  'library.delete': [LibraryDeleteRequest, LibraryDeleteReply];
  'library.get': [LibraryGetRequest, LibraryGetReply];
  'library.export': [LibraryExportRequest, LibraryExportReply];
  'library.search': [LibrarySearchRequest, LibrarySearchReply];
  'library.moves': [LibraryMovesRequest, LibraryMovesReply];
  'admin.library': [AdminLibraryRequest, AdminLibraryReply];
  'admin.clear_library': [AdminClearLibraryRequest, AdminClearLibraryReply];
  'user.get': [UserGetRequest, UserGetReply];
  'user.results': [UserResultsRequest, UserResultsReply];
  'leaderboard.get': [LeaderboardGetRequest, LeaderboardGetReply];
  'lobby.tables': [LobbyTablesRequest, LobbyTablesReply];
  'lobby.online': [LobbyOnlineRequest, LobbyOnlineReply];
  'lobby.queue': [LobbyQueueRequest, LobbyQueueReply];
  'lobby.follow': [LobbyFollowRequest, LobbyFollowReply];
  'lobby.unfollow': [LobbyUnfollowRequest, LobbyUnfollowReply];
  'match.join': [MatchJoinRequest, MatchJoinReply];
  'match.leave': [MatchLeaveRequest, MatchLeaveReply];
  'invite.send': [InviteSendRequest, InviteSendReply];
  'invite.list': [InviteListRequest, InviteListReply];
  'invite.answer': [InviteAnswerRequest, InviteAnswerReply];
  'puzzle.next': [PuzzleNextRequest, PuzzleNextReply];
  'puzzle.get': [PuzzleGetRequest, PuzzleGetReply];
  'puzzle.daily': [PuzzleDailyRequest, PuzzleDailyReply];
  'puzzle.try': [PuzzleTryRequest, PuzzleTryReply];
  'puzzle.hint': [PuzzleHintRequest, PuzzleHintReply];
  'puzzle.progress': [PuzzleProgressRequest, PuzzleProgressReply];
  'puzzle.retry': [PuzzleRetryRequest, PuzzleRetryReply];
  'puzzle_set.create': [PuzzleSetCreateRequest, PuzzleSetCreateReply];
  'puzzle_set.rename': [PuzzleSetRenameRequest, PuzzleSetRenameReply];
  'puzzle_set.delete': [PuzzleSetDeleteRequest, PuzzleSetDeleteReply];
  'puzzle_set.list': [PuzzleSetListRequest, PuzzleSetListReply];
  'puzzle_set.get': [PuzzleSetGetRequest, PuzzleSetGetReply];
  'puzzle_set.add': [PuzzleSetAddRequest, PuzzleSetAddReply];
  'puzzle_set.remove': [PuzzleSetRemoveRequest, PuzzleSetRemoveReply];
  'puzzle_set.read': [PuzzleSetReadRequest, PuzzleSetReadReply];
  'homework.give': [HomeworkGiveRequest, HomeworkGiveReply];
  'homework.withdraw': [HomeworkWithdrawRequest, HomeworkWithdrawReply];
  'homework.list': [HomeworkListRequest, HomeworkListReply];
  'homework.report': [HomeworkReportRequest, HomeworkReportReply];
  'replay.get': [ReplayGetRequest, ReplayGetReply];
  'replay.list': [ReplayListRequest, ReplayListReply];
  'replay.share': [ReplayShareRequest, ReplayShareReply];
  'replay.export': [ReplayExportRequest, ReplayExportReply];
  'position.get': [PositionGetRequest, PositionGetReply];
  'room.create': [RoomCreateRequest, RoomCreateReply];
  'room.join': [RoomJoinRequest, RoomJoinReply];
  'room.get': [RoomGetRequest, RoomGetReply];
  'room.quick': [RoomQuickRequest, RoomQuickReply];
  'room.switch': [RoomSwitchRequest, RoomSwitchReply];
  'room.ready': [RoomReadyRequest, RoomReadyReply];
  'room.leave': [RoomLeaveRequest, RoomLeaveReply];
  'room.kick': [RoomKickRequest, RoomKickReply];
  'battle.move': [BattleMoveRequest, BattleMoveReply];
  'battle.resign': [BattleResignRequest, BattleResignReply];
  'battle.offer': [BattleOfferRequest, BattleOfferReply];
  'battle.answer': [BattleAnswerRequest, BattleAnswerReply];
  'watch.list': [WatchListRequest, WatchListReply];
  'watch.join': [WatchJoinRequest, WatchJoinReply];
  'watch.link': [WatchLinkRequest, WatchLinkReply];
  'watch.leave': [WatchLeaveRequest, WatchLeaveReply];
  'site.claim': [SiteClaimRequest, SiteClaimReply];
  'admin.overview': [AdminOverviewRequest, AdminOverviewReply];
  'admin.activity': [AdminActivityRequest, AdminActivityReply];
  'account.export': [AccountExportRequest, AccountExportReply];
  'account.declare_bot': [AccountDeclareBotRequest, AccountDeclareBotReply];
  'token.create': [TokenCreateRequest, TokenCreateReply];
  'token.list': [TokenListRequest, TokenListReply];
  'token.revoke': [TokenRevokeRequest, TokenRevokeReply];
  'study.create': [StudyCreateRequest, StudyCreateReply];
  'study.join': [StudyJoinRequest, StudyJoinReply];
  'study.leave': [StudyLeaveRequest, StudyLeaveReply];
  'study.ping': [StudyPingRequest, StudyPingReply];
  'study.followers': [StudyFollowersRequest, StudyFollowersReply];
  'study.list': [StudyListRequest, StudyListReply];
  'study.move': [StudyMoveRequest, StudyMoveReply];
  'study.line': [StudyLineRequest, StudyLineReply];
  'study.draw': [StudyDrawRequest, StudyDrawReply];
  'study.comment': [StudyCommentRequest, StudyCommentReply];
  'study.promote': [StudyPromoteRequest, StudyPromoteReply];
  'study.cut': [StudyCutRequest, StudyCutReply];
  'study.show': [StudyShowRequest, StudyShowReply];
  'study.grant': [StudyGrantRequest, StudyGrantReply];
  'study.rename': [StudyRenameRequest, StudyRenameReply];
  'study.delete': [StudyDeleteRequest, StudyDeleteReply];
  'study.export': [StudyExportRequest, StudyExportReply];
  'study.save': [StudySaveRequest, StudySaveReply];
  'study.say': [StudySayRequest, StudySayReply];
  'study.chat': [StudyChatRequest, StudyChatReply];
  'tournament.create': [TournamentCreateRequest, TournamentCreateReply];
  'tournament.update': [TournamentUpdateRequest, TournamentUpdateReply];
  'tournament.copy': [TournamentCopyRequest, TournamentCopyReply];
  'tournament.get': [TournamentGetRequest, TournamentGetReply];
  'tournament.list': [TournamentListRequest, TournamentListReply];
  'tournament.mine': [TournamentMineRequest, TournamentMineReply];
  'tournament.players': [TournamentPlayersRequest, TournamentPlayersReply];
  'tournament.round': [TournamentRoundRequest, TournamentRoundReply];
  'tournament.standings': [TournamentStandingsRequest, TournamentStandingsReply];
  'tournament.actions': [TournamentActionsRequest, TournamentActionsReply];
  'tournament.follow': [TournamentFollowRequest, TournamentFollowReply];
  'tournament.unfollow': [TournamentUnfollowRequest, TournamentUnfollowReply];
  'tournament.join': [TournamentJoinRequest, TournamentJoinReply];
  'tournament.withdraw': [TournamentWithdrawRequest, TournamentWithdrawReply];
  'tournament.enter': [TournamentEnterRequest, TournamentEnterReply];
  'tournament.arbiter': [TournamentArbiterRequest, TournamentArbiterReply];
  'tournament.bye': [TournamentByeRequest, TournamentByeReply];
  'tournament.lineup': [TournamentLineupRequest, TournamentLineupReply];
  'tournament.draft': [TournamentDraftRequest, TournamentDraftReply];
  'tournament.amend': [TournamentAmendRequest, TournamentAmendReply];
  'tournament.start_round': [TournamentStartRoundRequest, TournamentStartRoundReply];
  'tournament.result': [TournamentResultRequest, TournamentResultReply];
  'tournament.pause': [TournamentPauseRequest, TournamentPauseReply];
  'tournament.add_time': [TournamentAddTimeRequest, TournamentAddTimeReply];
  'tournament.finish': [TournamentFinishRequest, TournamentFinishReply];
  'tournament.cancel': [TournamentCancelRequest, TournamentCancelReply];
}

/** Each type of event. */
export interface Events {
  'table.opened': TableOpenedEvent;
  'site.announcement': SiteAnnouncementEvent;
  'chat.message': ChatMessageEvent;
  'watch.muted': WatchMutedEvent;
  'club.changed': ClubChangedEvent;
  'rating.refunded': RatingRefundedEvent;
  'battle.rated': BattleRatedEvent;
  'lobby.changed': LobbyChangedEvent;
  'match.found': MatchFoundEvent;
  'invite.received': InviteReceivedEvent;
  'invite.answered': InviteAnsweredEvent;
  'room.changed': RoomChangedEvent;
  'room.watchers': RoomWatchersEvent;
  'room.removed': RoomRemovedEvent;
  'battle.moved': BattleMovedEvent;
  'battle.step': BattleStepEvent;
  'battle.captured': BattleCapturedEvent;
  'battle.offered': BattleOfferedEvent;
  'battle.offer_closed': BattleOfferClosedEvent;
  'battle.undone': BattleUndoneEvent;
  'battle.ended': BattleEndedEvent;
  'study.changed': StudyChangedEvent;
  'study.said': StudySaidEvent;
  'tournament.board': TournamentBoardEvent;
  'tournament.changed': TournamentChangedEvent;
  'tournament.status': TournamentStatusEvent;
}
