import { useState } from 'preact/hooks';
import { GAMES } from '../../boards/games';
import { Choice } from '../../components/choice';
import { Dialog } from '../../components/dialog';
import { STUDIED_GAMES } from '../../study/study-tool';
import { texts } from '../../texts/texts';
import type { Terms } from './address';
import { words } from './texts';

interface Props extends Terms {
  title: string;
  onStart: (terms: Terms) => void;
  onClose: () => void;
}

export function NewGameDialog({ title, onStart, onClose, ...present }: Props) {
  const [{ game, rule }, choose] = useState(present);
  const [t, w] = [texts(), words()];
  const start = () => {
    onStart({ game, rule });
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <Choice
        legend={t.game}
        options={STUDIED_GAMES}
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
