// What the user has added to the free board and to records. It is kept in this browser.
import { Store } from '../../protocol/store';
import { recall, remember } from '../../services/storage';
import type { Change } from './changes';

const MOST_KEPT = 20;

export interface Draft {
  /** Names what it was made on: a start position, or a record. */
  base: string;
  changes: Change[];
  /** One line, which its address holds too. */
  plain?: boolean;
}

function restored(): Draft[] {
  try {
    return JSON.parse(recall('localStorage', 'drafts') ?? '[]') as Draft[];
  } catch {
    return [];
  }
}

/** The latest changed first. */
export const drafts = new Store(restored());

addEventListener('storage', ({ key }) => key === 'qiguan.drafts' && drafts.set(restored()));

export function replaceDraft(old: Draft, draft: Draft | null): void {
  const others = drafts.value.filter((other) => other !== old && !other.plain);
  const kept = (draft ? [draft, ...others] : others).slice(0, MOST_KEPT);
  remember('localStorage', 'drafts', JSON.stringify(kept));
  drafts.set(kept);
}
