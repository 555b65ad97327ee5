import { Store } from '../protocol/store';
import { en, type Texts } from './en';
import { zh } from './zh';

export const TABLES = { zh, en };
export type Language = keyof typeof TABLES;

export const language = new Store<Language>('en');

/** The table of the language in use. The whole page is rendered anew when that changes. */
export function texts(): Texts {
  return TABLES[language.value];
}

/** Makes a screen's own `texts()`. Both tables must have the same keys. */
export function defineTexts<T>(english: T, chinese: NoInfer<T>): () => T {
  return () => (language.value === 'zh' ? chinese : english);
}

/** The first of the given language tags that there is a table for, else English. */
export function preferredLanguage(tags: readonly string[]): Language {
  const known = tags.map((tag) => tag.toLowerCase().split('-')[0]).find((code) => code !== undefined && code in TABLES);
  return (known as Language | undefined) ?? 'en';
}

/** For words that come from the server, which may know more of them than this client does. */
export function lookUp(table: Record<string, string>, word: string | undefined): string | undefined {
  return word !== undefined && Object.keys(table).includes(word) ? table[word] : undefined;
}
