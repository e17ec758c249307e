import { expect, test } from "vitest";
import { describeSteps } from "../../src/core/report/steps.ts";
import { explore, KEYS_OF_THE_PAGE, run } from "../support/browser.ts";
import { onHtml } from "../support/server.ts";
import { actionsOf, keysOf, onlyViolation, vanishing, violations } from "./pages.ts";

const main = (body: string) => onHtml(`<main><h1>Desk</h1>${body}</main>`);

test("each dialog of a list gets its Escape, also past the first few where they differ", async () => {
  const item = (name: string, i: number) =>
    `<li><button onclick="this.nextSibling.showModal()">${name}</button><dialog aria-label="${name}"
      ${name === "Payment" ? "onkeydown=\"event.key === 'Escape' && event.preventDefault()\"" : ""}>${i === 1 ? "<h2>More</h2>" : ""}<button onclick="this.parentNode.close()">Close</button></dialog>`;
  const names = ["Help", "Terms", "Privacy", "Returns", "Post", "Gifts", "Payment"];
  const finding = onlyViolation(await explore(main(`<ul>${names.map(item).join("")}</ul>`)));
  expect(finding).toMatchObject({ property: "dialog-closes-on-escape", target: { name: "Payment" } });
  expect(describeSteps(finding)).toBe('Tab to button "Payment", Enter, Escape');
});

test("a very long menu is sampled, also where its field names the link inside each item", async () => {
  const letters = [..."abcdefgh"];
  const items = letters.flatMap((a) => letters.map((b) => `<li role="menuitem"><a id="${a}${b}">Zone ${a}${b}</a>`));
  const { coverage } = await explore(
    main(`<button id="zone" aria-haspopup="menu">Zone</button>
      <ul role="menu" id="zones" aria-label="Zones" tabindex="-1" hidden style="position: absolute; background: white">${items.join("")}</ul><script>
        let at = 0;
        const show = () => zones.setAttribute("aria-activedescendant", zones.children[at].firstChild.id);
        zone.onclick = () => { zones.hidden = false; at = 0; show(); zones.focus(); };
        zones.onkeydown = (event) => {
          if (event.key.startsWith("Arrow")) at = Math.max(at + ({ ArrowDown: 1, ArrowUp: -1 }[event.key] ?? 0), 0);
          else if (["Enter", "Escape", "Tab"].includes(event.key)) { zones.hidden = true; zone.focus(); }
          event.preventDefault();
          show();
        };
      </script>`),
  );
  expect(coverage).toMatchObject({ seen: 65, exercised: 7, sampled: 58, skipped: [] });
});

test("the page's own controls and clicks come before those of a view that it links to", async () => {
  const result = await explore(
    main(`<a href="#/other">Other</a><a href="#a">Alpha</a><div id="view"><input aria-label="Find"><span style="cursor: pointer" onclick="this.textContent = 'Rung'">Bell</span></div><script>
      const home = view.innerHTML;
      onhashchange = () => (view.innerHTML = location.hash === "#/other" ? "<input aria-label=Far>" : home);
    </script>`),
  );
  const activities = result.events.flatMap(({ progress }) => progress?.activity ?? []);
  const first = (words: string) => activities.findIndex((activity) => activity.includes(words));
  const order = ["pointer", 'link "Other"', 'text field "Find"', 'text field "Far"'].map(first);
  expect(order).not.toContain(-1);
  expect(order).toEqual(order.toSorted((a, b) => a - b));
});

test("a dialog that asks only after an edit is reached again, and its fault is confirmed with that edit", async () => {
  const result = await explore(
    main(`<button onclick="edited = false; panel.showModal()">Settings</button><a href="#help">Help</a>
      <dialog id="panel" aria-label="Settings" onkeydown="if (event.key === 'Escape' && edited) { event.preventDefault(); ask.showModal(); }">
        <input type="checkbox" aria-label="Mute" onchange="edited = true"></dialog>
      <dialog id="ask" aria-label="Discard changes?"><button onclick="ask.close(); panel.close()">Discard</button>
        <button onclick="ask.close()">Keep</button>${vanishing("Why?")}</dialog>`),
  );
  expect(result.coverage.skipped).toEqual([]);
  const finding = violations(result).find(({ target }) => target.name === "Why?");
  expect(keysOf(finding)).toMatch(/^Tab Enter (Space )+Escape (Shift\+)?Tab.* Enter$/);
});

test("a search does not tab through the page to a menu at its end that arrows do not enter", async () => {
  const links = Array.from({ length: 70 }, (_, i) => `<a href="/page${i}">Page ${i}</a>`).join(" ");
  const { coverage } = await explore(
    main(`<button id="more" aria-haspopup="menu" onclick="menu.hidden = !menu.hidden">More</button><p>${links}</p>
      <div role="menu" id="menu" aria-label="More" hidden style="position: absolute; top: 0; right: 0; background: white">
        <div role="menuitem" tabindex="0">Copy</div><div role="menuitem" tabindex="-1">Rename</div></div><script>
        menu.onkeydown = ({ key, target }) => (key === "ArrowDown" ? target.nextSibling : key === "ArrowUp" ? target.previousSibling : null)?.focus?.();
        onkeydown = ({ key }) => ["Escape", "Enter"].includes(key) && !menu.hidden && setTimeout(() => { menu.hidden = true; more.focus(); });
      </script>`),
    { disabled: ["menu-can-be-entered", "response-connected", "composite-arrows", ...KEYS_OF_THE_PAGE] },
  );
  expect(coverage.skipped).toEqual([]);
});

test("faults along the Tab order share one load, and a replay finds them past a new link", async () => {
  const plain = (name: string) => `<button class="${name}" style="outline: 0">${name}</button>`;
  const sound = `<style>.tinted:focus { background: gold }</style>${plain("tinted")}`;
  const result = await explore(main(sound + plain("navy") + plain("maroon") + vanishing("Pin")));
  const hidden = violations(result).filter(({ property }) => property === "focus-visible");
  expect(hidden.map(keysOf)).toEqual(["Tab Tab focus-pixels", "Tab Tab Tab focus-pixels"]);
  const actions = actionsOf(result);
  expect(actions.slice(0, actions.indexOf("Enter tinted")).filter((each) => each.startsWith("load"))).toHaveLength(2);
  const moved = main(`${sound}${plain("navy")}<a href="#new">New</a>${plain("maroon")}`);
  const { replays } = await run(moved, { kind: "replay", findings: hidden });
  expect(replays.map(({ status }) => status)).toEqual(["still-fails", "still-fails"]);
});

test("a witness presses nothing that its fault does not need, and marks the write that it does need", async () => {
  const post = "fetch('/notes', { method: 'POST' })";
  const url = main(
    `<button onclick="${post}">Store</button><button onclick="${post}; this.hidden = true">Pin</button>`,
  );
  const whole = await explore(url);
  expect(describeSteps(onlyViolation(whole))).toBe('Tab to button "Pin", Enter (sends a write)');
  const cut = await explore(url, { maxSteps: actionsOf(whole).indexOf("Enter ") + 1 });
  expect(cut.findings).toMatchObject([{ confirmation: "seen-once", writes: [2] }]);
  expect(cut.findings.map(keysOf)).toEqual(["Tab Tab Enter"]);
});

test("controls that show on focus, that arrows reach, or that are on a later slide are exercised", async () => {
  const slides = ["Oslo", "Rome", "Bern"].map((name, i) => `<p ${i ? "inert" : ""}><button>${name}</button></p>`);
  const { coverage } = await explore(
    main(`<style>#copy:not(:focus) { opacity: 0 }</style><button id="copy">Copy</button>
      <div id="tools"><button>Cut</button><button tabindex="-1">Glue</button></div>
      <button id="next">Next</button><div id="slides">${slides.join("")}</div><script>
        tools.onkeydown = ({ key, target }) => key === "ArrowRight" && target.nextSibling?.focus();
        let at = 0;
        next.onclick = () => { at = (at + 1) % 3; [...slides.children].forEach((slide, i) => (slide.inert = i !== at)); };
      </script>`),
  );
  expect(coverage).toMatchObject({ seen: 7, exercised: 7, skipped: [] });
});

test("a control that comes during the search is searched too", async () => {
  const finding = onlyViolation(
    await explore(
      main(`<button>One</button><button>Two</button><div id="late" hidden>${vanishing("Late")}</div><script>
        addEventListener("focusin", () => (late.hidden = false), { once: true });
      </script>`),
    ),
  );
  expect(finding).toMatchObject({ target: { name: "Late" }, confirmation: "replayed" });
});

test("controls that come and go with focus are not waited for on later loads", async () => {
  const { frontier, coverage, events } = await explore(
    main(`<p><input aria-label="Day" id="day"></p><p><button>Book</button></p><script>
      const tools = Object.assign(document.createElement("div"), { innerHTML: "<button>Today</button>" });
      day.onfocus = () => document.body.append(tools);
      day.onblur = () => tools.remove();
    </script>`),
  );
  expect(coverage?.seen).toBe(3);
  expect(frontier?.late).toEqual([]);
  expect(events.filter((event) => event.type === "step" && event.entry.action === "wait")).toEqual([]);
});

test("a field that comes behind the walk is met before its button is called unreachable", async () => {
  const { findings } = await explore(
    main(`<div id="late" hidden><div><input aria-label="Town"><button tabindex="-1">Clear</button></div></div>
      <p><button>One</button><button>Two</button></p>
      <script>addEventListener("focusin", () => (late.hidden = false), { once: true })</script>`),
  );
  expect(findings).toEqual([]);
});

test("a grid that was entered, and then loses its Tab stop, is reported", async () => {
  const { findings } = await explore(
    main(`<table role="grid" aria-label="Stock" id="grid"></table><button id="turn">Turn</button><script>
      const draw = (first) => (grid.innerHTML = '<tr><td role="gridcell" tabindex="' + first + '">a<td role="gridcell" tabindex="-1">b');
      grid.onkeydown = ({ key, target }) => target[{ ArrowRight: "nextSibling", ArrowLeft: "previousSibling" }[key]]?.focus();
      turn.onclick = () => draw(-1);
      draw(0);
    </script>`),
  );
  expect(findings.find(({ property }) => property === "grid-active-cell")).toMatchObject({ tier: "violation" });
});

test("a fault that needs the scrolling of the Tabs before it is replayed with them", async () => {
  const links = [..."abcdefghijkl"].map((name) => `<li style="height: 60px"><a href="/${name}">Item ${name}</a>`);
  const { findings } = await explore(
    main(`<div style="height: 240px; overflow: auto" tabindex="-1">
      <p style="position: sticky; top: 0; height: 90px; margin: 0; background: white">Items</p><ul>${links.join("")}</ul></div>`),
  );
  expect(findings.find(({ property }) => property === "focus-not-obscured")).toMatchObject({
    confirmation: "replayed",
  });
});

test("a page that a key has translated is not searched again under its new names", async () => {
  const result = await explore(
    onHtml(`<main><h1>Desk</h1><button id="french">Français</button><button id="go">Remove</button></main><script>
      document.documentElement.lang = "en";
      go.onclick = () => (go.hidden = true);
      french.onclick = () => { document.documentElement.lang = "fr"; go.textContent = "Retirer"; };</script>`),
  );
  expect(result.coverage).toMatchObject({ seen: 2, exercised: 2 });
  const drops = result.findings.filter(({ property }) => property === "focus-survives-activation");
  expect(drops.map(({ target }) => target.name)).toEqual(["Remove"]);
});

test("a template that fails many times over does not hold up the search, and is confirmed whole after it", async () => {
  const keys = [..."ABCDEFGHIJKL"].map((letter) => `<button>${letter}</button>`).join("");
  const result = await explore(
    onHtml(`<main><h1>Editor</h1><p style="position: absolute; left: -9999px">${keys}</p>${vanishing("Send")}</main>`),
  );
  const order = result.events.flatMap(({ type, finding }) => (type === "finding" ? [finding] : []));
  const properties = [...new Map(order.map(({ id, property }) => [id, property])).values()];
  expect(properties.indexOf("focus-survives-activation")).toBe(3);
  expect(violations(result).filter(({ property }) => property === "focus-never-hidden")).toHaveLength(12);
});
