import { Store } from '../protocol/store';

/** A canvas does not paint again by itself when its typeface comes. */
export const kaiLoaded = new Store(false);

document.fonts.load('16px "Qiguan Kai"', '車').then(
  () => kaiLoaded.set(true),
  () => undefined, // The system's own typeface serves.
);
