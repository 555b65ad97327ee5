import { useState } from 'preact/hooks';
import { GAME_NAMES, GAMES } from '../../boards/games';
import { Choice } from '../../components/choice';
import { Dialog } from '../../components/dialog';
import type { GameName, Rule } from '../../protocol/types';
import { withQuery } from '../../services/query';
import { navigate } from '../../services/router';
import { paths } from '../../services/routes';
import { texts } from '../../texts/texts';
import { words } from './texts';

export function NewGameDialog({ onClose, ...present }: { game: GameName; rule: Rule; onClose: () => void }) {
  const [{ game, rule }, choose] = useState(present);
  const [t, w] = [texts(), words()];
  const start = () => {
    navigate(withQuery(paths.board, { game, rule }));
    onClose();
  };
  return (
    <Dialog title={w.newGame} onClose={onClose}>
      <Choice
        legend={t.game}
        options={GAME_NAMES}
        chosen={game}
        label={(name) => t.games[name]}
        onChoose={(name) => choose({ game: name, rule: GAMES[name].rules[0] })}
      />
      <Choice
        legend={t.rule}
        options={GAMES[game].rules}
        chosen={rule}
        label={(name) => t.rules[name]}
        onChoose={(name) => choose({ game, rule: name })}
      />
      <p class="hint">{t.ruleHints[rule]}</p>
      <button class="primary large" onClick={start}>
        {w.start}
      </button>
    </Dialog>
  );
}
