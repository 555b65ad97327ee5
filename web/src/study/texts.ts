import { defineTexts } from '../texts/texts';

export const words = defineTexts(
  {
    versus: (first: string, second: string) => `${first} vs ${second}`,
    noSuchReplay: 'There is no such replay. The link or code may be wrong, or the battle is private.',
    play: 'Play the moves',
    pause: 'Pause',
    speed: (times: number) => `Speed ${times}×`,
    slider: 'Move',
    review: 'Review',
    tryMoves: 'Try moves',
    playHere: 'Play a game',

    share: 'Share',
    qrCode: 'QR code of the link',
    shareCode: 'Share code',
    shareLink: 'Share link',
    shareHint: 'Anyone with the link or the code can watch this replay, without an account.',

    download: 'Download',
    formats: { pgn: 'PGN', 'pgn-wxf': 'PGN (WXF)', 'pgn-iccs': 'PGN (ICCS)', dhtmlxq: 'DhtmlXQ', sgf: 'SGF' },
    formatHints: {
      pgn: 'Chinese moves, such as 炮二平五',
      'pgn-wxf': 'Moves such as C2.5',
      'pgn-iccs': 'Coordinates, such as H2-E2',
      dhtmlxq: 'For posting on xiangqi forums',
      sgf: 'Most gomoku programs open this',
    },
    openInBrowser: 'If no file is saved, tap ··· at the top and open this page in your browser.',

    keep: 'Save',
    keepInLibrary: 'Save to the library',
    onlyMe: 'Only I may see it',
    kept: 'Saved to the library.',
    keptAlready: 'The library has this game already.',
  },
  {
    versus: (first, second) => `${first} 对 ${second}`,
    noSuchReplay: '找不到这盘棋。可能是链接或分享码不对，或者这是私密对局。',
    play: '自动播放',
    pause: '暂停',
    speed: (times) => `${times} 倍速`,
    slider: '步数',
    review: '复盘分析',
    tryMoves: '试走',
    playHere: '我也来下一盘',

    share: '分享',
    qrCode: '分享链接的二维码',
    shareCode: '分享码',
    shareLink: '分享链接',
    shareHint: '有链接或分享码就能看这盘棋，不用登录。',

    download: '下载',
    formats: { pgn: 'PGN', 'pgn-wxf': 'PGN（WXF）', 'pgn-iccs': 'PGN（ICCS）', dhtmlxq: 'DhtmlXQ', sgf: 'SGF' },
    formatHints: {
      pgn: '中文着法，如“炮二平五”',
      'pgn-wxf': '字母着法，如 C2.5',
      'pgn-iccs': '坐标着法，如 H2-E2',
      dhtmlxq: '东萍格式，可以贴到象棋论坛',
      sgf: '多数五子棋软件都能打开',
    },
    openInBrowser: '如果没有开始下载，请点右上角的 ···，选择在浏览器中打开。',

    keep: '收藏',
    keepInLibrary: '存入棋谱库',
    onlyMe: '只有我能看',
    kept: '已存入棋谱库。',
    keptAlready: '棋谱库里已经有这盘棋了。',
  },
);
