/** What `redact` matches is tested like the rest of the page, and no output has its words. Each secret has "sesame" or 4711 in it. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { hasPseudonyms } from "../../src/core/privacy/pseudonyms.ts";
import { explore as exploreByApi, replay } from "../../src/node/index.ts";
import { writeReports } from "../../src/node/reports.ts";
import { follow, VOICE } from "../journey/follow.ts";
import { unzip } from "../report/zip.ts";
import { explore, KEYS_OF_THE_PAGE, openPage, press, run, runIn } from "../support/browser.ts";
import { scratchFolder } from "../support/scratch.ts";
import { onHtml, startServer } from "../support/server.ts";

const redact = [".private"];

const leaksIn = (data: unknown) => {
  const text = JSON.stringify(data, (key, value) => (key === "screenshot" ? undefined : value));
  return [...(text.match(/.{0,60}(sesame|\b4711\b).{0,30}/gi) ?? []), ...(hasPseudonyms(text) ? ["a pseudonym"] : [])];
};

const verdictsOf = ({ findings }) => findings.map(({ tier, property }) => `${tier} ${property}`).sort();

test.each([
  [
    "a key that shows a text, as a click does",
    "Tab Enter",
    `<div role="button" tabindex="0" onclick="out.textContent = 'Sesame'; this.className = 'on'" onkeydown="if (event.key === 'Enter') out.textContent = 'Sesame'">Show</div>
    <p id="out" role="status"></p>`,
    [],
  ],
  [
    "a text that changes in silence",
    "Tab Enter",
    `<button onclick="out.textContent = 'Sent to Sesame'">Send</button><p id="out">Ready for Ann</p>`,
    ["violation change-announced"],
  ],
  [
    "a toggle that tells its state by its name",
    "Tab Space Space",
    `<button onclick="this.textContent = this.classList.toggle('on') ? 'Unfollow Sesame' : 'Follow Sesame'">Follow Sesame</button>
    <style>.on { background: gold }</style>`,
    [],
  ],
  [
    "a list that reuses its one row",
    "Tab ArrowDown ArrowDown",
    `<input role="combobox" aria-label="Person" aria-expanded="true" aria-controls="list" aria-activedescendant="row"
      onkeydown="if (event.key === 'ArrowDown') row.textContent = 'Sesame ' + ++this.dataset.at" data-at="0">
    <ul id="list" role="listbox" aria-label="People"><li id="row" role="option" aria-selected="true">Sesame</li></ul>`,
    [],
  ],
  [
    "a percentage that counts up in silence",
    "Tab Enter",
    `<button onclick="let done = 0; out.textContent = '0%'; setInterval(() => (out.textContent = ++done + '%'), 350); setTimeout(() => out.remove(), 3000)">Send</button><p id="out"></p>`,
    ["violation progress-announced"],
  ],
  [
    "a link that an icon font names",
    "Tab",
    `<a href="/next" style="font-family: 'Material Icons'">arrow_forward</a>`,
    ["violation has-name"],
  ],
  [
    "a slider that ignores End, and is at its minimum for Home",
    "Tab Home End",
    `<div role="slider" tabindex="0" aria-label="Sesame" aria-valuenow="4711" aria-valuemin="4711.0" aria-valuemax="9999">Pay</div>`,
    ["review composite-ends"],
  ],
  [
    "a slider with no stated limits that ignores End",
    "Tab End",
    `<div role="slider" tabindex="0" aria-label="Sesame" aria-valuenow="50">Pay</div>`,
    ["review composite-ends"],
  ],
  [
    "a slider whose value has a unit",
    "Tab ArrowRight",
    `<div role="slider" tabindex="0" aria-label="Sesame" aria-valuenow="50%" onkeydown="if (event.key === 'ArrowRight') this.ariaValueNow = '51%'">Pay</div>`,
    [],
  ],
  [
    "a dialog's invoker that is rendered again without focus",
    "Tab Enter Escape",
    `<p id="holder"><button onclick="box.showModal()">Edit Sesame</button></p>
    <dialog id="box" aria-label="Edit" onclose="holder.innerHTML += ''"><button>Close</button></dialog>`,
    ["violation dialog-returns-focus"],
  ],
  [
    "a button that goes with its labels",
    "Tab Enter",
    `<button aria-label="Remove Sesame" title="sesame@a.test" onclick="this.remove()">Remove</button>`,
    ["violation focus-survives-activation"],
  ],
  ["a notification", "Tab Enter", `<button onclick="this.ariaNotify('Sent to Sesame')">Send</button>`, []],
  [
    "an error that a live region outside repeats",
    "Tab Tab Enter",
    `<form novalidate onsubmit="event.preventDefault(); error.textContent = live.textContent = 'Email is required'; email.ariaInvalid = true; email.focus()">
      <label>Email <input id="email" required></label><p id="error"></p><button>Go</button></form>
    </div><div id="live" role="alert" style="position: absolute; clip-path: inset(50%)">`,
    [],
  ],
  [
    "a slider whose ARIA value agrees with its own",
    "Tab ArrowRight",
    `<input type="range" aria-label="Sesame" max="9999" value="4711" aria-valuenow="4711.0" oninput="this.ariaValueNow = value">`,
    [],
  ],
])("%s is judged the same when it is redacted", async (_, keys, html, verdicts) => {
  const url = onHtml(`<main><h1>Desk</h1><div class="private">${html}</div></main>`);
  const [plain, redacted] = [await press(keys, url), await press(keys, url, { redact })];
  expect([verdictsOf(plain), verdictsOf(redacted)]).toEqual([verdicts, verdicts]);
  expect(leaksIn(redacted)).toEqual([]);
});

test('"from here" leaves a redacted Delete alone', async () => {
  const tab = await openPage(
    onHtml(`<main><h1>Desk</h1><ul class="private"><li>Sesame <button onclick="document.title = 'Gone'">Delete</button>
      <span style="cursor: pointer" onclick="document.title = 'Gone'">Remove</span></li></ul></main>`),
  );
  const result = await runIn(tab, { kind: "explore" }, { redact, fromHere: true, disabled: KEYS_OF_THE_PAGE });
  expect([await tab.page.title(), result.stats.stoppedBecause]).toEqual(["Test", "complete"]);
});

test('with writes allowed, "Yes" to a redacted "Delete your account?" is left alone', async () => {
  const server = await startServer({
    "/": `<main><h1>Desk</h1><button onclick="box.showModal()">Account</button>
    <dialog id="box" class="private" aria-labelledby="question"><h2 id="question">Delete your account?</h2>
      <button onclick="fetch('/gone', { method: 'POST' }); box.close()">Yes</button></dialog></main>`,
  });
  const { events } = await explore(server.url("/"), { redact, allowWrites: true });
  expect(JSON.stringify(events)).toContain("[redacted], dialog");
  expect(server.writes()).toEqual([]);
});

test("no pseudonym is typed to filter redacted options", async () => {
  const { events } = await explore(
    onHtml(`<main><h1>Desk</h1><input role="combobox" aria-label="Person" aria-expanded="false" aria-controls="list"
      onkeydown="if (event.key !== 'Tab') this.ariaExpanded = !(list.hidden = event.key === 'Escape')" onblur="list.hidden = true; this.ariaExpanded = false">
    <ul id="list" class="private" role="listbox" aria-label="People" hidden><li role="option">Ann</li><li role="option">Bo</li></ul></main>`),
    { redact },
  );
  const typed = events.flatMap(({ entry }) => entry?.action ?? []).filter((action) => action.startsWith("type"));
  expect(typed).toContain('type "a"');
  expect(typed.join()).not.toContain("redacted");
});

test("a finding's id does not depend on redacted words", async () => {
  const idFor = async (first: string, last: string) => {
    const name = `<span class="private">${first}</span> <span class="private">${last}</span>`;
    const { findings } = await press(
      "Tab Enter",
      onHtml(`<main><button onclick="this.remove()">Drop ${name}</button></main>`),
      { redact },
    );
    return findings.map(({ id }) => id);
  };
  const { findings } = await press(
    "Tab Enter",
    onHtml(`<main><button onclick="this.remove()">Drop [redacted] [redacted]</button></main>`),
  );
  expect(findings).toHaveLength(1);
  expect([await idFor("Ann", "Lee"), await idFor("Bo", "Ng")]).toEqual([[findings[0].id], [findings[0].id]]);
});

const ACCOUNT = `<main><h1>Account</h1><div class="private">
  <p><a href="mailto:sesame@a.test">sesame@a.test</a> <a href="tel:4711">4711</a> <a href="https://sesame.test/">sesame.test</a></p>
  <div role="slider" tabindex="0" aria-label="Pay of Sesame" aria-valuenow="4711" aria-valuemin="0" aria-valuemax="9999">Pay</div>
  <ul aria-label="Friends of Sesame"><li><button onclick="this.textContent = 'Greeted Sesame'">Greet Ann Sesame</button></li>
    <li><button onclick="this.remove()">Greet Bo Sesame</button></li></ul>
  <div contenteditable role="textbox" aria-label="Note on Sesame"></div>
  <p style="width: 110px; height: 20px; overflow: hidden">Sesame is owed</p></div>
  <button onclick="log.innerHTML = '<img class=private aria-label=Sesame>'">Show</button><div id="log" aria-live="polite"></div></main>`;

test("no report, bundle or event has a redacted text, address or value, and a witness finds its redacted control again", async () => {
  const bundle = path.join(scratchFolder(), "bundle.zip");
  const events = [];
  const options = { redact, budgetMs: 150_000, disabled: KEYS_OF_THE_PAGE, screenshots: false };

  const outcome = await exploreByApi(onHtml(ACCOUNT), { ...options, onEvent: (event) => events.push(event) });
  await writeReports(outcome, { bundle });

  expect(verdictsOf(outcome.report.runs[0])).toEqual(
    expect.arrayContaining(["violation focus-survives-activation", "violation range-arrows"]),
  );
  expect(leaksIn([outcome, events, unzip(readFileSync(bundle))])).toEqual([]);
  const again = await replay(bundle, { findings: ["focus-survives-activation", "range-arrows"] });
  expect(again.report.runs[0].replays).toMatchObject([{ status: "still-fails" }, { status: "still-fails" }]);
});

test.each([{ kind: "snapshot" }, { kind: "transcript", order: "reading" }])("nor has a %j", async (task) => {
  const result = await run(onHtml(ACCOUNT), task, { redact });
  expect(JSON.stringify(result)).toContain("[redacted], slider, [redacted]");
  expect(leaksIn(result)).toEqual([]);
});

test.each([`<option class="private">Sesame`, `<option>Ann <span class="private">Sesame</span>`])(
  "a list that a key sets to %s does not tell its value",
  async (option) => {
    const page = onHtml(`<main><select aria-label="Owner"><option>Nobody${option}</select></main>`);
    const result = await press("Tab ArrowDown", page, { redact });
    expect(JSON.stringify(result)).toContain('"speech":["[redacted]"]');
    expect(leaksIn(result)).toEqual([]);
  },
);

test.each([
  ["Kept for Sesame", "astray", 0],
  ["Saved", "completed", 1],
  ["Stored", "completed", 1],
])("a journey that expects %j where a redacted name is spoken ends as %s", async (words, status, faults) => {
  const page = `<main><button onclick="voice.innerHTML = 'Kept for <b class=private>Sesame</b>'">Keep</button><p>Stored</p>${VOICE}</main>`;
  const result = await follow(page, `- activate: Keep\n- hear: ${words}`, { settings: { redact } });
  expect(result.journey.status).toBe(status);
  expect(result.of("journey-heard")).toHaveLength(faults);
});
