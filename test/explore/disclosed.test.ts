/** The Tab order after a control has shown or collapsed a region. */
import { expect, test } from "vitest";
import { explore } from "../support/browser.ts";
import { onHtml } from "../support/server.ts";
import { onlyViolation, violations } from "./pages.ts";

const main = (body: string) => onHtml(`<main><h1>Desk</h1>${body}</main>`);

const sideBar = (more: string) =>
  main(`<nav id="bar" style="width: 200px"><a href="#inbox">Inbox</a></nav>
    <button aria-expanded="true" aria-controls="bar" onclick="const closes = this.ariaExpanded === 'true';
      this.ariaExpanded = !closes; bar.style.marginLeft = closes ? '-300px' : 0; ${more}">Folders</button>`);

const panel = (content: string, more = "") =>
  main(`<button aria-expanded="false" onclick="box.hidden = !box.hidden; this.ariaExpanded = !box.hidden; ${more}">Details</button>
    <div id="box" hidden>${content}</div>`);

test("Tab is sent into a side bar that was only moved out of sight", async () => {
  expect(onlyViolation(await explore(sideBar(""))).property).toBe("focus-never-hidden");
});

test("a collapsed side bar that is inert is no fault", async () => {
  expect(violations(await explore(sideBar("bar.inert = closes")))).toEqual([]);
});

test.each([
  ["tab list", `<div role="tablist" aria-label="Views"><span role="tab" aria-selected="true">Map</span></div>`],
  ["button", `<span role="button">Export</span>`],
])("a lap is taken once a panel shows a %s with no Tab stop", async (_, content) => {
  expect(onlyViolation(await explore(panel(content))).property).toBe("control-reachable");
});

test("a menu in the flow that its button sends focus to needs no Tab stop", async () => {
  const menu = `<div role="menu" aria-label="File"><div id="copy" role="menuitem" tabindex="-1">Copy</div></div>`;
  const found = violations(await explore(panel(menu, "copy.focus()")));
  expect(found.map(({ property }) => property)).not.toContain("control-reachable");
});
