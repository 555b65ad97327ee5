import { Link } from '../../components/link';
import { isRefusal } from '../../protocol/refusal';
import { paths } from '../../services/routes';
import { errorText } from '../../texts/phrases';
import { language } from '../../texts/texts';
import { chineseFailure } from './failure-text';
import { libraryPaths } from './names';
import type { Failure, ImportReport } from './requests';
import { words } from './texts';

export interface Job {
  id: number;
  source: File | string;
  isPrivate: boolean;
  /** The share that has arrived; absent while it waits its turn. */
  sent?: number;
  report?: ImportReport;
  error?: unknown;
}

/** The server's English names the very word or move, so it stays beside a translation. */
function FailureLine({ failure }: { failure: Failure }) {
  const chinese = language.value === 'zh';
  return (
    <li>
      {chinese && <p>{chineseFailure(failure)}</p>}
      <p class={chinese ? 'hint' : ''} lang="en">
        {failure.message}
      </p>
    </li>
  );
}

function Report({ report }: { report: ImportReport }) {
  const { imported, duplicates, failed, failures, record_ids } = report;
  const w = words();
  return (
    <>
      <p class="row wrap">
        {imported > 0 && <span class="good">{w.imported(imported)}</span>}
        {duplicates > 0 && <span>{w.duplicates(duplicates)}</span>}
        {failed > 0 && <span class="alarm">{w.failed(failed)}</span>}
      </p>
      {failed > 0 && (
        <ul class="library-failures" tabIndex={0} aria-label={w.failed(failed)}>
          {failures.map((failure, index) => (
            <FailureLine key={index} failure={failure} />
          ))}
          {failed > failures.length && <li class="hint">{w.moreFailures(failed - failures.length)}</li>}
        </ul>
      )}
      {record_ids[0] !== undefined && (
        <div class="row even">
          <Link to={libraryPaths.record(record_ids[0])} class="button">
            {record_ids.length === 1 ? w.openGame : w.openFirst}
          </Link>
          {imported > 1 && (
            <Link to={`${paths.library}?mine=1`} class="button">
              {w.myGames}
            </Link>
          )}
        </div>
      )}
    </>
  );
}

export function JobCard({ job: { source, sent, report, error }, onRetry }: { job: Job; onRetry: () => void }) {
  const w = words();
  return (
    <section class="card stack library-job">
      <h2>{typeof source === 'string' ? w.pastedText : source.name}</h2>
      <div class="stack" role="status">
        {report && <Report report={report} />}
        {error !== undefined && <p class="alarm">{errorText(error, w.importErrors)}</p>}
      </div>
      {error !== undefined && !isRefusal(error, 'bad_request') && <button onClick={onRetry}>{w.tryAgain}</button>}
      {!report && error === undefined && (
        <label class="stack tight hint">
          {sent === undefined ? w.waiting : sent < 1 ? w.sending(Math.floor(100 * sent)) : w.checking}
          {sent === 1 ? <progress key="unknown" /> : <progress value={sent ?? 0} />}
        </label>
      )}
    </section>
  );
}
