import { expect, test } from "vitest";
import { readJourney } from "../../src/core/journey/read-journey.ts";
import { journeyFromTimeline, printJourney } from "../../src/core/journey/record.ts";
import { run } from "../support/browser.ts";
import { onHtml } from "../support/server.ts";
import { watch } from "../support/watch.ts";
import { follow, VOICE } from "./follow.ts";

const options = (names: string) =>
  names.split(" ").map((name) => `<option><span aria-hidden="true">★</span>${name}</option>`);

const LISTS = `<style>#pet, #pet::picker(select) { appearance: base-select }</style><main>
  <label>Size <select id="size"><option>Small<option>Medium<option>Large</select></label>
  <label for="pet">Pet</label><select id="pet"><button><selectedcontent></selectedcontent></button>${options("Cat Dog Fish").join("")}</select>
  <button onclick="say(size.value + ' ' + pet.selectedIndex)">Order</button>
  <svg id="icon" width="30" height="30" style="cursor: pointer" onclick="say('Starred')"><circle cx="15" cy="15" r="15"/></svg>
  </main>${VOICE}`;

test("choices in native lists and a click on an unnamed icon are recorded, and the icon blocks the journey", async () => {
  const url = onHtml(LISTS);
  const { tab, runId } = await watch(url, async ({ page, press, committed }) => {
    await press("Tab ArrowDown ArrowDown Tab Space ArrowDown Enter");
    await page.mouse.click(600, 500);
    await committed("click");
    await page.click("#icon");
    await committed("click", 2);
  });

  const recorded = journeyFromTimeline(await tab.client.send({ command: "getTimeline", runId }), {
    name: "Order",
    url,
  });

  expect(recorded.steps).toEqual([
    { choose: "Large", from: 'combobox "Size"' },
    { choose: "Dog", from: 'combobox "Pet"' },
    { activate: 'clickable ""' },
    { hear: ["Starred"] },
  ]);
  const text = printJourney(recorded);
  expect(text).toMatch(/^# At step 3, what was clicked has no name/);
  const { journey } = await run(url, { kind: "journey", ...readJourney(text, "recorded.yaml") });
  expect(journey).toMatchObject({ status: "blocked", stuck: { step: 3 } });
});

test("choose and type work where an arrow opens a list and Control+A selects nothing, as on macOS", async () => {
  const likeMacOs = `<label>Note <input id="note" value="old"></label><script>
    size.onkeydown = (event) => { if (event.key === "ArrowDown") { event.preventDefault(); size.showPicker(); } };
    note.onkeydown = (event) => { if (event.ctrlKey) { event.preventDefault(); note.setSelectionRange(0, 0); } };
    note.onchange = () => say("Note is " + note.value + ".");
  </script>`;
  const { journey } = await follow(
    LISTS + likeMacOs,
    `
- { choose: Large, from: Size }
- { choose: Fish, from: Pet }
- activate: Order
- finish: Large 2
- { type: new, into: Note }
- press: Shift+Tab
- finish: Note is new.`,
  );
  expect(journey.stuck).toBeUndefined();
  expect(journey.status).toBe("completed");
});

test("a page that loads after nothing that was recorded is noted", () => {
  const entry = (action, more = {}) => ({ action, changes: [], announcements: [], ...more });
  const timeline = [entry("load"), entry("click", { clicked: { role: "combobox", name: "Language" } }), entry("load")];
  expect(journeyFromTimeline(timeline, { name: "Go", url: "/" }).notes).toEqual([
    expect.stringContaining("is left out"),
  ]);
});

test("every choice in a multiple select is recorded, and a later one that takes some away", async () => {
  const url = onHtml(`<main><label>Toppings <select id="toppings" multiple>
    <option selected>Ham<option id="egg">Egg<option selected>Kale<option id="corn">Corn</select></label>
    <button onclick="say('Got ' + [...toppings.selectedOptions].map(({ text }) => text).join(' ') + '.')">Order</button>
    </main>${VOICE}`);
  const { tab, runId } = await watch(url, async ({ page, press, committed }) => {
    await press("Tab Home");
    await page.keyboard.down("Shift");
    await press("ArrowDown");
    await page.keyboard.up("Shift");
    await press("Tab Enter");
    for (const [index, selector] of ["#egg", "#corn", "button"].entries()) {
      await page.click(selector);
      await committed("click", index + 1);
    }
  });
  const timeline = await tab.client.send({ command: "getTimeline", runId });
  const recorded = journeyFromTimeline(timeline, { name: "Order", url });

  const [from, order] = ['listbox "Toppings"', { activate: 'button "Order"' }];
  expect(recorded).toMatchObject({
    steps: [
      ...[{ choose: ["Ham", "Egg"], from }, order, { hear: ["Got Ham Egg."] }],
      ...[{ choose: ["Corn"], from }, order, { hear: ["Got Corn."] }],
    ],
    notes: [],
  });
  const { events } = await run(url, { kind: "journey", ...readJourney(printJourney(recorded), "recorded.yaml") });
  const heard = events.flatMap(({ type, entry }) => (type === "step" ? entry.announcements : []));
  expect([...new Set(heard)]).toEqual(["Got Ham Egg.", "Got Corn."]);
});

test("a step on a control whose name is redacted is noted", () => {
  const entry = (action, more = {}) => ({ action, changes: [], announcements: [], ...more });
  const timeline = [entry("load"), entry("click", { clicked: { role: "button", name: "[redacted]" } })];
  expect(journeyFromTimeline(timeline, { name: "Go", url: "/" }).notes).toEqual([
    expect.stringContaining("is redacted"),
  ]);
});
