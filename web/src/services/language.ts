import { language, preferredLanguage, texts, type Language } from '../texts/texts';
import { preferences } from './preferences';
import { recall, remember } from './storage';

function speak(choice: Language): void {
  language.set(choice);
  document.documentElement.lang = texts().tag;
  if (recall('localStorage', 'notation') !== null) return;
  preferences.set({ ...preferences.value, notation: choice === 'zh' ? 'chinese' : 'wxf' });
}

export function restoreLanguage(): void {
  speak(preferredLanguage([recall('localStorage', 'language') ?? '', ...navigator.languages]));
}

export function chooseLanguage(choice: Language): void {
  remember('localStorage', 'language', choice);
  speak(choice);
}
