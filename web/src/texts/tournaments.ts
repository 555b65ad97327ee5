// What any screen may say of a tournament.
import type { OwnEntry, Pair, Terms, Tournament, User } from '../protocol/types';
import { dateText, nameOf, timeText } from './phrases';
import { defineTexts, texts } from './texts';

/** A later start is told by its date. */
export const COUNTDOWN_MS = 3_600_000;

export const tournamentWords = defineTexts(
  {
    tournaments: 'Tournaments',
    tournament: 'Tournament',
    all: 'All',
    systems: { swiss: 'Swiss', round_robin: 'Round robin', team_league: 'Team league' },
    playerCount: (count: number): string => (count === 1 ? '1 player' : `${count} players`),
    open: 'Open for entries',
    finished: 'Finished',
    cancelled: 'Cancelled',
    playing: (round: number, rounds: number) => `Round ${round} of ${rounds}`,
    awaited: (round: number) => `Waiting for round ${round}`,
    startsIn: (round: number, time: string) => `Round ${round} starts in ${time}`,
    startsAt: (round: number, date: string) => `Round ${round} starts ${date}`,
    stillPlaying: (count: number): string => (count === 1 ? '1 board still playing' : `${count} boards still playing`),
    boardOf: (round: number, board: number) => `Round ${round} · Board ${board}`,
    against: (side: string, name: string) => `${side} against ${name}`,
    place: (rank: number) => `Place ${rank}`,
    points: (count: number): string => (count === 1 ? '1 point' : `${count} points`),
    hasBye: 'You have a bye',
    withdrawn: 'Withdrawn',
    paused: 'Paused by the arbiter',
    seats: ['First', 'Second'] as Pair<string>,
    bothLose: 'Both lose',
  },
  {
    tournaments: '比赛',
    tournament: '赛场',
    all: '全部',
    systems: { swiss: '积分编排', round_robin: '循环赛', team_league: '团体联赛' },
    playerCount: (count) => `${count}人`,
    open: '报名中',
    finished: '已结束',
    cancelled: '已取消',
    playing: (round, rounds) => `第${round}轮，共${rounds}轮`,
    awaited: (round) => `等待第${round}轮`,
    startsIn: (round, time) => `第${round}轮 ${time} 后开始`,
    startsAt: (round, date) => `第${round}轮 ${date} 开始`,
    stillPlaying: (count) => `还有${count}台在下`,
    boardOf: (round, board) => `第${round}轮 · 第${board}台`,
    against: (side, name) => `执${side}，对 ${name}`,
    place: (rank) => `第${rank}名`,
    points: (count) => `${count}分`,
    hasBye: '本轮轮空',
    withdrawn: '已退赛',
    paused: '裁判已暂停',
    seats: ['先手', '后手'],
    bothLose: '双负',
  },
);

/** `leftMs` is the time until the next round starts by itself. */
export function phaseText(tournament: Tournament, leftMs: number | null): string {
  const { status, round, rounds, playing, starts_at: startsAt } = tournament;
  const w = tournamentWords();
  if (status === 'finished') return tournament.cancelled ? w.cancelled : w.finished;
  if (playing > 0) return w.playing(round, rounds);
  if (leftMs !== null && leftMs < COUNTDOWN_MS) return w.startsIn(round + 1, timeText(Math.max(0, leftMs)));
  if (startsAt !== null) return w.startsAt(round + 1, dateText(startsAt));
  return status === 'open' ? w.open : w.awaited(round + 1);
}

/** Under an opening rule, a seat has no fixed colour. */
export function seatNames({ game, opening }: Terms): Readonly<Pair<string>> {
  return opening ? tournamentWords().seats : texts().sides[game];
}

/** A board as one of its players is called to it. */
export function callText(terms: Terms, round: number, board: number, players: (User | null)[], ownId?: string): string {
  const w = tournamentWords();
  const seat = players[0]?.id === ownId ? 0 : 1;
  const opponent = players[1 - seat];
  return `${w.boardOf(round, board)} · ${w.against(seatNames(terms)[seat], opponent ? nameOf(opponent) : '–')}`;
}

/** What comes next for a player, and how they stand. */
export function nextText(tournament: Tournament, me: OwnEntry, leftMs: number | null): string {
  const { round, playing, cancelled } = tournament;
  const w = tournamentWords();
  if (me.board?.result === '*' && !cancelled)
    return callText(tournament, round, me.board.board, me.board.players, me.user.id);
  const phase = playing > 0 && !cancelled ? w.stillPlaying(playing) : phaseText(tournament, leftMs);
  // In a league it is the team that has a place.
  const place = tournament.system === 'team_league' ? [] : [w.place(me.rank)];
  const standing = round > 0 && !cancelled ? [...place, w.points(me.points)] : [];
  const bye = me.bye !== null && playing > 0 ? [w.hasBye] : [];
  return [...bye, me.withdrawn ? w.withdrawn : phase, ...standing].join(' · ');
}
