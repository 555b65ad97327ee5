// Strokes that the boards share.
import type { Spot, Surface } from './board';

export const KAI = '"Qiguan Kai", "Kaiti SC", STKaiti, KaiTi, serif';

export function line({ context }: Surface, spots: Spot[], colour: string, width: number): void {
  context.beginPath();
  for (const { x, y } of spots) context.lineTo(x, y);
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke();
}

/** Radii and widths below are in cells. */
export function disc({ context, cell }: Surface, at: Spot, radius: number, fill: string | CanvasGradient): void {
  context.beginPath();
  context.arc(at.x, at.y, radius * cell, 0, 2 * Math.PI);
  context.fillStyle = fill;
  context.fill();
}

export function ring({ context, cell }: Surface, at: Spot, radius: number, colour: string, width: number): void {
  context.beginPath();
  context.arc(at.x, at.y, radius * cell, 0, 2 * Math.PI);
  context.strokeStyle = colour;
  context.lineWidth = Math.max(1, width * cell);
  context.stroke();
}

/** A disc lit from the upper left. */
export function litDisc(surface: Surface, at: Spot, radius: number, [light, shade]: [string, string]): void {
  const { context, cell } = surface;
  const size = radius * cell;
  const fill = context.createRadialGradient(at.x - size / 3, at.y - size / 2.5, size / 8, at.x, at.y, size * 1.1);
  fill.addColorStop(0, light);
  fill.addColorStop(1, shade);
  disc(surface, at, radius, fill);
}

export function shadedDisc(surface: Surface, at: Spot, radius: number, fill: string): void {
  const { context, cell } = surface;
  context.save();
  context.shadowColor = 'rgba(30, 15, 0, 0.45)';
  context.shadowBlur = cell * 0.1;
  context.shadowOffsetY = cell * 0.05;
  disc(surface, at, radius, fill);
  context.restore();
}

/** Centres the ink itself, since fonts differ in where they set a character. */
export function write(
  { context, cell }: Surface,
  text: string,
  at: Spot,
  font: string,
  colour: string,
  outline = 0,
): void {
  context.font = font;
  context.fillStyle = colour;
  context.textAlign = 'center';
  const { actualBoundingBoxAscent: ascent, actualBoundingBoxDescent: descent } = context.measureText(text);
  const baseline = at.y + (ascent - descent) / 2;
  context.fillText(text, at.x, baseline);
  if (outline === 0) return;
  context.strokeStyle = colour;
  context.lineJoin = 'round';
  context.lineWidth = outline * cell;
  context.strokeText(text, at.x, baseline);
}

export function paintGround({ context, skin }: Surface): void {
  const { width, height } = context.canvas;
  const wash = context.createLinearGradient(0, 0, width, height);
  wash.addColorStop(0, skin.ground[0]);
  wash.addColorStop(1, skin.ground[1]);
  context.fillStyle = wash;
  context.fillRect(0, 0, width, height);
  if (skin.grain === null) return;

  const streaks = 90;
  for (let streak = 0; streak < streaks; streak++) {
    // The same scatter at every paint, so that the grain holds still while the window is resized.
    const scatter = (salt: number) => Math.abs(Math.sin(streak * 12.9 + salt * 78.2) * 437.5) % 1;
    const x = ((streak + scatter(1)) / streaks) * width;
    const sway = (Math.sin(streak / 7) + scatter(2) - 0.5) * width * 0.02;
    context.beginPath();
    context.moveTo(x, 0);
    context.bezierCurveTo(x + sway, height * 0.3, x - sway, height * 0.7, x + sway / 2, height);
    context.strokeStyle = `rgba(${skin.grain}, ${0.015 + scatter(3) * 0.055})`;
    context.lineWidth = width * (0.001 + scatter(4) * 0.005);
    context.stroke();
  }
}
