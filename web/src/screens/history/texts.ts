import { defineTexts } from '../../texts/texts';

export const words = defineTexts(
  {
    history: 'My battles',
    none: 'No finished battles yet.',
    verdicts: { won: 'Won', lost: 'Lost', drawn: 'Draw', aborted: 'Void' },
    against: 'vs',
    openCode: 'Open a code',
    codeOrLink: 'Share code or link',
    open: 'Open',
    notACode: 'A share code has 14 letters and digits.',
  },
  {
    history: '我的对局',
    none: '还没有下完的对局。',
    verdicts: { won: '胜', lost: '负', drawn: '和', aborted: '无效' },
    against: '对',
    openCode: '输入分享码',
    codeOrLink: '分享码或链接',
    open: '打开',
    notACode: '分享码是 14 位字母和数字。',
  },
);
