import { useState } from 'preact/hooks';
import { ICONS } from '../../components/icon';
import { withQuery } from '../../services/query';
import { navigate } from '../../services/router';
import { paths } from '../../services/routes';
import { StudyTool } from '../../study/study-tool';
import { bottomIn, Tool, TOOL_ICONS } from '../../study/tools';
import { texts } from '../../texts/texts';
import { gameIn } from './address';
import { ComputerDialog } from './computer-dialog';
import { NewGameDialog } from './new-game';
import { sendDraft } from './send-change';
import { AwaitedTree } from './status';
import { words } from './texts';
import { TreeBoard } from './tree-board';
import { useFreeTree, type DraftTree } from './use-free-tree';

export function StudyDraftTool({ open: { game, rule, tree, step, changes } }: { open: DraftTree }) {
  return (
    <StudyTool source={{ game, rule, fen: tree.root.fen }} prepare={(study) => sendDraft(study, changes, step.id)} />
  );
}

export function FreeBoard({ query }: { query: URLSearchParams }) {
  const { game, rule } = gameIn(query);
  const { open, error } = useFreeTree(query);
  const [dialog, setDialog] = useState<'new' | 'computer' | null>(null);
  const [t, w] = [texts(), words()];
  if (!open) return <AwaitedTree game={game} error={error} />;

  const { fen } = open.step;
  const here = { game, rule, fen, seat: bottomIn(query) || null };
  const setUp = withQuery(paths.board, { ...here, edit: 1, trial: query.get('trial') });
  const close = () => setDialog(null);
  const facts = (
    <div class="stack tight">
      <h1>{w.title}</h1>
      <p class="hint">{w.about}</p>
      <p class="hint">
        {t.games[game]} · {t.rules[rule]}
      </p>
    </div>
  );
  const tools = (over: boolean) => (
    <>
      <Tool icon={TOOL_ICONS.fresh} label={w.newGame} does={() => setDialog('new')} />
      <Tool icon={TOOL_ICONS.edit} label={w.setUp} does={setUp} />
      <StudyDraftTool open={open} />
      <Tool icon={TOOL_ICONS.book} label={w.inLibrary} does={withQuery(`${paths.library}/explore`, here)} />
      {!over && <Tool icon={ICONS.computer} label={w.playComputer} does={() => setDialog('computer')} />}
      {!over && (
        <Tool icon={TOOL_ICONS.online} label={w.playOnline} does={withQuery(paths.create, { game, rule, fen })} />
      )}
    </>
  );
  return (
    <>
      <TreeBoard open={open} query={query} facts={facts} tools={tools} onPlayAgain={() => setDialog('new')} />
      {dialog === 'new' && (
        <NewGameDialog
          title={w.newGame}
          onStart={(terms) => navigate(withQuery(paths.board, { ...terms }))}
          game={game}
          rule={rule}
          onClose={close}
        />
      )}
      {dialog === 'computer' && <ComputerDialog game={game} rule={rule} fen={fen} onClose={close} />}
    </>
  );
}
