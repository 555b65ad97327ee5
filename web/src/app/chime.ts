let audio: AudioContext | null = null;

/** Browsers allow sound only after a gesture, so the first one is used to get ready. */
export function prepareChime(): void {
  if (!('AudioContext' in window)) return;
  for (const gesture of ['pointerup', 'keydown']) {
    addEventListener(gesture, () => {
      audio ??= new AudioContext();
      void audio.resume();
    });
  }
}

export function chime(): void {
  if (!audio) return;
  for (const [index, hertz] of [659, 880].entries()) {
    const start = audio.currentTime + index * 0.14;
    const tone = audio.createOscillator();
    const volume = audio.createGain();
    tone.frequency.value = hertz;
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}
