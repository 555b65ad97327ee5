import { defineTexts } from '../../texts/texts';

export const words = defineTexts(
  {
    title: 'Fair play',
    caution: 'This is evidence for you to judge. Strong players agree with the engine, and a class shares an address.',
    moves: 'Moves',
    columns: ['From move 11', 'Player', 'Peers'],
    battles: 'Rated battles',
    reviewedMoves: 'Moves reviewed',
    agreement: 'The engine’s choice',
    median: 'Median time',
    variation: 'Variation of times',
    peers: (count: number) =>
      count === 0
        ? 'No established player of about this rating has a battle to compare.'
        : `Peers are established players of about this rating: ${count} here. Low variation means a steady rhythm.`,
    review: (count: number) => `Review ${count} more ${count === 1 ? 'battle' : 'battles'}`,
    reviewing: (left: number) => `Reviewing: ${left} left`,
    wins: (count: number) => `Where ${count} rated ${count === 1 ? 'win' : 'wins'} came from`,
    beatenColumns: ['Opponent', 'Won', 'Short', 'Points'],
    sameAddress: 'same address',
    neighbours: 'Accounts at the same addresses',
    neighbourColumns: ['Account', 'Shared', 'Last seen'],
    noNeighbours: 'None in the last 90 days.',
    refund: 'Refund opponents',
    refundEffect: 'Everyone who lost points to this player gets them back, in every game. This cannot be undone.',
    period: 'Battles',
    allTime: 'All',
    lastDays: (days: number) => `Of the last ${days} days`,
    refunded: (points: number, users: number) => `Points given back: ${points}. Players: ${users}.`,
  },
  {
    title: '公平性核查',
    caution: '以下只是供你判断的线索：高手本来就常与引擎一致，同一个班级也会共用网络地址。',
    moves: '着法',
    columns: ['第 11 步起', '本人', '同水平'],
    battles: '计分对局',
    reviewedMoves: '已分析步数',
    agreement: '与引擎首选一致',
    median: '用时中位数',
    variation: '用时波动',
    peers: (count) =>
      count === 0
        ? '还没有等级分相近的已定级棋友可供比较。'
        : `“同水平”是等级分相近的 ${count} 位已定级棋友。波动越小，落子节奏越均匀。`,
    review: (count) => `再分析 ${count} 局`,
    reviewing: (left) => `分析中，还剩 ${left} 局`,
    wins: (count) => `${count} 局计分胜局的来源`,
    beatenColumns: ['对手', '胜局', '短局', '得分'],
    sameAddress: '同一地址',
    neighbours: '共用网络地址的账号',
    neighbourColumns: ['账号', '地址数', '最近登录'],
    noNeighbours: '最近 90 天没有。',
    refund: '返还对手积分',
    refundEffect: '所有输给这位棋友的等级分都会返还，包括各个棋种。此操作不能撤销。',
    period: '对局范围',
    allTime: '全部',
    lastDays: (days) => `最近 ${days} 天`,
    refunded: (points, users) => `已向 ${users} 位棋友返还 ${points} 分。`,
  },
);
