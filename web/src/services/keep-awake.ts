import { useEffect } from 'preact/hooks';
import { onGesture } from './gestures';

/** The browser ends the lock whenever the page is hidden. It refuses it on a low battery, and WebKit without a gesture. */
function holdLock(): () => void {
  let lock: Promise<WakeLockSentinel | undefined> | null = null;
  const lose = () => void (lock = null);
  const take = () => {
    if (document.hidden) return;
    lock ??= navigator.wakeLock.request('screen').then((held) => Object.assign(held, { onrelease: lose }), lose);
  };
  take();
  document.addEventListener('visibilitychange', take);
  const stopRetrying = onGesture(take);
  return () => {
    document.removeEventListener('visibilitychange', take);
    stopRetrying();
    void lock?.then((held) => held?.release());
  };
}

/** Plain http:// has no wake lock, but phones also stay awake for a playing video, here a blank one. */
function playBlankVideo(): () => void {
  const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 2 });
  const video = Object.assign(document.createElement('video'), { muted: true, playsInline: true, className: 'awake' });
  const context = canvas.getContext('2d');
  const stream = canvas.captureStream();
  const play = () => {
    context?.clearRect(0, 0, 2, 2);
    video.play().catch(() => undefined);
  };
  video.srcObject = stream;
  video.setAttribute('aria-hidden', 'true');
  document.body.append(video);
  play();
  const stopRetrying = onGesture(play);
  return () => {
    stopRetrying();
    for (const track of stream.getTracks()) track.stop();
    video.remove();
  };
}

export function useKeepAwake(wanted: boolean): void {
  useEffect(() => {
    if (!wanted) return undefined;
    if ('wakeLock' in navigator) return holdLock();
    const isPhone = matchMedia('(pointer: coarse)').matches;
    return isPhone && 'captureStream' in HTMLCanvasElement.prototype ? playBlankVideo() : undefined;
  }, [wanted]);
}
