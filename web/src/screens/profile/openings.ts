import { defineTexts, lookUp } from '../../texts/texts';

const words = defineTexts(
  {
    named: {
      central_cannon: 'Central Cannon',
      palace_cannon: 'Cross-Palace Cannon',
      corner_cannon: 'Palace Corner Cannon',
      pawn: 'Pawn Opening',
      elephant: 'Elephant Opening',
      horse: 'Horse Opening',
    },
    other: 'Other',
    numbered: (direct: boolean, number: number, name: string) => `${direct ? 'Direct' : 'Indirect'} ${number}, ${name}`,
  },
  {
    named: {
      central_cannon: '中炮',
      palace_cannon: '过宫炮',
      corner_cannon: '士角炮',
      pawn: '仙人指路',
      elephant: '飞相局',
      horse: '起马局',
    },
    other: '其他',
    numbered: (_direct, _number, name) => name,
  },
);

const DIRECT = '寒星 溪月 疏星 花月 残月 雨月 金星 松月 丘月 新月 瑞星 山月 游星'.split(' ');
const INDIRECT = '长星 峡月 恒星 水月 流星 云月 浦月 岚月 银月 明星 斜月 名月 彗星'.split(' ');

export function openingText(opening: string): string {
  const w = words();
  const [, family, number] = /^(direct|indirect)_(\d+)$/.exec(opening) ?? [];
  const name = (family === 'direct' ? DIRECT : INDIRECT)[Number(number) - 1];
  if (name !== undefined) return w.numbered(family === 'direct', Number(number), name);
  return lookUp(w.named, opening) ?? w.other;
}
