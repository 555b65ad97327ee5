import { BoardView } from '../../boards/board-view';
import { Choice } from '../../components/choice';
import { Check } from '../../components/field';
import { useStore } from '../../services/hooks';
import { chooseLanguage } from '../../services/language';
import { CHOICES, prefer, preferences } from '../../services/preferences';
import { sound } from '../../services/sounds';
import { language, TABLES, type Language } from '../../texts/texts';
import { words } from './words';
import * as css from './settings.module.css';

/** Only its lower left corner shows. */
const SAMPLE = '9/9/9/9/9/9/9/9/nb7/RC7 w';
const SWITCHES = ['sound', 'largeText', 'confirmStones', 'stoneNumbers', 'premoves'] as const;

export function SettingsFields() {
  const chosen = useStore(preferences);
  const w = words();
  const toggle = (key: (typeof SWITCHES)[number], on: boolean) => {
    prefer(key, on);
    if (key === 'sound') sound('move');
  };
  return (
    <>
      <fieldset class={css.skins}>
        <legend class="hint">{w.skin}</legend>
        <div>
          {CHOICES.skin.map((skin) => (
            <label key={skin}>
              <input type="radio" name="skin" checked={skin === chosen.skin} onChange={() => prefer('skin', skin)} />
              <div aria-hidden="true">
                <BoardView small game="xiangqi" fen={SAMPLE} skin={skin} />
              </div>
              {w.skins[skin]}
            </label>
          ))}
        </div>
      </fieldset>
      <Choice
        legend={w.language}
        options={Object.keys(TABLES) as Language[]}
        chosen={language.value}
        label={(option) => TABLES[option].languageName}
        onChoose={chooseLanguage}
      />
      <Choice
        legend={w.notation}
        options={CHOICES.notation}
        chosen={chosen.notation}
        label={(option) => w.notations[option]}
        onChoose={(option) => prefer('notation', option)}
      />
      {SWITCHES.map((key) => (
        <Check key={key} checked={chosen[key]} onCheck={(on) => toggle(key, on)}>
          {w.switches[key][0]} <span class="hint">{w.switches[key][1]}</span>
        </Check>
      ))}
    </>
  );
}
