/** Browsers differ in which of a tap's events lets a page make a sound or keep the screen on. */
const GESTURES = ['pointerup', 'click', 'keydown'];

/** Returns the function that stops listening. */
export function onGesture(listener: () => void): () => void {
  for (const gesture of GESTURES) addEventListener(gesture, listener, { capture: true });
  return () => GESTURES.forEach((gesture) => removeEventListener(gesture, listener, { capture: true }));
}
