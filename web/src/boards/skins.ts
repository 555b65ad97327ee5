// How boards look. A skin is only data: the painters draw everything from it.
import type { Pair } from '../protocol/types';
import type { Preferences } from '../services/preferences';

/** From the lit side to the shaded one. */
type Shading = [string, string];

export interface Skin {
  /** Whether the page around the board is dark too. */
  dark: boolean;
  ground: Shading;
  /** The colour of the wood's grain, as "r, g, b". */
  grain: string | null;
  grid: string;
  pictograms: boolean;
  /** Flat pieces with the largest characters that fit. */
  bold?: boolean;
  /** For each seat. `back` shows while a piece lies face down. */
  pieces: Pair<{ face: Shading; side: string; ink: string; back: string }>;
  stones: Pair<Shading>;
  marks: { hint: string; lastMove: string; alarm: string; caution: string };
}

const BOXWOOD = { face: ['#fffaec', '#efd7a6'] as Shading, side: '#b98c4e' };

const wood: Skin = {
  dark: false,
  ground: ['#efd5a2', '#dfb97b'],
  grain: '140, 88, 30',
  grid: '#5b3a1c',
  pictograms: false,
  pieces: [
    { ...BOXWOOD, ink: '#b3261e', back: '#9c3a32' },
    { ...BOXWOOD, ink: '#1f2421', back: '#37463f' },
  ],
  stones: [
    ['#5c5f5e', '#0d0f0e'],
    ['#ffffff', '#dcd8cc'],
  ],
  marks: { hint: '#1f7a4d', lastMove: '#2563a8', alarm: '#d81e1e', caution: '#e06c00' },
};

/** The sides differ by the whole disc, which is easiest on weak eyes. */
const LACQUER: Skin['pieces'] = [
  { face: ['#c8453a', '#a52a21'], side: '#741a14', ink: '#fff8ea', back: '#741a14' },
  { face: ['#454d4b', '#222827'], side: '#0d100f', ink: '#fff8ea', back: '#0d100f' },
];

export const SKINS: Record<Preferences['skin'], Skin> = {
  wood,
  paper: {
    ...wood,
    ground: ['#fbf6e9', '#efe5cd'],
    grain: null,
    grid: '#4c463c',
    pieces: LACQUER,
    stones: [wood.stones[0], ['#ffffff', '#d2d2ce']],
  },
  night: {
    dark: true,
    ground: ['#575043', '#463f35'],
    grain: '0, 0, 0',
    grid: '#c4b594',
    pictograms: false,
    pieces: [
      { face: ['#b5463b', '#8d2b23'], side: '#5a1914', ink: '#ffeedb', back: '#6b1e18' },
      { face: ['#293032', '#131718'], side: '#050606', ink: '#e6dcc4', back: '#050606' },
    ],
    stones: [
      ['#3c4040', '#000000'],
      ['#f1ede2', '#b9b4a6'],
    ],
    marks: { hint: '#6fd3a0', lastMove: '#7db7f5', alarm: '#ff6b5e', caution: '#ffb04a' },
  },
  pictures: { ...wood, pictograms: true, pieces: LACQUER },
};

/** A skin for a board too small for fine work: the sides differ by the whole disc, and the lines stand back. */
export function forThumbnail(skin: Skin): Skin {
  return { ...skin, bold: true, grain: null, grid: `${skin.grid}80`, pieces: skin.dark ? skin.pieces : LACQUER };
}
