import { GAMES } from '../../boards/games';
import { moveName } from '../../boards/move-names';
import type { SeatIndex } from '../../protocol/types';
import { withQuery } from '../../services/query';
import { paths } from '../../services/routes';
import { screenTitle } from '../../services/title';
import { PictureDialog } from '../../study/picture/picture-dialog';
import { texts } from '../../texts/texts';
import type { OpenTree } from './use-tree';

/** The QR code opens the position on a free board, since a study's own link would let strangers in. */
export function LinePicture({ open, bottom, onClose }: { open: OpenTree; bottom: SeatIndex; onClose: () => void }) {
  const { game, rule, step, line } = open;
  const t = texts();
  const frames = line.map((each) => ({
    fen: each.fen,
    lastMove: each.move,
    caption: each.move
      ? `${each.ply}. ${moveName(each)}`
      : t.turnOf(t.sides[game][GAMES[game].board.read(each.fen).turn]),
  }));
  const url = location.origin + withQuery(paths.board, { game, rule, fen: step.fen });
  const card = { game, bottom, url, title: screenTitle.value ?? t.games[game] };
  return <PictureDialog card={() => Promise.resolve(card)} frames={frames} shown={step.ply} onClose={onClose} />;
}
