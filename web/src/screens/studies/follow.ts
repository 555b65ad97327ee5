// A study as its events keep it current. No DOM.
import type { EventOf, Study } from '../../protocol/types';
import { changed } from '../board/changes';

const MOST_EVENTS_KEPT = 200;

type Changed = EventOf<'study.changed'>;

export interface Followed {
  study?: Study;
  /** The latest. They may be early, out of order, or newer than a reply that is still on its way. */
  events: Changed[];
}

function applied(study: Study, event: Changed): Study {
  const { version, position, member } = event;
  const others = study.members.filter(({ user }) => user.id !== member?.user.id);
  return {
    ...study,
    version,
    position,
    nodes: changed(study.nodes, event),
    title: event.change === 'title' ? (event.text ?? '') : study.title,
    members: member && member.role !== 'follower' ? [...others, member] : others,
  };
}

/** Takes in an event or the reply to a join. Null forgets the events, for when the connection has ended. */
export function followed(state: Followed, news: Changed | Study | null): Followed {
  if (!news) return { ...state, events: [] };
  const isEvent = 'change' in news;
  const events = isEvent ? [...state.events.slice(1 - MOST_EVENTS_KEPT), news] : state.events;
  let study = isEvent ? state.study : news;
  for (const event of [...events].sort((one, other) => one.version - other.version)) {
    if (study && event.version === study.version + 1) study = applied(study, event);
  }
  return { study, events };
}

export function hasGap({ study, events }: Followed): boolean {
  return study !== undefined && events.some(({ version }) => version > study.version);
}
