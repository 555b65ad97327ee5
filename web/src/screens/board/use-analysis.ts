import { useEffect, useState } from 'preact/hooks';
import { isPassing } from '../../protocol/refusal';
import type { Analysis, Fields } from '../../protocol/types';
import { client } from '../../services/client';
import { useStore } from '../../services/hooks';

const RETRY_MS = 2_000;

interface Answer {
  asked?: string;
  analysis?: Analysis;
  lines?: Analysis[];
  error?: unknown;
}

/** Keeps one request in flight, and then asks about whichever position is the newest. Null asks nothing. */
export function useAnalysis(position: Fields<'position.analyse'> | null): Answer {
  const online = useStore(client.state).link === 'online';
  const [answer, setAnswer] = useState<Answer>({});
  const [waiting, setWaiting] = useState(false);
  const asked = JSON.stringify(position);
  const answered = answer.asked === asked;

  useEffect(() => {
    if (!position || !online || waiting || (answered && !isPassing(answer.error))) return undefined;
    const take = (outcome: Answer) => {
      setAnswer({ ...outcome, asked });
      setWaiting(false);
    };
    const ask = () => {
      setWaiting(true);
      client.request('position.analyse', position).then(take, (error: unknown) => take({ error }));
    };
    const timer = setTimeout(ask, answered ? RETRY_MS : 0);
    return () => clearTimeout(timer);
  }, [asked, online, waiting, answer]);
  return answered ? answer : {};
}
