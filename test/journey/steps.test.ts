import { expect, test } from "vitest";
import { readJourney } from "../../src/core/journey/read-journey.ts";
import { journeyFromTimeline, printJourney } from "../../src/core/journey/record.ts";
import { openPage, run, runIn } from "../support/browser.ts";
import { onHtml, onPage, startServer } from "../support/server.ts";
import { follow, VOICE } from "./follow.ts";

async function expectCompleted(...args: Parameters<typeof follow>) {
  const result = await follow(...args);
  expect(result.journey.status, `${result.journey.stuck?.reason} ${result.keys}`).toBe("completed");
  expect(
    result.findings.filter(({ basis }) => basis === "journey"),
    `${result.keys}`,
  ).toEqual([]);
  return result;
}

const cards = ["Fern", "Ivy"].map(
  (name) => `<li><h2>${name}</h2><button onclick="say('${name} added')">Add</button></li>`,
);
const SHOP = `<main><ul>${cards.join("")}</ul></main>${VOICE}`;

test("an unknown name lists the nearest controls", async () => {
  const { stats } = await follow(
    "<button>Save draft</button><a href=/x>Help</a>",
    '- goTo: Help\n- activate: button "Safe draft"',
  );
  expect(stats).toMatchObject({ stoppedBecause: "error" });
  expect(stats.cause).toBe(
    'Step 2 (task.yaml:4), activate button "Safe draft": The page has no button "Safe draft". The nearest are: button "Save draft", link "Help".',
  );
});

test("an ambiguous name lists the candidates, and near or nth picks one", async () => {
  const { stats } = await follow(SHOP, "- activate: Add");
  expect(stats.cause).toContain(
    '2 controls match: 1. button "Add" after heading "Fern"; 2. button "Add" after heading "Ivy"',
  );
  await expectCompleted(
    SHOP,
    "- activate: { name: Add, near: Ivy }\n- hear: Ivy added\n- activate: { name: Add, nth: 1 }\n- hear: Fern added",
  );
});

test("a control that comes late, or is enabled late, is waited for", async () => {
  const page = `<button onclick="setTimeout(() => { pay.disabled = false; }, 2500)">Check</button>
    <button id="pay" disabled onclick="say('Paid')">Pay</button>${VOICE}`;
  await expectCompleted(page, "- activate: Check\n- activate: Pay\n- finish: Paid", { head: "timeout: 30s" });
});

const CHOICES = `<form onsubmit="say([...new FormData(this).values()].join(' ')); return false">
  <label>Note <textarea name="note">old</textarea></label>
  <label>Month <select name="month">${"Jan Feb Mar Apr May Jun Jul"
    .split(" ")
    .map((month) => `<option>${month}</option>`)
    .join("")}</select></label>
  <label>Size <select name="size"><option>S</option><option disabled>M</option><option>L</option></select></label>
  <fieldset><legend>Post</legend>${["Slow", "Fast", "Today"].map((way) => `<label><input type="radio" name="way" value="${way}">${way}</label>`).join("")}</fieldset>
  <label><input type="checkbox" name="gift" value="gift">Gift</label>
  <button>Go</button></form>${VOICE}`;

test.each(["keyboard", "mouse"])("native fields are filled and chosen by %s", async (by) => {
  const { timeline } = await expectCompleted(
    CHOICES,
    `
- type: Zoë’s
  into: Note
- choose: Jul
  from: Month
- choose: l
  from: field "Size"
- choose: Today
  from: Post
- activate: Gift
- activate: Go`,
    { by },
  );
  expect(timeline.flatMap(({ announcements }) => announcements)).toEqual(["Zoë’s Jul L Today gift"]);
});

test.each(["keyboard", "mouse"])("a menu, a combobox and tabs are worked by %s", async (by) => {
  const { timeline } = await expectCompleted(
    onPage("demo/repaired/index.html"),
    `
- choose: Highest price
  from: button "Sort*"
- hear: highest price first
- choose: Boston fern
  from: combobox "Find*"
- activate: tab "Pot"
- readTogether: [Pot, Glazed clay]`,
    { by, head: "timeout: 3s" },
  );
  expect(timeline.at(-1).focus).toMatchObject({ name: "Pot", states: { selected: "true" } });
});

test.each(["keyboard", "mouse"])("a styled checkbox and a list that only Space opens are worked by %s", async (by) => {
  const page = `<label style="cursor: pointer"><input type="checkbox" style="opacity: 0; position: absolute" onchange="say('Framed')">Border</label>
    <div id="box" role="combobox" tabindex="0" aria-label="Matt Paper" aria-haspopup="listbox" aria-expanded="false" aria-controls="list">Matt</div>
    <div id="list" role="listbox" aria-label="Papers" hidden><div id="silk" role="option">Silk</div></div>${VOICE}
    <script>
      box.onclick = () => { list.hidden = false; box.ariaExpanded = true; box.setAttribute("aria-activedescendant", "silk"); };
      silk.onclick = () => say("Silk chosen");
      box.onkeydown = ({ key }) => key === " " ? box.click() : key === "Enter" && !list.hidden ? silk.click() : undefined;
    </script>`;
  const { timeline } = await expectCompleted(page, "- activate: Border\n- choose: Silk\n  from: Paper", { by });
  expect(timeline.flatMap(({ announcements }) => announcements)).toEqual(["Framed", "Silk chosen"]);
});

test("an option that is highlighted by colour alone is chosen, and the fault reported", async () => {
  const page = onPage("demo/repaired/index.html?faults=combobox-active-option");
  const result = await expectCompleted(
    page,
    "- choose: Boston fern\n  from: Find a plant\n- hear: Boston fern, heading",
    { head: "" },
  );
  expect(result.of("combobox-active-option")).toHaveLength(1);
});

test("an editor that holds Tab until Escape is passed", async () => {
  const page = `<textarea aria-label="Code" onkeydown="
    if (event.key === 'Tab' && !this.free) event.preventDefault(); this.free = event.key === 'Escape'"></textarea><button>Run</button>`;
  const { keys } = await expectCompleted(page, "- goTo: Run", { head: "keyBudget: 3" });
  expect(keys.slice(-2)).toEqual(["Escape", "Tab"]);
});

test("a line break is not typed where it would submit", async () => {
  const page = `<form onsubmit="say('Sent'); return false"><label>Name <input></label></form>${VOICE}`;
  const { journey, keys } = await follow(page, '- type: |\n    Jo\n  into: Name\n- type: "a\\nb"');
  expect([keys, journey.stuck]).toMatchObject([
    ["Tab", 'type "Jo"'],
    { step: 2, reason: expect.stringContaining("line break") },
  ]);
});

test("a button that only a click works blocks the journey", async () => {
  const result = await follow(
    `<div role="button" tabindex="0" onclick="say('Saved')">Save</div>${VOICE}`,
    "- activate: Save\n- finish: Saved",
  );
  expect(result.journey).toMatchObject({
    status: "blocked",
    stuck: { step: 1, reason: expect.stringContaining("a click works") },
  });
  expect(result.of("activation-key-works")).toHaveLength(1);
});

test("a secret reaches the page and nothing that the run gives back", async () => {
  const server = await startServer({
    "/": `<form action="/in"><label>User <input name="u"></label>
      <label>Password <input type="password" name="p"></label><button>Go</button></form>`,
    "/in": `<h1>Hello quentin</h1><button onclick="alert('Bye quentin'); more.hidden = false">Quentin’s files</button>
      <button id="more" hidden></button>`,
  });
  const result = await expectCompleted(
    server.url("/"),
    "- type: { env: U }\n  into: User\n- type: { env: P }\n  into: Password\n- activate: Go\n- activate: Quentin's files",
    { secrets: { U: "quentin", P: "s3same/open" }, settings: { screenshots: true } },
  );
  expect(server.requests.map(({ url }) => url)).toContain("/in?u=quentin&p=s3same%2Fopen");
  expect(result.evidence).not.toEqual([]);
  expect(JSON.stringify(result).match(/.{0,40}(quentin|s3same|data:image)/gi)).toBeNull();
});

test("with writes allowed, a control that pays still needs its own consent", async () => {
  const server = await startServer({ "/": `<button onclick="fetch('/pay', { method: 'POST' })">Pay now</button>` });
  const refused = await follow(server.url("/"), "- activate: Pay now", { settings: { allowWrites: true } });
  expect([refused.stats.cause, server.writes()]).toEqual([expect.stringContaining("--allow-destructive"), []]);
  await expectCompleted(server.url("/"), "- activate: Pay now", {
    settings: { allowWrites: true, allowDestructive: true },
  });
  expect(server.writes()).toHaveLength(1);
});

test("exploring from here finds a fault in a state that only the journey reaches", async () => {
  const page = `<label>Code <input oninput="inner.hidden = this.value !== 'open sesame'"></label>
    <div id="inner" hidden><button aria-expanded="false" aria-controls="more" onclick="more.hidden = !more.hidden">More</button><p id="more" hidden>Details</p></div>`;
  const result = await expectCompleted(page, "- type: open sesame\n  into: Code\n- explore: 60s", {
    head: "name: Enter",
  });
  expect(result.of("expanded-matches-region")).toMatchObject([
    { prerequisites: [expect.stringContaining('journey "Enter"')] },
  ]);
});

test("a journey's finding is never replayed as fixed", async () => {
  const url = onHtml("<button>Buy</button>");
  const findings = (await follow(url, "- goTo: Buy\n- hear: £12")).of("journey-heard");
  expect((await run(url, { kind: "replay", findings })).replays).toMatchObject([{ status: "unreachable" }]);
});

test("what a person did under Watch runs again as a journey", async () => {
  const url = onHtml(
    CHOICES.replace("say([...new FormData(this).values()].join(' '))", "say('Sent ' + this.way.value)").replace(
      ">old<",
      "><",
    ),
  );
  const tab = await openPage(url);
  const stop = new AbortController();
  let answered = 0;
  const onEvent = ({ type, entry }) => {
    if (type === "settled" || entry?.action === "load") answered++;
  };
  const watching = runIn(tab, { kind: "watch" }, {}, { signal: stop.signal, onEvent });
  const inputs = "Tab h i Tab Tab Tab ArrowDown ArrowDown [name=gift] Tab Enter".split(" ");
  for (const [i, input] of [...inputs, undefined].entries()) {
    await expect.poll(() => answered, { timeout: 60_000 }).toBeGreaterThan(i);
    if (input) await (input.startsWith("[") ? tab.page.click(input) : tab.page.keyboard.press(input));
  }
  stop.abort();
  const steps = await tab.client.send({ command: "getTimeline", runId: (await watching).runId });

  const recorded = journeyFromTimeline(steps, { name: "Send", url });
  expect(recorded.steps).toEqual([
    { type: { env: "TYPED_NOTE" }, into: 'textbox "Note"' },
    { choose: "Today" },
    { activate: 'checkbox "Gift"' },
    { activate: 'button "Go"' },
    { hear: ["Sent Today"] },
  ]);
  const file = readJourney(printJourney(recorded), "recorded.yaml");
  const again = await run(url, { kind: "journey", ...file, secrets: { TYPED_NOTE: "hello" } });
  expect([again.journey.status, again.properties["journey-heard"].held]).toEqual(["completed", 1]);
});

const SENDS = `onsubmit="say('Got ' + [...new FormData(this).values()].join(' ')); return false"`;
const announced = ({ timeline }) => timeline.flatMap(({ announcements }) => announcements);

test.each(["keyboard", "mouse"])("typing replaces a password and a date, by %s", async (by) => {
  const page = `<form ${SENDS}><label>Day <input type="date" name="d"></label>
    <label>Password <input type="password" name="p"></label><button>Go</button></form>${VOICE}`;
  const steps = `
- type: wrong
  into: Password
- type: right
  into: Password
- type: "02022031"
  into: Day
  backwards: true
- activate: Go`;
  expect(announced(await expectCompleted(page, steps, { by }))).toEqual(["Got 2031-02-02 right"]);
});

test("typing stops at a field that takes no text", async () => {
  const page = `<label>Email <input type="checkbox"></label><label>Email <input></label><label>Code <input readonly></label>`;
  await expectCompleted(page, "- type: jo\n  into: Email");
  const reasons = [];
  for (const steps of ['- goTo: checkbox "Email"\n- type: a b', "- type: A1\n  into: Code"])
    reasons.push((await follow(page, steps)).journey.stuck?.reason);
  expect(reasons).toEqual([expect.stringContaining("takes no text"), 'Text field "Code" is read-only.']);
});

test("a step types its own words though a secret is among them", async () => {
  const page = `<label>User <input></label><label>Message <input onchange="document.title = 'Length ' + this.value.length; say(document.title)"></label>
    <h2>Ferns</h2>${VOICE}`;
  const steps = "- type: { env: U }\n  into: User\n- say: I am head\n  into: Message\n- next: heading";
  const result = await expectCompleted(page, steps, { secrets: { U: "head" } });
  expect(announced(result)).toEqual(["Length 9"]);
  expect(JSON.stringify(result)).not.toContain("am head");
});

const SIZES = ["Tiny", "Small", "Medium", "Large", "Larger", "Long", "Huge"].map((size) => `<option>${size}</option>`);

test("a select that is drawn anew at each change is chosen from", async () => {
  const page = `<form ${SENDS} onchange="const list = event.target, copy = list.cloneNode(true);
    copy.value = list.value; list.replaceWith(copy); copy.focus()">
    <label>Size <select name="s">${SIZES.join("")}</select></label><button>Go</button></form>${VOICE}`;
  const steps = ["Medium", "Huge", "Tiny", "Long"].map((size) => `- choose: ${size}\n  from: Size\n- activate: Go`);
  expect(announced(await expectCompleted(page, steps.join("\n")))).toEqual(
    ["Medium", "Huge", "Tiny", "Long"].map((size) => `Got ${size}`),
  );
});

test("a select that gives up focus before its option is reached blocks the journey", async () => {
  const page = `<label>Size <select onchange="go.focus()">${SIZES.join("")}</select></label><button id="go">Go</button>`;
  expect((await follow(page, "- choose: Long\n  from: Size")).journey.status).toBe("blocked");
});

test("several options that match are ambiguous", async () => {
  const page = `<label>Size <select>${SIZES.join("")}</select></label>`;
  expect((await follow(page, "- choose: Lar*\n  from: Size")).journey.stuck?.reason).toContain("2 options");
});

test.each([
  ["list", "<ul><li><h2>Fern</h2>ADD</li><li><h2>Ivy</h2>Sold out</li></ul>"],
  ["table", "<table><tr><td>Fern<td>ADD<tr><td>Ivy<td>Sold out</table>"],
  ["set of cards", "<div><div><h2>Fern</h2><div>ADD</div></div><div><h2>Ivy</h2>Sold out</div></div>"],
])("near does not take the control of another item of a %s", async (_, items) => {
  const page = `<main><h1>Plants</h1>${items.replace("ADD", "<button>Add</button>")}</main>`;
  const steps = ["Fern", "Plants", "Ivy"].map((near) => `- goTo: { name: Add, near: ${near} }`);
  const { journey } = await follow(page, steps.join("\n"));
  expect(journey.stuck).toMatchObject({ step: 3, reason: expect.stringContaining('no control "Add" near "Ivy"') });
});

test.each(["#", "#!", "javascript:void(0)"])("links to '%s' that share a name are ambiguous", async (href) => {
  const rows = ["Fern", "Ivy"].map((name) => `<li>${name} <a href="${href}" onclick="return false">Edit</a></li>`);
  const page = `<a href="/help">Help</a><ul>${rows.join("")}</ul><a href="/help">Help</a>`;
  const { journey } = await follow(page, "- goTo: Help\n- goTo: Edit");
  expect(journey.stuck).toMatchObject({ step: 2, reason: expect.stringContaining("2 controls match") });
});

test("a name that ends in a number does not stand for a longer number", async () => {
  const page = "<button>Room 1 (2)</button><button>Plan £12.99</button>";
  const { journey } = await follow(page, "- goTo: Room 1\n- goTo: Plan £12");
  expect(journey.stuck).toMatchObject({ step: 2, reason: expect.stringContaining("The page has no") });
});

test("an option that a style hides is not on offer", async () => {
  const page = `<label>Size <select><option>S<option style="display: none">M<option>L</select></label>`;
  const { journey } = await follow(page, "- choose: L\n  from: Size\n- choose: M\n  from: Size");
  expect(journey).toMatchObject({
    status: "astray",
    stuck: { step: 2, reason: expect.stringContaining("does not offer") },
  });
});

test("an option that no key selects blocks the journey", async () => {
  const list = (
    key: string,
  ) => `<div role="listbox" aria-label="Pots"><div role="option" tabindex="0" aria-selected="false"
    onclick="this.ariaSelected = true" onkeydown="if (event.code === '${key}') this.click()">Clay</div></div>`;
  for (const key of ["Space", "Enter"])
    expect((await expectCompleted(list(key), "- choose: Clay")).keys.at(-1)).toBe(key);
  expect((await follow(list("none"), "- choose: Clay")).journey.status).toBe("blocked");
});

test("a date that the field reads in another order is refused", async () => {
  const { journey } = await follow('<label>Day <input type="date"></label>', "- type: 2031-05-04\n  into: Day");
  expect(journey.stuck?.reason).toContain("another date");
});

test("each further choice in a select of several is added to the first", async () => {
  const options = SIZES.join("")
    .replace("<option>Tiny", "<option selected>Tiny")
    .replace("<option>Large<", "<option disabled>Large<");
  const page = `<form ${SENDS}><label>Size <select name="s" multiple>${options}</select></label><button>Go</button></form>${VOICE}`;
  const steps = ["Medium", "Long", "Small", "Long"].map((size) => `- choose: ${size}\n  from: Size\n- activate: Go`);
  expect(announced(await expectCompleted(page, steps.join("\n"))).slice(0, 3)).toEqual([
    "Got Medium",
    "Got Medium Long",
    "Got Small Medium Long",
  ]);
});
