// What an opening rule asks of the player in turn: in words, on the board, and as buttons.
import { GAMES } from '../../boards/games';
import type { Marks } from '../../boards/marks';
import { countDeclared, hasPoint, isDecision, pointOffered, wordedMove } from '../../boards/opening';
import { fileName } from '../../boards/points';
import type { Battle, Prompt } from '../../protocol/types';
import { client } from '../../services/client';
import { attempt } from '../../services/toast';
import { defineTexts } from '../../texts/texts';
import * as css from './opening.module.css';

/** The widest square that a stone is held to. With more points open, it goes anywhere. */
const MOST_MARKED = 9 * 9;

const words = defineTexts(
  {
    place: (stone: number, black: boolean) => `Place stone ${stone} (${black ? 'black' : 'white'})`,
    onMark: ' on a marked point',
    declare: 'How many fifth stones must Black offer?',
    offer: (next: number, count: number) => `Offer fifth stone ${next} of ${count}`,
    keep: 'Tap the fifth stone that stays',
    choose: 'Choose your colour. White moves next',
    orElse: ', or:',
    take: ['Take Black', 'Take White'] as [string, string],
    stay: 'Keep Black',
    offerTen: 'Offer ten',
    waiting: {
      place: (stone: number) => `Opening: stone ${stone} is next`,
      declare: 'White names the number of fifth stones',
      offer: (done: number, count: number) => `Black offers fifth stones: ${done} of ${count}`,
      keep: 'White chooses the fifth stone',
      choose: 'Black chooses a colour',
    },
  },
  {
    place: (stone, black) => `请下第 ${stone} 手（${black ? '黑' : '白'}）`,
    onMark: '，限标记处',
    declare: '请指定黑方第五手的打点数',
    offer: (next, count) => `请下第五手打点（${next}/${count}）`,
    keep: '请点选要留下的第五手',
    choose: '请选择执黑或执白，下一手轮白',
    orElse: '，或：',
    take: ['交换，改执黑', '交换，改执白'],
    stay: '仍执黑',
    offerTen: '五手十打',
    waiting: {
      place: (stone) => `开局：等待第 ${stone} 手`,
      declare: '等待白方指定打点数',
      offer: (done, count) => `黑方正在打点（${done}/${count}）`,
      keep: '等待白方选点',
      choose: '等待黑方选择执黑或执白',
    },
  },
);

/** The points on which a tap is a legal move. */
export function openPoints({ legal }: Battle): string[] {
  return legal.flatMap((move) => (hasPoint(move) ? move : (pointOffered(move) ?? [])));
}

/** The legal moves that no tap on the board makes. */
export function decisionsIn({ legal }: Battle): string[] {
  return legal.filter((move) => isDecision(move) && pointOffered(move) === undefined);
}

export function promptText(battle: Battle, { task, stone, count = 0, offered = [] }: Prompt, own: boolean): string {
  const w = words();
  if (task !== 'place' && task !== 'offer') return own ? w[task] : w.waiting[task];
  if (!own) return task === 'place' ? w.waiting.place(stone) : w.waiting.offer(offered.length, count);
  const where = openPoints(battle).length <= MOST_MARKED ? w.onMark : '';
  const request = task === 'place' ? w.place(stone, stone % 2 === 1) + where : w.offer(offered.length + 1, count);
  return decisionsIn(battle).length > 0 ? request + w.orElse : request;
}

/** Where the stone may go; or, of an offer, where it may not for being symmetrical to another. */
export function promptMarks(battle: Battle, { task, offered = [] }: Prompt): Marks {
  const open = openPoints(battle);
  if (task !== 'offer') return open.length <= MOST_MARKED ? { open } : {};
  const { board } = GAMES.gomoku;
  const accounted = new Set([...open, ...offered, ...board.read(battle.fen).pieces.keys()]);
  const points = Array.from(
    { length: board.columns * board.rows },
    (_, index) => `${fileName(index % board.columns)}${board.lowestRank + Math.floor(index / board.columns)}`,
  );
  return { forbidden: points.filter((point) => !accounted.has(point)) };
}

/** For the player in turn. */
export function Decisions({ battle, prompt }: { battle: Battle; prompt: Prompt }) {
  const w = words();
  const decisions = decisionsIn(battle);
  const holdsBlack = (battle.turn === 0) !== (battle.swapped ?? false);
  const label = (move: string) => {
    if (move === 'swap') return w.take[holdsBlack ? 1 : 0];
    if (move === 'stay') return w.stay;
    const count = countDeclared(move);
    if (count === undefined) return wordedMove(move);
    return prompt.task === 'declare' ? count : w.offerTen;
  };
  if (decisions.length === 0) return null;
  return (
    <div class={css.decisions}>
      {decisions.map((move) => (
        <button key={`${battle.moves.length} ${move}`} onClick={() => attempt(client.play(move))}>
          {label(move)}
        </button>
      ))}
    </div>
  );
}
