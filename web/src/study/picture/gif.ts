import { applyPalette, GIFEncoder, quantize } from 'gifenc';
import { cardPainter, type Card, type Frame } from './paint';

const WIDTH = 400;
const [MOVE_MS, END_MS] = [900, 4_000];
/** The palette's last place stands for a pixel that is as in the frame before, which keeps a move to a kilobyte or two. */
const UNCHANGED = 255;
const KEEP_FRAME = 1;

/** A data address, as WeChat saves no blob. It lets the page breathe between frames. */
export async function animatedGif(card: Card, frames: readonly Frame[]): Promise<string> {
  const paint = cardPainter(card, WIDTH);
  const pixelsOf = (frame: Frame) => {
    const context = paint(frame);
    return context.getImageData(0, 0, WIDTH, context.canvas.height);
  };
  // Between them, the two ends show every colour.
  const ends = [...frames.slice(0, 1), ...frames.slice(-1)].map((frame) => pixelsOf(frame).data);
  const sample = new Uint8Array(await new Blob(ends).arrayBuffer());
  const colours = quantize(sample, UNCHANGED);
  const palette = Array.from({ length: 256 }, (_, index) => colours[index] ?? [0, 0, 0]);

  const gif = GIFEncoder();
  let before: Uint8Array | undefined;
  for (const [index, frame] of frames.entries()) {
    const { data, height } = pixelsOf(frame);
    const indexed = applyPalette(data, colours);
    const earlier = before;
    const changes = earlier ? indexed.map((colour, at) => (colour === earlier[at] ? UNCHANGED : colour)) : indexed;
    gif.writeFrame(changes, WIDTH, height, {
      palette: earlier ? undefined : palette,
      delay: index === frames.length - 1 ? END_MS : MOVE_MS,
      transparent: earlier !== undefined,
      transparentIndex: UNCHANGED,
      dispose: KEEP_FRAME,
    });
    before = indexed;
    await new Promise((resolve) => setTimeout(resolve));
  }
  gif.finish();
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([gif.bytes()], { type: 'image/gif' }));
  await new Promise((resolve) => (reader.onload = resolve));
  return reader.result as string;
}
