/** The double-click time of Windows and macOS. */
const REPEAT_WITHIN_MS = 500;
/** How far the second press may stray from the first. */
const REACH_PX = { mouse: 6, finger: 20 };

const CONTROLS =
  "a[href], button, label:has(input), summary, [role=button], [role^=menuitem], [role=option], [role=radio], [role=tab]";
const OVERLAYS = "[role=dialog], [role=menu], [role=listbox]";

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Ahead of React and of react-aria, which listen on the root and on the document. */
function listen<Name extends keyof WindowEventMap>(
  names: Name[],
  listener: (event: WindowEventMap[Name]) => void,
): void {
  for (const name of names) window.addEventListener(name, listener, true);
}

/** Covers the spot that was pressed, as by the second press another row or a dialog may be there. */
function guardPointer(): void {
  const cover = document.createElement("div");
  cover.style.cssText =
    "position: fixed; z-index: 2147483647; translate: -50% -50%; touch-action: manipulation";
  // An open dialog would otherwise make it inert, and presses would pass through.
  cover.dataset.reactAriaTopLayer = "true";
  let timer: ReturnType<typeof setTimeout> | undefined;
  let pressed: Element | null = null;
  let isRepeat = false;

  const keepCovered = (): void => {
    if (!cover.isConnected) document.body.append(cover);
    clearTimeout(timer);
    // The time that the press takes to draw must not count.
    timer = setTimeout(() => (timer = setTimeout(() => cover.remove(), REPEAT_WITHIN_MS)));
  };

  listen(["pointerdown"], (event) => {
    isRepeat = event.target === cover;
    if (isRepeat) {
      keepCovered();
      return swallow(event);
    }
    cover.remove();
    pressed = event.button === 0 && event.target instanceof Element ? event.target : null;
    if (!pressed) return;
    const size = `${2 * REACH_PX[event.pointerType === "mouse" ? "mouse" : "finger"]}px`;
    const { cursor } = getComputedStyle(pressed);
    const [left, top] = [`${event.clientX}px`, `${event.clientY}px`];
    Object.assign(cover.style, { left, top, width: size, height: size, cursor });
  });
  listen(["pointerup", "mousedown", "mouseup", "click"], (event) => {
    // A keyboard or a screen reader clicks too, with no count.
    if (event.type === "click" && event.detail === 0) return;
    if (isRepeat) return swallow(event);
    // A tap is aimed after its pointerup, and would hit the cover.
    if (!pressed || event.type === "pointerup" || event.type === "mousedown") return;
    const target = pressed;
    pressed = null;
    if (target.closest("[data-repeatable]")) return;
    if (target.closest(CONTROLS)) keepCovered();
    // A click beside a sheet closes it, and lays bare what is behind.
    else setTimeout(() => target.isConnected || keepCovered());
  });
}

function activates({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element) || target.closest("textarea, [data-repeatable]")) return false;
  return key === "Enter" || (key === " " && target.matches("button, [role^=menuitem]"));
}

/** The key that last pressed something, until the person does anything else. */
let last: { key: string; at: number; isRepeat: boolean } | null = null;

function guardKeys(): void {
  listen(["keydown"], (event) => {
    const { key, repeat, timeStamp, isTrusted } = event;
    // A search box passes the person's key on to its list as a second event.
    if (!isTrusted) return;
    if (last?.key !== key || !(repeat || timeStamp - last.at < REPEAT_WITHIN_MS)) {
      last = activates(event) ? { key, at: timeStamp, isRepeat: false } : null;
      return;
    }
    // A key that is held down is still the first press, which a button completes on its release.
    if (!repeat) last.isRepeat = true;
    swallow(event);
  });
  listen(["keyup"], (event) => {
    const press = last;
    if (press?.key !== event.key) return;
    if (press.isRepeat) swallow(event);
    press.at = event.timeStamp;
    setTimeout(() => (press.at = performance.now()));
  });
  listen(["input", "pointerdown"], () => (last = null));
  // The page moves the focus when its control goes or an overlay opens. Any other move is the person's.
  listen(["focusin"], ({ target, relatedTarget }) => {
    if (!(target instanceof Element && relatedTarget instanceof Element)) return;
    if (relatedTarget.matches("[role=menu], [role=listbox]")) return;
    if (target.closest(OVERLAYS) === relatedTarget.closest(OVERLAYS)) last = null;
  });
}

/** Reports whether a doubled key is being ignored, until it no longer is, so that the focused control can say so. */
export function followKeyGuard(onChange: (isIgnoring: boolean) => void): void {
  const leftMs = last ? last.at + REPEAT_WITHIN_MS - performance.now() : 0;
  onChange(leftMs > 0);
  if (leftMs > 0) setTimeout(() => followKeyGuard(onChange), leftMs);
}

/**
 * Makes one press of a double click, a double tap or a doubled Enter, on every control of the page.
 * One that is meant to be pressed in quick succession, and changes nothing, has `data-repeatable`.
 */
export function ignoreRepeatedPresses(): void {
  guardPointer();
  guardKeys();
}
