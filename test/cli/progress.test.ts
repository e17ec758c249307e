import { expect, test, vi } from "vitest";
import { showProgress } from "../../src/node/cli/progress.ts";

function shown(isTTY: boolean, verbose: boolean) {
  vi.stubEnv("TERM", "xterm");
  const written: string[] = [];
  const display = showProgress({ isTTY, columns: 80, write: (text) => written.push(text) }, verbose);
  vi.unstubAllEnvs();
  const entry = {
    ...{ index: 3, atMs: 1250, action: "Enter", speech: [], findings: [] },
    focus: { role: "button", name: "Menu\x1b[2J", states: { expanded: "true" } },
    changes: [{ element: 'button "Menu"', attribute: "expanded", from: "false", to: "true" }],
    announcements: ["Opened"],
    obligations: [{ property: "popup-closes-on-escape", about: "menu" }],
  };
  display.onEvent({ page: "a.html", type: "step", entry });
  display.onEvent({
    page: "a.html",
    type: "progress",
    progress: { steps: 4, elapsedMs: 1300, activity: "trying \x1b[2J" },
  });
  display.onEvent({ page: "a.html", type: "ended", result: { findings: [], stats: { stoppedBecause: "complete" } } });
  display.clear();
  return written.join("");
}

test("a terminal gets one line, which is erased at the end", () => {
  const text = shown(true, false);
  expect(text).toContain("1 s · 4 steps · 0 findings · trying");
  expect(text).not.toContain("\n");
  expect(text).not.toContain("\x1b[2J");
  expect(text.endsWith("\r\x1b[K")).toBe(true);
});

test("a pipe gets a plain line for each page", () => {
  expect(shown(false, false)).toBe("a.html: 0 findings, complete\n");
});

test("--verbose prints each step, with the page's escapes made harmless", () => {
  expect(
    shown(true, true)
      .split("\n")
      .map((line) => line.trim()),
  ).toEqual([
    '3   1.25 s  Enter → button "Menu\ufffd[2J" expanded=true',
    'changed    button "Menu" expanded: false → true',
    'announced  "Opened"',
    "open       popup-closes-on-escape: menu",
    "a.html: 0 findings, complete",
    "",
  ]);
});
