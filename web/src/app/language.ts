import { language, preferredLanguage, texts, type Language } from '../texts/texts';
import { recall, remember } from './storage';

function speak(choice: Language): void {
  language.set(choice);
  document.documentElement.lang = texts().tag;
}

export function restoreLanguage(): void {
  speak(preferredLanguage([recall('localStorage', 'language') ?? '', ...navigator.languages]));
}

export function chooseLanguage(choice: Language): void {
  remember('localStorage', 'language', choice);
  speak(choice);
}
