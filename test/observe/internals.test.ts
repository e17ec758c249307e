import { expect, test } from "vitest";
import { explore, press, run } from "../support/browser.ts";
import { claimsAbout } from "../support/claims.ts";
import { defineWithInternals, inShadow } from "../support/page-parts.ts";
import { onHtml } from "../support/server.ts";
import { watch } from "../support/watch.ts";

const ELEMENTS = {
  "x-switch": { role: "switch", ariaChecked: "false" },
  "x-tabs": { role: "tablist", ariaLabel: "Kinds" },
  "x-tab": { role: "tab", ariaSelected: "false" },
  "x-list": { role: "listbox" },
  "x-option": { role: "option" },
  "x-message": { role: "status" },
};

const page = (html: string, secretly = true) =>
  `${defineWithInternals(ELEMENTS, secretly)}<main><h1>Garden</h1>${html}</main>`;

const flips = "internalsOf(this).ariaChecked = internalsOf(this).ariaChecked !== 'true'";
const aSwitch = (more = "") => `<x-switch tabindex="0" onclick="${flips}" ${more}>Wi-Fi</x-switch>`;
const workingSwitch = aSwitch(`onkeydown="event.key === ' ' && this.click()"`);
const tabs = `<x-tabs><x-tab tabindex="0" aria-selected="true">Ferns</x-tab> <x-tab tabindex="-1">Mosses</x-tab></x-tabs>`;

const speechOf = ({ events }) =>
  events.flatMap(({ type, entry }) => (type === "step" && entry.action !== "load" ? [entry.speech.join(" / ")] : []));

test.each([
  ["the document", (html: string) => html],
  ["a closed shadow root", (html: string) => inShadow("closed", html)],
])("a role and a change of state that make no mutation are heard, in %s", async (_, wrapped) => {
  const result = await press("Tab Space", onHtml(page(wrapped(workingSwitch))));
  expect(speechOf(result)).toEqual(["main / Wi-Fi, switch, not checked", "checked"]);
  expect(result.findings).toEqual([]);
});

test("an attribute overrules the internals, and a label names the element", async () => {
  const html = `<label for="dark">Dark</label><x-switch id="dark" tabindex="0" role="checkbox" aria-checked="true">*</x-switch>`;
  expect(speechOf(await press("Tab", onHtml(page(html))))[0]).toMatch(/Dark, check ?box, checked/);
});

test("a relation that only the internals hold is followed", async () => {
  const html = `<p id="title">Size</p>
    <x-list id="list" tabindex="0" onkeydown="if (event.key === 'ArrowDown') internalsOf(this).ariaActiveDescendantElement = large">
      <x-option id="small">Small</x-option><x-option id="large">Large</x-option></x-list>
    <script>Object.assign(internalsOf(list), { ariaLabelledByElements: [title], ariaActiveDescendantElement: small })</script>`;
  const [entered, moved] = speechOf(await press("Tab ArrowDown", onHtml(page(html))));
  expect(entered).toMatch(/Size, list ?box.*Small/);
  expect(moved).toMatch(/Large/);
});

claimsAbout("activation-key-works").violated(
  "a switch by its internals owes Space",
  "Tab Space",
  page(aSwitch()),
  /Space on switch "Wi-Fi" left it as it was/,
);

claimsAbout("change-announced").holds(
  "a live region by its internals speaks",
  "Tab Enter",
  page(`<button onclick="out.textContent = 'Your order was saved'">Save</button><x-message id="out"></x-message>`),
);

test("tabs by their internals are explored with the arrows, and axe-core knows their roles", async () => {
  const { findings } = await explore(onHtml(page(tabs)), { axe: true });
  expect(findings.map(({ property }) => property)).toEqual(["composite-arrows"]);
});

test("Watch reads the internals that older elements keep in a property, and its finding replays", async () => {
  const url = onHtml(page(tabs, false));
  const { findings } = await watch(url, async ({ press, committed }) => {
    await press("Tab ArrowRight");
    await committed("ArrowRight");
  });
  expect(findings).toMatchObject([{ property: "composite-arrows" }]);
  expect((await run(url, { kind: "replay", findings })).replays).toMatchObject([{ status: "still-fails" }]);
});
