// Web storage that never throws: where a browser withholds it, things are simply not remembered.

type Area = 'localStorage' | 'sessionStorage';

export function recall(area: Area, key: string): string | null {
  try {
    return window[area].getItem(`qiguan.${key}`);
  } catch {
    return null;
  }
}

export function remember(area: Area, key: string, value: string): void {
  try {
    window[area].setItem(`qiguan.${key}`, value);
  } catch {
    // The value lasts as long as the page.
  }
}
