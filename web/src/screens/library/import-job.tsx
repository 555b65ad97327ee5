import { Link } from '../../components/link';
import { isRefusal } from '../../protocol/refusal';
import type { GameName, ImportFailure, ImportWarning, Reply } from '../../protocol/types';
import { classNames } from '../../services/class-names';
import { withQuery } from '../../services/query';
import { paths } from '../../services/routes';
import { publishWords } from '../../study/publish-texts';
import { errorText } from '../../texts/phrases';
import { language } from '../../texts/texts';
import { chineseProblem } from './failure-text';
import type { Job } from './import-queue';
import { libraryPaths } from './names';
import { words } from './texts';
import * as css from './library.module.css';

/** The server's English names the very word or move, so it stays beside a translation. */
type Problem = ImportFailure | ImportWarning;

function Problems({ label, listed, count }: { label: string; listed: Problem[]; count: number }) {
  const chinese = language.value === 'zh';
  if (count === 0) return null;
  return (
    <ul class={css.failures} tabIndex={0} aria-label={label}>
      {listed.map((problem, index) => (
        <li key={index}>
          {chinese && <p>{chineseProblem(problem)}</p>}
          <p class={chinese ? 'hint' : ''} lang="en">
            {problem.message}
          </p>
        </li>
      ))}
      {count > listed.length && <li class="hint">{words().moreProblems(count - listed.length)}</li>}
    </ul>
  );
}

function Report({ report, game }: { report: Reply<'library.import'>; game?: GameName }) {
  const { imported, duplicates, failed, failures, warned, warnings, record_ids } = report;
  const w = words();
  return (
    <>
      <p class="row wrap">
        {imported > 0 && <span class="good">{w.imported(imported)}</span>}
        {duplicates > 0 && <span>{w.duplicates(duplicates)}</span>}
        {failed > 0 && <span class="alarm">{w.failed(failed)}</span>}
      </p>
      <Problems label={w.failed(failed)} listed={failures} count={failed} />
      {warned > 0 && <p>{w.warned(warned)}</p>}
      <Problems label={w.warned(warned)} listed={warnings} count={warned} />
      {record_ids[0] !== undefined && (
        <div class="row even">
          <Link to={libraryPaths.record(record_ids[0])} class="button">
            {record_ids.length === 1 ? w.openGame : w.openFirst}
          </Link>
          {imported > 1 && (
            <Link to={withQuery(paths.library, { game, mine: 1 })} class="button">
              {w.myGames}
            </Link>
          )}
        </div>
      )}
    </>
  );
}

export function JobCard({ job, onRetry }: { job: Job; onRetry: () => void }) {
  const { name, sent, report, game, error } = job;
  const w = words();
  return (
    <section class={classNames('card stack', css.job)}>
      <h2>{name ?? w.pastedText}</h2>
      <div class="stack" role="status">
        {report && <Report report={report} game={game} />}
        {error !== undefined && <p class="alarm">{errorText(error, { ...publishWords().errors, ...w.importErrors })}</p>}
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
