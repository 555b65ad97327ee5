import { useEffect, useState } from 'preact/hooks';
import { isPassing } from '../../protocol/refusal';
import type { Review, ReviewSubject } from '../../protocol/types';
import { client, connect } from '../../services/client';
import { useStore } from '../../services/hooks';

const POLL_MS = 700;
const RETRY_MS = 3_000;

/** Follows a review to its end. It asks by starting, which is safe to repeat and also outlasts a server's restart. */
export function useReview(subject: ReviewSubject): { review?: Review; error?: unknown } {
  const online = useStore(client.state).link === 'online';
  const [state, setState] = useState<{ review?: Review; error?: unknown }>({});

  // A shared replay has had no need of a connection so far.
  useEffect(connect, []);

  useEffect(() => {
    if (!online || state.review?.status === 'done') return undefined;
    if (state.error !== undefined && !isPassing(state.error)) return undefined;
    const ask = () =>
      void client.request('review.start', subject).then(
        ({ review }) => setState({ review }),
        (error: unknown) => setState({ review: state.review, error }),
      );
    const timer = setTimeout(ask, state.error !== undefined ? RETRY_MS : state.review ? POLL_MS : 0);
    return () => clearTimeout(timer);
  }, [online, state]);
  return state;
}
