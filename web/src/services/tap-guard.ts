// Keeps taps from landing on what they were not aimed at, for every button and link of the page.
// A control is "unsettled", and takes no tap, just after it has appeared, moved, changed its meaning or been pressed.

/** Longer than a double tap, and than a finger needs to stop once it is on its way. */
const SETTLE_MS = 450;
const SLIGHT_SHIFT_PX = 10;
const CONTROLS = 'button, a[href]';
/** Made for quick taps, and harmless: moves of a list, toggles, and whatever is within `data-quick`. */
const QUICK = '.move, [aria-pressed], [data-quick]';
/** controls.css lets no pointer reach an element with this attribute. */
const UNSETTLED = 'data-unsettled';

interface Appearance {
  x: number;
  y: number;
  meaning: string;
}

let onShow = new Map<Element, Appearance>();
const timers = new WeakMap<Element, ReturnType<typeof setTimeout>>();
let justPressed = new WeakSet<Element>();
const awaitingReply = new WeakSet<Element>();
/** Set while the handlers of a press run. */
let pressing: Element | null = null;

function unsettle(control: Element): void {
  const settle = () => {
    if (awaitingReply.has(control)) return;
    control.removeAttribute(UNSETTLED);
    justPressed.delete(control);
  };
  control.setAttribute(UNSETTLED, '');
  clearTimeout(timers.get(control));
  timers.set(control, setTimeout(settle, SETTLE_MS));
}

/** By offsets, which leave out scrolling and animations. Counts and countdowns in a label don't change its meaning. */
function appearanceOf(control: HTMLElement): Appearance {
  let [x, y] = [control.offsetWidth / 2, control.offsetHeight / 2];
  for (let box: Element | null = control; box instanceof HTMLElement; box = box.offsetParent) {
    x += box.offsetLeft;
    y += box.offsetTop;
  }
  const label = (control.getAttribute('aria-label') ?? control.textContent).replace(/\d/g, '');
  return { x, y, meaning: control instanceof HTMLAnchorElement ? control.pathname + label : label };
}

function isSame(now: Appearance, before: Appearance | undefined): boolean {
  return now.meaning === before?.meaning && Math.hypot(now.x - before.x, now.y - before.y) <= SLIGHT_SHIFT_PX;
}

/** What lies under a dialog is not on show, and so appears anew when the dialog closes. */
function survey(): void {
  const dialog = [...document.querySelectorAll('.veil')].pop();
  const before = onShow;
  onShow = new Map();
  for (const control of document.querySelectorAll<HTMLElement>(CONTROLS)) {
    const covered = dialog !== undefined && !dialog.contains(control) && !control.closest('.messages');
    if (!covered && !control.closest(QUICK) && control.offsetWidth > 0) onShow.set(control, appearanceOf(control));
  }
  for (const [control, appearance] of onShow) if (!isSame(appearance, before.get(control))) unsettle(control);
}

/** Catches the second half of a double tap, whatever has come to lie there: even a board, or a dialog's veil. */
function shield({ clientX, clientY }: MouseEvent): void {
  const cover = Object.assign(document.createElement('div'), { className: 'tap-shield' });
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  // A browser moves a touch to the nearest thing that takes clicks.
  cover.onclick = cover.onmousedown = (event) => event.preventDefault();
  document.body.append(cover);
  setTimeout(() => cover.remove(), SETTLE_MS);
}

function onClick(event: MouseEvent): void {
  const target = event.target as Element;
  // A tap beside a dialog stands for its first button, which closes it.
  const control = target.matches('.veil') ? target.querySelector(CONTROLS) : target.closest(CONTROLS);
  if (!control || control.closest(QUICK)) return;
  const byPointer = event.detail > 0;
  // A key goes to the focused control wherever that has moved, so only its repeats are dropped.
  if (byPointer ? control.hasAttribute(UNSETTLED) : justPressed.has(control) || awaitingReply.has(control)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  justPressed.add(control);
  unsettle(control);
  if (byPointer) shield(event);
  pressing = control;
  setTimeout(() => (pressing = null));
}

/** Called from the handler of a press: its control takes no other until `work` is done, however slow the network. */
export function holdPressedControl(work: Promise<unknown>): void {
  const control = pressing;
  if (!control) return;
  const release = () => {
    awaitingReply.delete(control);
    unsettle(control);
  };
  awaitingReply.add(control);
  work.then(release, release);
}

export function guardTaps(root: Element): void {
  const attributeFilter = ['class', 'href', 'open', 'aria-label'];
  new MutationObserver(survey).observe(root, { subtree: true, childList: true, characterData: true, attributeFilter });
  addEventListener('resize', survey);
  // A form that is sent again after a change is no repeat.
  addEventListener('input', () => (justPressed = new WeakSet()));
  addEventListener('click', onClick, { capture: true });
}
