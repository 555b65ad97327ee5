import type { ImportFailure, ImportWarning } from '../../protocol/types';
import { lookUp } from '../../texts/texts';

const CAUSES = {
  no_game: '没有找到棋谱。',
  malformed: '棋谱不完整，或者格式有误。',
  bad_position: '起始局面不对。',
  bad_move: '这步棋读不懂，或者走不通。',
  too_large: '这份棋谱太大了。',
  library_full: '棋谱库的空间已经用完。',
  upgrading: '网站正在升级，这种棋的棋谱请稍后再导入。',
  cut_variation: '变着里有一步走不通，这条变着只保留到它之前。',
  unused_position: '这段文字像是局面，但没有用作起始局面。',
  unused_moves: '这段文字像是着法，但没有走进棋谱。',
  round_order: '回合数有跳号或重复，请核对着法。',
  guess: '这里有两种读法，已按更可能的一种导入，请核对。',
};

/** Why a game was not imported, or what it lacks, in Chinese. The server says it in English. */
export function chineseProblem({ entry, game, line, ply, detail, message }: ImportFailure | ImportWarning): string {
  const places = [entry, game && `第 ${game} 局`, line && `第 ${line} 行`, ply && `第 ${ply} 步`].filter(Boolean);
  // Only the message names a format that is not read, or what is wrong with an archive.
  const unopened = !game && detail === 'malformed';
  const cause = unopened ? `这个文件打不开（${message}）。` : (lookUp(CAUSES, detail) ?? '棋谱的内容读不懂。');
  return places.length > 0 ? `${places.join('，')}：${cause}` : cause;
}
