// What is said wherever a game can be made public in the library.
import { defineTexts } from '../texts/texts';

export const publishWords = defineTexts(
  {
    opponentHidden: 'The battle was private, so others see your opponent’s name only once they publish it too.',
    errors: {
      site: 'You are muted on this site for now, and can keep games only for yourself.',
      duplicate: 'This game is public in the library already.',
      library_full: 'You have no room left in the library.',
    },
  },
  {
    opponentHidden: '这是私密对局。对手也公开这盘棋之后，别人才能看到对手的名字。',
    errors: {
      site: '你已被全站禁言，暂时只能保存仅自己可见的棋谱。',
      duplicate: '棋谱库里已经公开了这盘棋。',
      library_full: '你在棋谱库的空间已经用完。',
    },
  },
);
