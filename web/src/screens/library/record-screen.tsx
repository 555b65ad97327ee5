import { useMemo } from 'preact/hooks';
import { ICONS } from '../../components/icon';
import { Awaited, Notice } from '../../components/notice';
import { isRefusal } from '../../protocol/refusal';
import { client } from '../../services/client';
import { allPages } from '../../services/downloads';
import { useFetched } from '../../services/hooks';
import { amended } from '../../services/query';
import type { ScreenProps } from '../../services/routes';
import { useTitle } from '../../services/title';
import { StudyTool } from '../../study/study-tool';
import { words as studyWords } from '../../study/texts';
import { bottomIn, Tool, TOOL_ICONS } from '../../study/tools';
import { TryMovesTool } from '../../study/try-moves';
import { sendDraft } from '../board/send-change';
import { growTree, lineThrough, mainLineBeside, movesOf } from '../board/tree';
import { TreeBoard } from '../board/tree-board';
import { ReviewView } from '../review/review-view';
import { inOwnLanguage, recordTitle, ruleOf } from './names';
import { RecordFacts, RecordTools } from './record-facts';
import { words } from './texts';
import { useRecordTree } from './use-record-tree';

async function loadRecord(record_id: string) {
  const pages = await allPages((cursor) => client.request('library.get', { record_id, cursor }));
  return { record: pages[0].record, nodes: pages.flatMap(({ nodes }) => nodes) };
}

interface Props extends Awaited<ReturnType<typeof loadRecord>> {
  query: URLSearchParams;
  onChanged: () => void;
}

function RecordReview({ record, nodes, query }: Props) {
  const played = useMemo(() => {
    const { root } = growTree(nodes);
    const steps = lineThrough(root).slice(1);
    const notation = steps.map((step) => step.notation ?? '');
    const { game, players } = record;
    return { game, rule: ruleOf(record), fen: root.fen, moves: movesOf(steps), notation, players };
  }, [nodes]);
  useTitle(recordTitle(record));
  return <ReviewView subject={{ record_id: record.id }} played={played} query={query} bottom={bottomIn(query)} />;
}

function RecordBoard({ record, nodes, query, onChanged }: Props) {
  const { open, discard } = useRecordTree(record, nodes, query);
  const { game, rule, step, changes, mayEdit } = open;
  const w = words();
  useTitle(recordTitle(record));
  const review = amended({ review: 1, node: null, ply: (mainLineBeside(step) ?? step).ply });
  const facts = (
    <>
      <RecordFacts record={record} onChanged={onChanged} />
      {changes.length > 0 && <p class="hint">{w.changed}</p>}
    </>
  );
  const tools = () => (
    <>
      {record.plies > 0 && mayEdit && <Tool icon={TOOL_ICONS.review} label={studyWords().review} does={review} />}
      <StudyTool source={{ game, record_id: record.id }} prepare={(study) => sendDraft(study, changes, step.id)} />
      {changes.length > 0 && <Tool icon={ICONS.undo} label={w.discard} does={discard} />}
      {mayEdit && <TryMovesTool game={game} rule={rule} fen={step.fen} bottom={bottomIn(query)} />}
      <RecordTools record={record} onChanged={onChanged} />
    </>
  );
  const comment = inOwnLanguage(record, step.comment ?? '');
  return <TreeBoard open={open} query={query} facts={facts} tools={tools} comment={comment} libraryMoves="always" />;
}

export function RecordScreen({ id, query }: ScreenProps) {
  const { value, error, reload } = useFetched(() => loadRecord(id));
  const View = query.has('review') ? RecordReview : RecordBoard;
  if (value) return <View {...value} query={query} onChanged={reload} />;
  return isRefusal(error, 'not_found') ? <Notice text={words().noSuchRecord} /> : <Awaited error={error} />;
}
