// How records and their moves are called.
import { GAMES } from '../../boards/games';
import type { RecordSummary, Rule, Tag } from '../../protocol/types';
import { paths } from '../../services/routes';
import { words as studyWords } from '../../study/texts';
import { language, lookUp, texts } from '../../texts/texts';
import { words } from './texts';

export const libraryPaths = {
  import: `${paths.library}/import`,
  explore: `${paths.library}/explore`,
  record: (id: string) => `${paths.library}/${id}`,
};

/** Empty if the record names neither. */
export function playersText({ game, players }: RecordSummary): string {
  const [first, second] = texts().sides[game];
  return players.some(Boolean) ? studyWords().versus(players[0] || first, players[1] || second) : '';
}

/** The site's own openings have their names and notes in both languages at once, Chinese first. */
export function inOwnLanguage({ owner_id }: RecordSummary, text: string): string {
  const both = owner_id === null ? /^(\p{Script=Han}.*)(?: · |\n)([ -~]+)$/u.exec(text) : null;
  return both?.[language.value === 'zh' ? 1 : 2] ?? text;
}

/** A battle that was saved here has the protocol's words for its rule and its end. */
export function tagText(record: RecordSummary, { name, value }: Tag): string {
  const known = name === 'Rule' ? texts().rules : name === 'Termination' ? texts().reasons : {};
  return lookUp(known, value) ?? inOwnLanguage(record, value);
}

/** The rule that a record names, if it is one of ours. */
export function ruleOf({ game, tags }: RecordSummary & { tags: Tag[] }): Rule | undefined {
  const named = tags.find(({ name }) => name === 'Rule')?.value.toLowerCase();
  return GAMES[game].rules.find((rule) => rule === named);
}

export function recordTitle(record: RecordSummary): string {
  return inOwnLanguage(record, record.title || playersText(record) || record.event) || words().untitled;
}

/** The players, event and day, less what the title has said. */
export function recordFacts(record: RecordSummary): string[] {
  const day = record.date.replace(/[.-]?\?+/g, '');
  const facts = [playersText(record), inOwnLanguage(record, record.event), day];
  return facts.filter((fact) => fact !== '' && fact !== recordTitle(record));
}
