import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { useStore } from '../services/hooks';
import { preferences, type Preferences } from '../services/preferences';
import type { Board, Surface } from './board';
import { kaiLoaded } from './kai';
import { extent } from './points';
import { forThumbnail, SKINS, type Skin } from './skins';

/** All that decides how a board is painted, apart from what is on it. */
export interface Look {
  board: Board;
  skin: Skin;
  /** In device pixels. */
  width: number;
  flipped: boolean;
}

/** An element's width in device pixels, kept up through resizing, zooming and moves between screens. */
function useDeviceWidth(element: RefObject<HTMLElement>): number {
  const [width, setWidth] = useState(0);
  const [ratio, setRatio] = useState(devicePixelRatio);
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return undefined;
    const measure = () => {
      setRatio(devicePixelRatio);
      setWidth(Math.round(target.getBoundingClientRect().width * devicePixelRatio));
    };
    const observer = new ResizeObserver(measure);
    const resolution = matchMedia(`(resolution: ${ratio}dppx)`);
    observer.observe(target);
    resolution.addEventListener('change', measure);
    measure();
    return () => {
      observer.disconnect();
      resolution.removeEventListener('change', measure);
    };
  }, [element, ratio]);
  return width;
}

/** The same object for as long as nothing needs painting anew. */
export function useLook(
  element: RefObject<HTMLElement>,
  board: Board,
  flipped = false,
  { skin: name, thumbnail }: { skin?: Preferences['skin']; thumbnail?: boolean } = {},
): Look {
  const width = useDeviceWidth(element);
  const preferred = useStore(preferences).skin;
  const skin = SKINS[name ?? preferred];
  return useMemo(
    () => ({ board, skin: thumbnail ? forThumbnail(skin) : skin, width, flipped }),
    [board, skin, thumbnail, width, flipped, useStore(kaiLoaded)],
  );
}

export function cellOf({ board, width }: Look): number {
  return width / extent(board).x;
}

/** Sizes the canvas, which clears it if the size is new. By default it spans the whole board. */
export function surfaceOf(canvas: HTMLCanvasElement | null, look: Look, square?: number): Surface | null {
  const { board, skin, flipped } = look;
  if (!canvas || look.width === 0) return null;
  const cell = cellOf(look);
  const [width, height] = [square ?? look.width, square ?? Math.round(cell * extent(board).y)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d');
  if (!context) return null;
  const hairline = Math.max(1, Math.round(cell / 48));
  // A line of odd width is sharp only when it runs through the middle of its pixels.
  const snap = (cells: number) => Math.round(cells * cell - hairline / 2) + hairline / 2;
  const spot = (column: number, row: number) => ({ x: snap(column + board.margin.x), y: snap(row + board.margin.y) });
  return { context, skin, cell, hairline, flipped, spot };
}

export function clear({ context }: Surface): void {
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
}
