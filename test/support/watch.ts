import { expect, vi } from "vitest";
import { openPage, runIn } from "./browser.ts";

const SOON = { timeout: 60_000 };

/** Watches while `use` works the page with the real keyboard and mouse. */
export async function watch(url: string, use, settings = {}) {
  const tab = await openPage(url);
  const [stop, events] = [new AbortController(), []];
  const running = runIn(tab, { kind: "watch" }, settings, {
    signal: stop.signal,
    onEvent: (event) => events.push(event),
  });
  const steps = (action?: string) =>
    events.filter(({ type, entry }) => type === "step" && (!action || entry.action === action));
  await vi.waitFor(() => expect(steps()).not.toEqual([]), SOON);
  await use({
    page: tab.page,
    /** Until that many such steps have had their patient wait. */
    committed: (action: string, count = 1) =>
      vi.waitFor(() => expect(steps(action).length).toBeGreaterThanOrEqual(count), SOON),
    /** Presses each key once the one before has settled. */
    async press(keys: string) {
      for (const key of keys.split(" ")) {
        const before = events.filter(({ type }) => type === "settled").length;
        await tab.page.keyboard.press(key);
        await vi.waitFor(
          () => expect(events.filter(({ type }) => type === "settled").length).toBeGreaterThan(before),
          SOON,
        );
      }
    },
  });
  stop.abort();
  return { ...(await running), tab };
}
