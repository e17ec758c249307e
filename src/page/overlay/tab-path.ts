/** More numbers than this hide the page; the oldest make way. */
const MAX_STOPS = 60;

export interface Stop {
  element: Element;
  number: number;
}

function deepestFocus(): Element | null {
  let focus = document.activeElement;
  while (focus?.shadowRoot?.activeElement) focus = focus.shadowRoot.activeElement;
  return focus === document.body ? null : focus;
}

/** Numbers the elements that Tab reaches, until the signal aborts. It only listens: no key is held or changed. */
export function followTabPath(signal: AbortSignal, onChange: (stops: Stop[]) => void): void {
  let stops: Stop[] = [];
  let count = 0;
  let tabbing = false;

  function note(): void {
    const element = tabbing && deepestFocus();
    if (!element || stops.some((stop) => stop.element === element)) return;
    stops = [...stops.filter((stop) => stop.element.isConnected), { element, number: ++count }].slice(-MAX_STOPS);
    onChange(stops);
  }

  // A move within one shadow root sends the window no focus event, so the keys themselves mark the moments to look.
  function onKey(event: KeyboardEvent): void {
    note();
    tabbing = event.type === "keydown" && event.key === "Tab";
  }

  const options = { capture: true, passive: true, signal };
  addEventListener("keydown", onKey, options);
  addEventListener("keyup", onKey, options);
}
