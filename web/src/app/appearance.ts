import { SKINS } from '../boards/skins';
import { preferences } from '../services/preferences';

function dress(): void {
  const { skin, largeText } = preferences.value;
  const root = document.documentElement;
  root.classList.toggle('dark', SKINS[skin].dark);
  root.classList.toggle('large-text', largeText);
  const paper = getComputedStyle(root).getPropertyValue('--paper');
  document.querySelector('meta[name=theme-color]')?.setAttribute('content', paper);
}

export function followPreferences(): void {
  preferences.subscribe(dress);
  dress();
}
