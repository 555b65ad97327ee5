import { PagedList } from '../../components/paged-list';
import type { Tournament, TournamentAction } from '../../protocol/types';
import { client } from '../../services/client';
import { dateText, nameOf } from '../../texts/phrases';
import { defineTexts, lookUp, texts } from '../../texts/texts';
import { tournamentWords } from '../../texts/tournaments';
import { settingsWords } from './settings-texts';
import { SCORES, spanText, words } from './texts';

const logWords = defineTexts<{ automatic: string; actions: Record<TournamentAction['action'], string> }>(
  {
    automatic: 'Automatic',
    actions: {
      create: 'Created',
      update: 'Settings changed',
      add_arbiter: 'Arbiter named',
      remove_arbiter: 'Arbiter removed',
      enter: 'Entered',
      withdraw: 'Withdrawn',
      restore: 'Put back in',
      team: 'Team changed',
      lineup: 'Line-up set',
      bye: 'Bye',
      draft: 'Draft paired',
      amend: 'Draft amended',
      discard_draft: 'Draft discarded',
      start_round: 'Round started',
      result: 'Result set',
      pause: 'Paused',
      resume: 'Resumed',
      add_time: 'Time added',
      finish: 'Finished',
      cancel: 'Cancelled',
    },
  },
  {
    automatic: '系统',
    actions: {
      create: '创建比赛',
      update: '修改设置',
      add_arbiter: '任命裁判',
      remove_arbiter: '移除裁判',
      enter: '报名',
      withdraw: '退赛',
      restore: '恢复参赛',
      team: '更改队伍',
      lineup: '排定出场名单',
      bye: '轮空',
      draft: '生成编排',
      amend: '调整编排',
      discard_draft: '作废编排',
      start_round: '开赛',
      result: '判定结果',
      pause: '暂停',
      resume: '继续',
      add_time: '加时',
      finish: '结束比赛',
      cancel: '取消比赛',
    },
  },
);

/** By the names that the record has for them. */
function settingNames(): Record<string, string> {
  const [t, s, w] = [texts(), settingsWords(), words()];
  return {
    name: s.name,
    description: s.description,
    system: s.system,
    rounds: s.rounds,
    seeding: s.seeding,
    terms: [t.game, t.rule, t.clock].join('/'),
    cycles: w.double,
    team_size: w.team,
    tiebreaks: s.tiebreaks,
    late_entry: s.lateEntry,
    no_show_ms: s.noShow,
    delay_ms: s.delay,
    break_ms: s.between,
    starts_at: s.start,
  };
}

function noteText({ action, note }: TournamentAction): string {
  const isNumber = /^\d+$/.test(note);
  if (action === 'add_time' && isNumber) return spanText(Number(note));
  if (action === 'bye' && isNumber) return tournamentWords().points(Number(note));
  if (action === 'update') return note.replace(/\w+/g, (word) => lookUp(settingNames(), word) ?? word);
  if (action !== 'result') return note;
  return note.replace('* → ', '').replace(/\S+/g, (word) => lookUp(SCORES, word) ?? word);
}

function Entry({ entry }: { entry: TournamentAction }) {
  const { action, by, user, round, board, at } = entry;
  const [w, l] = [words(), logWords()];
  const facts = [
    lookUp(l.actions, action) ?? action,
    round && w.roundOf(round),
    board && w.boardOf(board),
    user && nameOf(user),
    noteText(entry),
  ];
  return (
    <li>
      <p class="summary">
        <span>{facts.filter(Boolean).join(' · ')}</span>
        <span class="hint">
          {dateText(at)} · <bdi>{by ? nameOf(by) : l.automatic}</bdi>
        </span>
      </p>
    </li>
  );
}

export function ActionLog({ tournament }: { tournament: Tournament }) {
  const load = async (from: string | undefined) => {
    const { actions, cursor } = await client.request('tournament.actions', {
      tournament_id: tournament.id,
      cursor: from,
    });
    return { items: actions, cursor };
  };
  return <PagedList class="list" load={load} show={(entry) => <Entry entry={entry} />} emptyText="" />;
}
