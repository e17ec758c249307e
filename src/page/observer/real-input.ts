import { STOPPED } from "../hook/channel.ts";

export type OnInput = <E extends Event>(type: string, listener: (event: E) => void) => void;

/** Hears the browser's own events at the window, those too that an earlier listener there stops. One listener a type. */
export function hearRealInput(signal: AbortSignal): OnInput {
  const listeners = new Map<string, (event: never) => void>();
  const heard = new WeakSet<Event>();
  const options = { capture: true, passive: true, signal };
  function hear(event: Event | undefined): void {
    if (!event?.isTrusted || heard.has(event)) return;
    heard.add(event);
    listeners.get(event.type)?.(event as never);
  }
  // Microtasks run as the page's listener returns, while `window.event` is still its event. So nothing is taken on the
  // page's word.
  window.addEventListener(STOPPED, () => queueMicrotask(() => hear(window.event)), options);
  return (type, listener) => {
    listeners.set(type, listener);
    window.addEventListener(type, hear, options);
  };
}
