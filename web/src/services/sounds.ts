// Every sound is a few decaying tones, made on the spot.
import { onGesture } from './gestures';
import { preferences } from './preferences';

type Tone = [hertz: number, startsMs: number, lastsMs: number, volume: number];

/** Wood on wood: a few partials that are no harmonics, and die at once. */
const knock = (hertz: number, startsMs: number, volume: number): Tone[] => [
  [hertz, startsMs, 90, volume],
  [hertz * 2.7, startsMs, 45, volume * 0.6],
  [hertz * 5.3, startsMs, 20, volume * 0.4],
];
const tune = (gapMs: number, ...notes: number[]) => notes.map((hertz, index): Tone => [hertz, index * gapMs, 600, 0.2]);

const SOUNDS = {
  move: knock(420, 0, 0.45),
  capture: [...knock(560, 0, 0.35), ...knock(300, 55, 0.5)],
  check: tune(110, 988, 740),
  lowTime: [...knock(1320, 0, 0.25), ...knock(1320, 160, 0.25)],
  start: tune(130, 392, 523, 784),
  end: tune(170, 784, 587, 523, 392),
  call: tune(140, 659, 880),
};

export type Sound = keyof typeof SOUNDS;

let audio: AudioContext | null = null;

/** Browsers allow sound only after a gesture, so each one is used to get ready. */
export function prepareSounds(): void {
  if (!('AudioContext' in window)) return;
  onGesture(() => {
    audio ??= new AudioContext();
    if (audio.state !== 'running') audio.resume().catch(() => undefined);
  });
}

export function sound(name: Sound, delayMs = 0): void {
  // The time of suspended audio stands still, so tones would pile up and all sound at the next tap.
  if (audio?.state !== 'running' || !preferences.value.sound) return;
  for (const [hertz, startsMs, lastsMs, level] of SOUNDS[name]) {
    const start = audio.currentTime + (delayMs + startsMs) / 1000;
    const end = start + lastsMs / 1000;
    const tone = audio.createOscillator();
    const volume = audio.createGain();
    tone.frequency.value = hertz;
    volume.gain.setValueAtTime(level, start);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
