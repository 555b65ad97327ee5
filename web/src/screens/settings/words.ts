import { defineTexts } from '../../texts/texts';

export const words = defineTexts(
  {
    skin: 'Board and pieces',
    skins: { wood: 'Boxwood', paper: 'Lacquer', night: 'Night', pictures: 'Pictures' },
    language: 'Language',
    notation: 'Xiangqi moves',
    notations: { chinese: 'Chinese 炮二平五', wxf: 'WXF C2.5' },
    switches: {
      sound: ['Sounds', ''],
      largeText: ['Larger text', ''],
      confirmStones: ['Tap twice to place a stone', 'Guards against a slip of the finger.'],
      premoves: ['Mark a move in advance', 'It is played as soon as your turn comes.'],
    },
    logInOrRegister: 'Log in or register',
    profile: 'My profile',
    clubs: 'Clubs and classes',
    online: 'Who is online',
    install: 'Add to the home screen',
    releases: 'Version history',
    admin: 'Admin',
  },
  {
    skin: '棋盘与棋子',
    skins: { wood: '黄杨', paper: '朱漆', night: '夜间', pictures: '图形' },
    language: '语言',
    notation: '象棋记谱',
    notations: { chinese: '中文 炮二平五', wxf: 'WXF C2.5' },
    switches: {
      sound: ['音效', ''],
      largeText: ['大号文字', ''],
      confirmStones: ['五子棋点两下落子', '防止手指点偏。'],
      premoves: ['提前走子', '对方思考时先点好，轮到你就立即走出。'],
    },
    logInOrRegister: '登录或注册',
    profile: '我的主页',
    clubs: '棋社与班级',
    online: '在线棋友',
    install: '添加到桌面',
    releases: '版本记录',
    admin: '管理',
  },
);
