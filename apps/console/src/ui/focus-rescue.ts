const CONTROLS = "a[href], button, input, textarea";

interface Place {
  element: Element;
  /** The rows after the element's own, then those before it, nearest first. */
  neighbours: Element[];
  controlIndex: number;
  ancestors: Element[];
}

function placeOf(element: Element): Place {
  const row = element.closest("[data-row]");
  const rows = [...(row?.parentElement?.children ?? [])];
  const index = row ? rows.indexOf(row) : 0;
  const ancestors: Element[] = [];
  for (let one = element.parentElement; one; one = one.parentElement) ancestors.push(one);
  return {
    element,
    neighbours: [...rows.slice(index + 1), ...rows.slice(0, index).reverse()],
    controlIndex: [...(row?.querySelectorAll(CONTROLS) ?? [])].indexOf(element),
    ancestors,
  };
}

function successorOf({ neighbours, controlIndex, ancestors }: Place): HTMLElement | null {
  const controls = neighbours.find((row) => row.isConnected)?.querySelectorAll<HTMLElement>(CONTROLS);
  const control = controls?.[controlIndex] ?? controls?.[0];
  if (control) return control;
  const section = ancestors.find((one) => one.isConnected && one.matches("section"));
  return (
    section?.querySelector<HTMLElement>("[data-result]") ??
    section?.querySelector<HTMLElement>("h2[tabindex]") ??
    document.querySelector<HTMLElement>("h1[tabindex]")
  );
}

/**
 * A browser drops the focus to the top of the page when the focused control is removed. This moves it to
 * the same control of the next `data-row`, or else to the section's `data-result` or heading.
 */
export function rescueLostFocus(root: HTMLElement): void {
  let place: Place | null = null;
  let usesPointer = false;

  root.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element) place = placeOf(target);
  });
  // Someone who has clicked or scrolled elsewhere must not be pulled back.
  root.addEventListener(
    "pointerdown",
    ({ target }) => {
      if (target instanceof Node && !place?.element.contains(target)) place = null;
    },
    true,
  );
  document.addEventListener("keydown", () => (usesPointer = false), true);
  document.addEventListener("pointerdown", () => (usesPointer = true), true);

  const rescue = (): void => {
    if (!place || place.element.isConnected || document.activeElement !== document.body) return;
    const successor = successorOf(place);
    successor?.focus({ preventScroll: usesPointer });
    if (successor?.matches("[data-result]")) successor.scrollIntoView({ block: "nearest" });
  };
  // A closing dialog leaves the page inert for a moment, and on a busy machine beyond the next frame.
  new MutationObserver(() => {
    if (place && !place.element.isConnected) requestAnimationFrame(rescue);
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["inert"] });
}
