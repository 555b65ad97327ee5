import { useState } from 'preact/hooks';
import { Icon } from '../../components/icon';
import { Link } from '../../components/link';
import { PagedList } from '../../components/paged-list';
import type { Fields, FoundRecord } from '../../protocol/types';
import { client } from '../../services/client';
import { withQuery } from '../../services/query';
import { TOOL_ICONS } from '../../study/tools';
import { resultText } from '../../texts/phrases';
import { texts } from '../../texts/texts';
import { libraryPaths, recordFacts, recordTitle } from './names';
import { words } from './texts';
import * as css from './library.module.css';

function RecordLine({ record }: { record: FoundRecord }) {
  const { id, game, result, plies, ply } = record;
  const t = texts();
  return (
    <li class={css.record}>
      <Link to={withQuery(libraryPaths.record(id), { ply })}>
        <span class="summary">
          <strong>{recordTitle(record)}</strong>
          <span class="hint">{[...recordFacts(record), t.plies(plies)].join(' · ')}</span>
        </span>
        {record.private && (
          <span class={css.lock} role="img" aria-label={words().onlyMe}>
            <Icon path={TOOL_ICONS.lock} />
          </span>
        )}
        {result !== '*' && <span class="tag">{resultText(game, result, null)}</span>}
      </Link>
    </li>
  );
}

function Found({ filter, limit }: Props) {
  const [total, setTotal] = useState(0);
  const w = words();
  const load = async (from: string | undefined) => {
    const found = await client.request('library.search', { ...filter, limit, cursor: from });
    setTotal(found.total);
    return { items: found.records, cursor: found.cursor };
  };
  return (
    <>
      {total > 0 && (
        <p class="hint" role="status">
          {w.games(total)}
        </p>
      )}
      <PagedList
        class="list"
        load={load}
        show={(record) => <RecordLine key={record.id} record={record} />}
        emptyText={w.noneFound}
      />
    </>
  );
}

interface Props {
  filter: Fields<'library.search'>;
  limit: number;
}

export function RecordList(props: Props) {
  return <Found key={JSON.stringify(props.filter)} {...props} />;
}
