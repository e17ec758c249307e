/** Getting back to a control, in the search and in a replay. */
import { expect, test } from "vitest";
import { locate, locatorOf } from "../../src/core/trace/locate.ts";
import { fold, NO_PAGE } from "../../src/core/trace/state.ts";
import { nodeAt } from "../../src/core/trace/tree.ts";
import { explore, KEYS_OF_THE_PAGE, run } from "../support/browser.ts";
import { onHtml } from "../support/server.ts";
import { traceOf } from "../support/traces.ts";
import { actionsOf, keysOf, vanishing, violations } from "./pages.ts";

const main = (body: string) => onHtml(`<main><h1>Desk</h1>${body}</main>`);

const dropsFocus = (result) => violations(result).filter(({ property }) => property === "focus-survives-activation");

test("an item is found by its name in a menu that keeps focus and remembers its place", async () => {
  const items = ["Copy", "Move", "Share"].map((name) => `<div role="menuitem" id="${name}">${name}</div>`);
  const result = await explore(
    main(`<div id="menu" role="menu" aria-label="File" tabindex="0" aria-activedescendant="Copy">${items.join("")}</div>
      <p id="tools" hidden>${vanishing("Send")}</p><script>
      menu.onkeydown = ({ key }) => {
        const item = document.getElementById(menu.getAttribute("aria-activedescendant"));
        const next = item[{ ArrowDown: "nextSibling", ArrowUp: "previousSibling" }[key]];
        if (next) menu.setAttribute("aria-activedescendant", next.id);
        if (key === "Enter" && item === Share) tools.hidden = false;
      };</script>`),
  );
  expect(dropsFocus(result).map(keysOf)).toEqual(["Tab ArrowDown ArrowDown Enter Tab Enter"]);
});

test("a control is found again when its open list has changed its name", async () => {
  const picker = (name) =>
    `<li><div role="button" tabindex="0" aria-haspopup="true">${name}<span hidden> Clear all</span></div></li>`;
  const { steps } = await traceOf(
    "Tab",
    `<ul>${picker("Labels")}${picker("Projects")}</ul>
    <script>addEventListener("focusin", ({ target }) => (target.lastChild.hidden = false))</script>`,
  );
  const loaded = fold(NO_PAGE, steps[0]).after;
  const opened = fold(loaded, steps[1]).after;
  const [closed, open] = [loaded, opened].map((state) => nodeAt(state, opened.focus.node));
  expect([closed.name, open.name]).toEqual(["Labels", "Labels Clear all"]);
  expect(locate(opened, locatorOf(loaded, closed))).toBe(open);
  expect(locate(loaded, locatorOf(opened, open))).toBe(closed);
});

test("a dialog in a panel is opened again without a press on the panel's toggle, and so without a load", async () => {
  const result = await explore(
    main(`<button aria-expanded="false" onclick="panel.hidden = !panel.hidden; this.ariaExpanded = !panel.hidden">Status</button>
      <div id="panel" hidden><button onclick="box.showModal()">Schedule</button></div>
      <dialog id="box" aria-label="Schedule"><button onclick="box.close()">Done</button></dialog>`),
  );
  const actions = actionsOf(result).map((each) => each.trim());
  const [first, last] = [actions.indexOf("Enter Done"), actions.indexOf("Shift+Tab Done")];
  expect(actions.slice(first, last).filter((each) => each === "Enter Done").length).toBeGreaterThan(1);
  expect(actions.slice(first, last)).not.toContain("load");
});

test("a component that delegates focus counts as the one button in it", async () => {
  const result = await explore(
    main(`<tool-button tabindex="0"></tool-button><script>
      document.querySelector("tool-button").attachShadow({ mode: "open", delegatesFocus: true }).innerHTML = '<button>Cut</button>';
      document.querySelector("tool-button").onclick = ({ target }) => (target.hidden = true);</script>`),
  );
  expect(result.coverage).toMatchObject({ seen: 1, exercised: 1, skipped: [] });
  expect(dropsFocus(result).map(keysOf)).toEqual(["Tab Enter"]);
});

test("a grid that is renamed as it is paged, and a toolbar that comes twice, are sampled", async () => {
  const tools = [..."abcdefgh"].map((name, i) => `<button tabindex="${i ? -1 : 0}">Tool ${name}</button>`).join("");
  const toolbar = `<div role="toolbar" aria-label="Format">${tools}</div>`;
  const result = await explore(
    main(`<button id="next">Next</button><table role="grid" id="grid"></table>${toolbar}<section>${toolbar}</section><script>
      const months = ["May", "June", "July", "August", "September"];
      const draw = () => {
        const name = months.shift();
        if (!name) return;
        grid.ariaLabel = name;
        grid.innerHTML = '<tr><td role="gridcell" tabindex="0">' + name + ' 1<td role="gridcell" tabindex="-1">' + name + " 2";
      };
      onkeydown = ({ key, target }) => target[{ ArrowRight: "nextSibling", ArrowLeft: "previousSibling" }[key]]?.focus();
      next.onclick = draw;
      draw();</script>`),
  );
  const actions = actionsOf(result);
  expect(result.stats.stoppedBecause).toBe("complete");
  expect(new Set(actions.flatMap((each) => /^ArrowRight (\w+) 2/.exec(each)?.[1] ?? []))).toEqual(
    new Set(["May", "June"]),
  );
  expect(actions.filter((each) => each === "Enter Tool b")).toHaveLength(1);
});

test("a search is complete once each cause is confirmed, unless a baseline needs each instance", async () => {
  const url = main(["Pin", "Mute", "Star"].map(vanishing).join(""));
  const whole = await explore(url);
  const maxSteps = actionsOf(whole).findLastIndex((action) => action.startsWith("load"));
  const cut = await explore(url, { maxSteps });
  expect([dropsFocus(whole).length, dropsFocus(cut).length, cut.stats.stoppedBecause]).toEqual([3, 2, "complete"]);
  expect(cut.findings.filter(({ confirmation }) => confirmation === "seen-once")).toHaveLength(1);

  const task = { kind: "explore", known: [dropsFocus(whole)[0]] } as const;
  const gated = await run(url, task, { maxSteps, disabled: KEYS_OF_THE_PAGE });
  expect(gated.stats.stoppedBecause).toBe("budget");
});

test("what arrows and Enter lead to from a box with no role is within reach", async () => {
  const cell = (i: number) =>
    `<div tabindex="${-i}" aria-label="Cell"><input tabindex="-1" aria-label="Source ${"ab"[i]}"></div>`;
  const { findings } = await explore(
    main(`<div id="cells">${cell(0)}${cell(1)}<button tabindex="-1">Add a cell</button></div>
      <p><button tabindex="-1">Export</button></p><script>
      cells.onkeydown = ({ key, target }) =>
        ({ ArrowDown: target.nextSibling, Enter: target.firstElementChild, Escape: target.parentNode })[key]?.focus();</script>`),
  );
  const unreached = findings.filter(({ property }) => property === "control-reachable");
  expect(unreached.map(({ target }) => target.name)).toEqual(["Export"]);
});

test("a replay takes the Tab order that a positive tabindex makes", async () => {
  const links = Array.from({ length: 8 }, (_, i) => `<a href="#part-${i}">Part ${i}</a>`).join(" ");
  const result = await explore(
    main(`${vanishing("Hide tip")} <input aria-label="Title" tabindex="1" autofocus> ${links}`),
  );
  expect(dropsFocus(result).map(keysOf)).toEqual(["Tab Enter"]);
});

test("a replay goes on past a Tab stop that drops focus", async () => {
  const links = Array.from({ length: 8 }, (_, i) => `<a href="#part-${i}">Part ${i}</a>`).join(" ");
  const result = await explore(
    main(`<a href="#top">Top</a><a href="#old" onfocus="this.blur()">Old</a>${vanishing("Hide tip")} ${links}`),
  );
  expect(dropsFocus(result).map(keysOf)).toEqual(["Tab Tab Tab Enter"]);
});

test("a replay goes back onto a box that passes focus into itself only as it is entered", async () => {
  const result = await explore(
    main(`<div id="box" role="button" tabindex="0" aria-label="Sort"><input id="field" aria-label="Filter"></div><script>
      box.onfocus = ({ relatedTarget }) => relatedTarget !== field && field.focus();
      box.onkeydown = ({ key, target }) => { if (key === " " && target === box) box.hidden = true; };</script>`),
  );
  expect(dropsFocus(result).map(keysOf)).toEqual(["Tab Shift+Tab Space"]);
});

test("the way to an item is given up once Tab has closed its popup", async () => {
  const items = ["Copy", "Move"].map((name) => `<div role="menuitem" onclick="shut()">${name}</div>`);
  const links = Array.from({ length: 40 }, (_, i) => `<a href="/${i}">Page ${i}</a>`);
  const result = await explore(
    main(`<button id="opener" onclick="palette.hidden = false; field.focus()">Commands</button>
      <div id="palette" hidden style="position: absolute; background: #fff"><input id="field" aria-label="Command">
      <div role="menu" aria-label="Commands">${items.join("")}</div></div>${links.join(" ")}<script>
      const shut = () => { palette.hidden = true; };
      field.onblur = shut;</script>`),
  );
  let activity = "";
  const keys = result.events.flatMap(({ type, progress, entry }) => {
    if (type === "progress") activity = progress.activity;
    return type === "step" && activity.includes('menu item "Copy"') ? entry.action : [];
  });
  expect(keys).toContain("Tab");
  expect(keys.join()).not.toContain("Tab,Tab,Tab");
});
