import { lookUp } from '../../texts/texts';
import type { Failure } from './requests';

const CAUSES = {
  no_game: '没有找到棋谱。',
  malformed: '棋谱不完整，或者格式有误。',
  bad_position: '起始局面不对。',
  bad_move: '这步棋读不懂，或者走不通。',
  too_large: '这份棋谱太大了。',
  library_full: '棋谱库的空间已经用完。',
};

/** Why a game was not imported, in Chinese. The server says it in English. */
export function chineseFailure({ game, line, ply, detail }: Failure): string {
  const places = [game && `第 ${game} 局`, line && `第 ${line} 行`, ply && `第 ${ply} 步`].filter(Boolean);
  const cause = lookUp(CAUSES, detail) ?? '棋谱的内容读不懂。';
  return places.length > 0 ? `${places.join('，')}：${cause}` : cause;
}
