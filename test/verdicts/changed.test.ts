/** A change that leaves a fault in the page is no repair. */
import { expect, test } from "vitest";
import { press, run } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { main } from "./pages.ts";

/** Finds the faults of one property on the first page. Resolves to what a replay says of them on another. */
async function foundOn(page: string, find: string | Record<string, unknown>[], name: string) {
  const { routes, url } = await startServer({ "/": page });
  const settings = { axe: name.startsWith("axe/"), conditions: ["spacing"] };
  const result = await (typeof find === "string"
    ? press(find, url("/"), settings)
    : run(url("/"), { kind: "check", witness: find }, settings));
  const findings = result.findings.filter(({ property }) => property === name);
  return async (other: string) => {
    routes["/"] = other;
    const { replays } = await run(url("/"), { kind: "replay", findings }, settings);
    return replays.map(({ status }) => status).join();
  };
}

const wrapped = (part: string) => `<div>${part}</div>`;
const note = (text: string, style = "color: #bbb") => `<p style="${style}">${text}</p>`;

test("pale text still fails in a wrapper, and is in doubt on a gradient", async () => {
  const replayOn = await foundOn(main(note("Tax included")), "Tab", "axe/color-contrast");

  expect(await replayOn(main(wrapped(note("Tax included"))))).toBe("still-fails");
  expect(await replayOn(main(note("Tax included", "color: #bbb; background: linear-gradient(#fff, #eee)")))).toBe(
    "unreachable",
  );
  expect(await replayOn(main(wrapped(note("Tax included", ""))))).toBe("fixed");
});

test("a repair is not hidden by a twin that has a finding of its own", async () => {
  const twin = wrapped(note("Sold out"));
  const replayOn = await foundOn(main(note("Sold out"), twin), "Tab", "axe/color-contrast");

  expect(await replayOn(main(note("Sold out", ""), twin))).toBe("fixed,still-fails");
});

test("a box that cuts its text still fails where a wrapper has taken its place", async () => {
  const box = (height: string) =>
    `<div style="font: 16px/20px monospace; ${height}: 40px; width: 30ch; overflow: hidden">Free delivery on all orders that are placed before noon</div>`;
  const replayOn = await foundOn(main(box("height")), [{ condition: "spacing" }], "text-survives-spacing");

  expect(await replayOn(main(wrapped(box("height"))))).toBe("still-fails");
  expect(await replayOn(main(box("min-height")))).toBe("fixed");
});

test("a dialog that does not open, or not within the wait, has not been given a name", async () => {
  const page = (onclick: string) =>
    main(
      `<button onclick="${onclick}">Edit</button><p id="out" role="status"></p>`,
      '<dialog id="box"><button>Close</button></dialog>',
    );
  const replayOn = await foundOn(page("box.showModal()"), "Tab Enter", "dialog-named");

  expect(await replayOn(page("out.append('It failed')"))).toBe("unreachable");
  expect(await replayOn(page("box.ariaLabel = 'Profile'; box.showModal()"))).toBe("fixed");
});

const disclosure = (onclick: string) =>
  main(
    `<button aria-expanded="false" aria-controls="more" onclick="${onclick}">Shipping</button>`,
    '<p id="more" hidden>Two days</p>',
  );
const TOGGLE = "more.hidden = !more.hidden";

test("a disclosure is repaired only if its state follows it both ways", async () => {
  const replayOn = await foundOn(disclosure(TOGGLE), "Tab Enter", "expanded-matches-region");

  expect(await replayOn(disclosure(`setTimeout(() => ${TOGGLE}, 9000)`))).toBe("unreachable");
  expect(await replayOn(disclosure(`${TOGGLE}; this.ariaExpanded = true`))).toBe("still-fails");
  expect(await replayOn(disclosure(`${TOGGLE}; this.ariaExpanded = !more.hidden`))).toBe("fixed");
});

test("a dialog that holds Tab and not Shift+Tab still leaks", async () => {
  const page = (holds: string) =>
    main(
      '<button onclick="box.hidden = false; save.focus()">Edit</button>',
      `<div id="box" role="dialog" aria-modal="true" aria-label="Edit" hidden style="position: fixed; inset: 0; background: #fff"
        onkeydown="if (event.key === 'Tab' && ${holds}) event.preventDefault()"><button id="save">Save</button></div>`,
    );
  const replayOn = await foundOn(page("false"), "Tab Enter Tab Tab", "dialog-contains-focus");

  expect(await replayOn(page("!event.shiftKey"))).toBe("still-fails");
  expect(await replayOn(page("true"))).toBe("fixed");
});

const tooltip = (delayMs: number) =>
  main(`<button id="info" aria-describedby="tip">Info</button>
    <div id="tip" role="tooltip" hidden style="position: absolute; padding: 8px; background: #ffc">Ships in two days</div>
    <p>Kettles, pots and pans</p><script>
    info.onmouseenter = info.onfocus = () => setTimeout(() => (tip.hidden = false), ${delayMs});
    info.onmouseleave = info.onblur = () => (tip.hidden = true);
  </script>`);

test("a tooltip that has become slower still ignores Escape", async () => {
  const replayOn = await foundOn(tooltip(0), "Tab Escape", "popup-closes-on-escape");

  expect(await replayOn(tooltip(600))).toBe("still-fails");
});
