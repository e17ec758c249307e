/** A change that leaves a fault in the page is no repair. */
import { expect, test } from "vitest";
import { press, run } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { main } from "./pages.ts";

/** Finds the faults of one property on the first page. Resolves to what a replay says of them on another. */
async function foundOn(page: string, find: string | Record<string, unknown>[], name: string) {
  const { routes, url, writes } = await startServer({ "/": page });
  const settings = { axe: name.startsWith("axe/"), conditions: ["spacing"] };
  const result = await (typeof find === "string"
    ? press(find, url("/"), settings)
    : run(url("/"), { kind: "check", witness: find }, settings));
  const findings = result.findings.filter(({ property }) => property === name);
  const replayOn = async (other: string, own = {}, task = {}) => {
    routes["/"] = other;
    const { replays } = await run(url("/"), { kind: "replay", findings, ...task }, { ...settings, ...own });
    return replays.map(({ status }) => status).join();
  };
  return Object.assign(replayOn, { findings, writes });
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

  const [first, second] = replayOn.findings;
  expect(await replayOn(main(note("Sold out", ""), twin), {}, { findings: [first], otherIds: [second.id] })).toBe(
    "fixed",
  );
});

test("a repair counts while the timer of its notice still runs", async () => {
  const page = (style: string) =>
    main(`<button id="copy">Copy</button><div id="out" role="status"></div><script>
      copy.onclick = () => {
        out.innerHTML = '${note("Link copied", style)}';
        setTimeout(() => out.replaceChildren(), 9000);
      };
    </script>`);
  const replayOn = await foundOn(page("color: #bbb"), "Tab Enter", "axe/color-contrast");

  expect(await replayOn(page(""))).toBe("fixed");
});

test("a notice that an interval counts down for 21 s stays long enough", async () => {
  const page = (ticks: number) =>
    main(`<button id="archive">Archive</button><div id="out" role="status"></div><script>
      archive.onclick = () => {
        out.innerHTML = "<div>Archived. <button>Undo</button></div>";
        let left = ${ticks};
        setInterval(() => --left || out.replaceChildren(), 100);
      };
    </script>`);
  const replayOn = await foundOn(page(80), [{ key: "Tab" }, { key: "Enter" }, { idle: 15_000 }], "timed-control-stays");

  expect(await replayOn(page(180))).toBe("still-fails");
  expect(await replayOn(page(210))).toBe("fixed");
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

test("a replay sends an allowed write no more often than its witness does", async () => {
  const allowed = { allowRequests: ["POST /save"] };
  const save = "fetch('/save', { method: 'POST' })";
  const toggled = await foundOn(disclosure(TOGGLE), "Tab Enter", "expanded-matches-region");

  expect(await toggled(disclosure(`${TOGGLE}; this.ariaExpanded = !more.hidden; ${save}`), allowed)).toBe("fixed");
  expect(toggled.writes()).toHaveLength(1);

  const page = (label: string, onAdd = "") =>
    main(
      `<button onclick="out.append('Added'); setTimeout(() => out.replaceChildren(), 9000); ${onAdd}">Add</button>`,
      `<p id="out" role="status"></p><button onclick="box.showModal()">Basket</button>`,
      `<dialog id="box" ${label}><button>Close</button></dialog>`,
    );
  const named = await foundOn(page(""), "Tab Enter Enter Tab Enter", "dialog-named");

  expect(await named(page('aria-label="Basket"', save), allowed)).toBe("fixed");
  expect(named.writes()).toHaveLength(2);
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
