import { useState } from 'preact/hooks';
import { moveName } from '../../boards/move-names';
import { Confirm, Dialog } from '../../components/dialog';
import { Form } from '../../components/form';
import { Icon, IconButton } from '../../components/icon';
import { attemptInStudy } from '../../study/study-tool';
import { words as studyWords } from '../../study/texts';
import { TOOL_ICONS } from '../../study/tools';
import { words } from './texts';
import { branchSize, mainLineBeside, type Step } from './tree';
import type { OpenTree } from './use-tree';

const LONGEST_COMMENT = 5000;
const SPEECH = 'M4 5h16v11H11l-4 4v-4H4zM8 9h8M8 12.5h5';
const ARROW = 'M5 19L18 6M10 6h8v8';
const RAISE = 'M12 20V8M7 12.5L12 8l5 4.5M5 4h14';

/** `step` is as it was when the dialog opened, for others may move on or edit meanwhile. */
interface DialogProps {
  open: OpenTree;
  step: Step;
  onClose: () => void;
}

function CommentDialog({ open, step, onClose }: DialogProps) {
  const [text, setText] = useState(step.comment ?? '');
  const theirs = open.tree.steps.get(step.id)?.comment;
  const w = words();
  const save = () => open.change({ change: 'comment', node_id: step.id, text: text.trim() }).then(onClose);
  return (
    <Dialog title={[w.comment, moveName(step)].filter(Boolean).join(' · ')} onClose={onClose}>
      <Form action={w.saveComment} submit={save} errors={studyWords().studyErrors}>
        <textarea
          aria-label={w.comment}
          rows={5}
          maxLength={LONGEST_COMMENT}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        {theirs && theirs !== step.comment && theirs !== text.trim() && (
          <p class="hint">
            {w.commentChanged} <bdi>{theirs}</bdi>
          </p>
        )}
      </Form>
    </Dialog>
  );
}

function CutDialog({ open, step, onClose }: DialogProps) {
  const [count, w] = [branchSize(step), words()];
  const cut = () => attemptInStudy(open.change({ change: 'deleted', node_id: step.id }, count));
  return (
    <Confirm title={w.cut} action={w.cutMoves} onConfirm={cut} onClose={onClose}>
      <p>{w.cutWarning(moveName(step), count)}</p>
    </Confirm>
  );
}

interface Props {
  open: OpenTree;
  drawing: boolean;
  onDrawing: (drawing: boolean) => void;
}

/** What can be done to the move on show. */
export function EditButtons({ open, drawing, onDrawing }: Props) {
  const { step, mayDraw, mayEdit } = open;
  const [asking, ask] = useState<{ Box: typeof CutDialog; step: Step } | null>(null);
  const w = words();
  const promote = () => attemptInStudy(open.change({ change: 'promoted', node_id: step.id }));
  return (
    <>
      {mayEdit && mainLineBeside(step) && <IconButton class="quiet" icon={RAISE} label={w.promote} onClick={promote} />}
      {mayEdit && (
        <IconButton class="quiet" icon={SPEECH} label={w.comment} onClick={() => ask({ Box: CommentDialog, step })} />
      )}
      {mayDraw && (
        <button
          class="icon quiet"
          aria-label={w.draw}
          title={w.draw}
          aria-pressed={drawing}
          onClick={() => onDrawing(!drawing)}
        >
          <Icon path={ARROW} />
        </button>
      )}
      {mayEdit && (
        <IconButton
          class="quiet"
          icon={TOOL_ICONS.bin}
          label={w.cut}
          disabled={!step.parent}
          onClick={() => ask({ Box: CutDialog, step })}
        />
      )}
      {asking && <asking.Box open={open} step={asking.step} onClose={() => ask(null)} />}
    </>
  );
}
