// What the user chose, under Settings or in the lobby. It is kept in this browser.
import { Store } from '../protocol/store';
import { recall, remember } from './storage';

export const CHOICES = {
  skin: ['wood', 'paper', 'night', 'pictures'],
  notation: ['chinese', 'wxf'],
  sound: [true, false],
  largeText: [false, true],
  confirmStones: [true, false],
  stoneNumbers: [false, true],
  premoves: [false, true],
  rated: [true, false],
  game: ['xiangqi', 'gomoku', 'jieqi'],
} as const;

export type Preferences = { [Key in keyof typeof CHOICES]: (typeof CHOICES)[Key][number] };

function restored(): Preferences {
  const entries = Object.entries(CHOICES).map(([key, choices]: [string, readonly (string | boolean)[]]) => {
    const kept = recall('localStorage', key);
    return [key, choices.find((choice) => String(choice) === kept) ?? choices[0]];
  });
  return Object.fromEntries(entries) as Preferences;
}

export const preferences = new Store(restored());

export function prefer<Key extends keyof Preferences>(key: Key, value: Preferences[Key]): void {
  remember('localStorage', key, String(value));
  preferences.set({ ...preferences.value, [key]: value });
}
