import { ICONS } from '../../components/icon';
import type { ReviewSubject, SeatIndex, Verdict } from '../../protocol/types';
import { withQuery } from '../../services/query';
import { paths } from '../../services/routes';
import { Tool } from '../../study/tools';
import { isFault } from './grades';
import { words } from './texts';

interface Props {
  subject: ReviewSubject;
  verdicts: Verdict[];
  seat: SeatIndex;
  shown: Verdict | undefined;
}

/** Leads to the fault on show as a puzzle, or else to all of a seat's mistakes and blunders in turn. */
export function RetryTool({ subject, verdicts, seat, shown }: Props) {
  const grave = verdicts.filter((each) => each.seat === seat && (each.grade === 'mistake' || each.grade === 'blunder'));
  const plies = (isFault(shown) ? [shown] : grave).map(({ ply }) => ply);
  if (plies.length === 0) return null;
  const label = isFault(shown) ? words().retryMove : words().retryAll(plies.length);
  return (
    <Tool icon={ICONS.puzzles} label={label} does={withQuery(paths.retry, { ...subject, plies: plies.join(' ') })} />
  );
}
