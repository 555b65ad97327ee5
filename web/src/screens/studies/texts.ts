import type { ListedStudy } from '../../protocol/types';
import { defineTexts } from '../../texts/texts';

export const words = defineTexts(
  {
    untitled: 'Study',
    about: 'A board to teach on: whoever has its link follows your moves. Any replay or record opens as one too.',
    newStudy: 'New study',
    noStudies: 'You have no studies yet.',
    noSuchStudy: 'There is no such study. The link may be wrong, or its leader has deleted it.',
    ledBy: (name: string) => `Led by ${name}`,
    standings: {
      leader: 'You lead',
      editor: 'You may edit',
      mover: 'You have the move',
      follower: 'Following the leader',
      muted: 'Following the leader',
    },
    backToLeader: 'Back to the leader',

    people: 'People',
    roles: { leader: 'Leader', editor: 'Edits', mover: 'Moves', follower: 'Follows', muted: 'Muted' },
    roleOf: (name: string) => `Role of ${name}`,
    rolesHint: 'Whoever moves may also draw. Whoever edits may also comment, promote and delete.',
    nobodyYet: 'Nobody else is here yet.',
    handOver: 'Hand over',
    takeBack: 'Take back',
    takeBackMove: 'Take the move back',

    chat: 'Chat',
    noChat: 'Nothing has been said yet.',
    chatPrompt: 'Message',
    send: 'Send',

    invite: 'Invite',
    inviteByLink: 'Invite by link',
    inviteHint: 'Anyone with the link can follow and chat, without an account.',
    copyHint: 'The library gets a copy of the study as it is now.',
    rename: 'Rename',
    title: 'Title',
    saveTitle: 'Save the title',
    delete: 'Delete',
    deleteTitle: 'Delete this study?',
    deleteStudy: 'Delete the study',
    deleteWarning: 'Its moves and comments go for everyone, and cannot be brought back. Copies in the library stay.',
  },
  {
    untitled: '研究',
    about: '讲棋用的棋盘：有链接的人都能跟着你的着法看。回放和棋谱也都可以打开来一起研究。',
    newStudy: '新建研究',
    noStudies: '你还没有研究。',
    noSuchStudy: '找不到这个研究。可能是链接不对，或者主讲已经删除了它。',
    ledBy: (name) => `主讲：${name}`,
    standings: {
      leader: '你是主讲',
      editor: '你可以编辑',
      mover: '请你来走',
      follower: '正在跟随主讲',
      muted: '正在跟随主讲',
    },
    backToLeader: '回到主讲局面',

    people: '成员',
    roles: { leader: '主讲', editor: '编辑', mover: '走棋', follower: '旁听', muted: '禁言' },
    roleOf: (name) => `${name}的身份`,
    rolesHint: '“走棋”的人也能画线；“编辑”还能写评注、调整和删除变着。',
    nobodyYet: '还没有别人进来。',
    handOver: '请他走',
    takeBack: '收回',
    takeBackMove: '收回走棋权',

    chat: '聊天',
    noChat: '还没有人说话。',
    chatPrompt: '说点什么',
    send: '发送',

    invite: '邀请',
    inviteByLink: '用链接邀请',
    inviteHint: '有链接就能旁听和聊天，不用注册。',
    copyHint: '存入棋谱库的是研究此刻的副本。',
    rename: '改名',
    title: '标题',
    saveTitle: '保存标题',
    delete: '删除',
    deleteTitle: '删除这个研究？',
    deleteStudy: '删除研究',
    deleteWarning: '着法和评注都会删除，所有人都看不到了，无法恢复。已存入棋谱库的副本不受影响。',
  },
);

export function studyTitle({ title }: ListedStudy): string {
  return title || words().untitled;
}
