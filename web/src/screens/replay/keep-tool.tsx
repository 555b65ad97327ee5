import { useState } from 'preact/hooks';
import { Dialog } from '../../components/dialog';
import { Check } from '../../components/field';
import { Form } from '../../components/form';
import type { Replay } from '../../protocol/types';
import { client } from '../../services/client';
import { navigate } from '../../services/router';
import { paths } from '../../services/routes';
import { tell } from '../../services/toast';
import { publishWords } from '../../study/publish-texts';
import { words } from '../../study/texts';
import { Tool, TOOL_ICONS } from '../../study/tools';

/** Saves a battle to the library, for one of its players. */
export function KeepTool({ replay }: { replay: Replay }) {
  const [asking, setAsking] = useState(false);
  const [isPrivate, setPrivate] = useState(replay.private);
  const w = words();
  const needsConsent = replay.private && !replay.players.some(({ bot }) => bot);
  const keep = async () => {
    const saved = await client.request('library.save', { battle_id: replay.battle_id, private: isPrivate });
    tell(saved.duplicate ? w.keptAlready : w.kept);
    navigate(`${paths.library}/${saved.record_id}`);
  };
  return (
    <>
      <Tool icon={TOOL_ICONS.keep} label={w.keep} does={() => setAsking(true)} />
      {asking && (
        <Dialog title={w.keepInLibrary} onClose={() => setAsking(false)}>
          <Form action={w.keepInLibrary} submit={keep} errors={publishWords().errors}>
            <Check checked={isPrivate} onCheck={setPrivate}>
              {w.onlyMe}
            </Check>
            {needsConsent && !isPrivate && <p class="hint">{publishWords().opponentHidden}</p>}
          </Form>
        </Dialog>
      )}
    </>
  );
}
