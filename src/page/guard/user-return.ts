/** Tells when a person, or a test's script, takes the page back after a "from here" run. */
import { LONE_MODIFIERS } from "./sentry.ts";

const every = setInterval.bind(globalThis);

/** The run's last key counts as the user's activation for five seconds. */
const ACTIVATION_MS = 5_500;
const POLL_MS = 500;

/** How Puppeteer and Playwright name the code that they evaluate in a page. */
const TEST_SCRIPT = /\bpptr:|\bUtilityScript\./;

export function isCalledByTest(): boolean {
  const limit = Reflect.get(Error, "stackTraceLimit");
  Reflect.set(Error, "stackTraceLimit", Infinity);
  const { stack } = new Error();
  Reflect.set(Error, "stackTraceLimit", limit);
  return TEST_SCRIPT.test(String(stack));
}

/** A user who reloads or closes the tab wants what the run did to be discarded, and not saved on unload. */
const leavesPageAlone = ({ key, ctrlKey, metaKey }: KeyboardEvent): boolean =>
  LONE_MODIFIERS.includes(key) || key === "F5" || ((ctrlKey || metaKey) && /^[rwl]$/i.test(key));

/** `onScripted` is called in a task in which a script fills a field, as a test does to choose an option or a file. */
export function awaitUser(
  signal: AbortSignal,
  { onBack, onScripted }: Record<"onBack" | "onScripted", () => void>,
): void {
  const options = { capture: true, signal };
  addEventListener("keydown", (event) => event.isTrusted && !leavesPageAlone(event) && onBack(), options);
  for (const type of ["pointerdown", "beforeinput", "click", "drop"])
    addEventListener(type, ({ isTrusted }) => isTrusted && onBack(), options);
  addEventListener("input", ({ isTrusted }) => isTrusted || onScripted(), options);

  // Input in one frame reaches no other, but it activates those round it, and those of its origin within it.
  const since = performance.now();
  const poll = every(() => {
    const isInOtherFrame = window !== top || document.activeElement instanceof HTMLIFrameElement;
    if (isInOtherFrame && performance.now() - since > ACTIVATION_MS && navigator.userActivation.isActive) onBack();
  }, POLL_MS);
  signal.addEventListener("abort", () => clearInterval(poll));
}
