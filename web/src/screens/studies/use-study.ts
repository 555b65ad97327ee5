import { useEffect, useLayoutEffect, useReducer, useRef } from 'preact/hooks';
import { isPassing, isRefusal } from '../../protocol/refusal';
import { client } from '../../services/client';
import { useEvent, useFetched, useStore } from '../../services/hooks';
import { followed, hasGap } from './follow';

/** For a change that another node is still sending, or a server that was busy. */
const REJOIN_MS = 1_500;
const PING_MS = 20_000;

/** Follows a study while the screen shows, and joins it anew whenever a change may have been missed. */
export function useStudy(study_id: string) {
  const { link } = useStore(client.state);
  const [state, take] = useReducer(followed, { events: [] });
  const { value: joined, error, reload } = useFetched(() => client.request('study.join', { study_id }));
  const version = useRef(0);
  version.current = state.study?.version ?? 0;

  useEvent('study.changed', (event) => event.study_id === study_id && take(event));
  useLayoutEffect(() => joined && take(joined.study), [joined]);
  useLayoutEffect(() => take(null), [link]);

  const behind = hasGap(state) || isPassing(error);
  useEffect(() => {
    const timer = behind ? setTimeout(reload, REJOIN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [behind, joined, error]);

  useEffect(() => {
    const ping = () =>
      client.request('study.ping', { study_id }).then(
        (latest) => latest.version > version.current && reload(),
        (refusal: unknown) => isRefusal(refusal, 'not_found') && reload(),
      );
    const timer = setInterval(() => void ping(), PING_MS);
    return () => {
      clearInterval(timer);
      client.request('study.leave', { study_id }).catch(() => undefined); // Without a connection it has left already.
    };
  }, []);

  const gone = isRefusal(error, 'not_found') || state.events.some(({ change }) => change === 'closed');
  return { study: state.study, joined, gone, error };
}
