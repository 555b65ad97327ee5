import { defineTexts } from '../../texts/texts';

export const words = defineTexts(
  {
    title: 'API tokens',
    intro:
      'A token lets a program act for you, but never change your password or email. Changing your password ends all of them.',
    name: 'What it is for',
    scopes: {
      read: 'Read',
      play: 'Play and chat',
      library: 'Library and studies',
      organise: 'Tournaments and clubs',
      admin: 'Administration',
    },
    create: 'Make a token',
    secret: 'Your new token',
    copyNow: 'Copy it now: it is shown only this once.',
    revoke: 'Revoke',
    revokeEffect: (name: string) => `Programs that use “${name}” stop working at once.`,
    errors: { token_limit: 'You have as many tokens as one can; revoke one first.' },
    botTitle: 'Bot account',
    botEffect:
      'An account that a program plays is marked everywhere, and stays out of quick join, matchmaking and rankings. This can’t be undone.',
    declare: 'Declare this account a bot',
    declared: 'This account is a bot.',
  },
  {
    title: 'API 令牌',
    intro: '程序可凭令牌代你操作，但不能修改密码或邮箱。修改密码后，所有令牌都会失效。',
    name: '用途',
    scopes: { read: '读取', play: '对弈与聊天', library: '棋谱库与研究', organise: '比赛与俱乐部', admin: '站点管理' },
    create: '创建令牌',
    secret: '新令牌',
    copyNow: '请立即复制，令牌只显示这一次。',
    revoke: '撤销',
    revokeEffect: (name: string) => `使用“${name}”的程序将立即失效。`,
    errors: { token_limit: '令牌数量已达上限，请先撤销一个。' },
    botTitle: '程序账号',
    botEffect: '由程序下棋的账号会在各处标明，不参加快速开始、匹配和排行榜。此操作无法撤回。',
    declare: '声明为程序账号',
    declared: '此账号是程序账号。',
  },
);
