/** Controls that are not the same, or not there, on the next load. */
import { expect, test } from "vitest";
import { whyIncomplete } from "../../src/core/findings/verdict.ts";
import { explore } from "../support/browser.ts";
import { onHtml, startServer } from "../support/server.ts";
import { actionsOf, keysOf, onlyViolation, vanishing, violations } from "./pages.ts";

/** A page whose server takes the next of these times for each load, and stays at the last. */
async function ageing(times: string[], body: (time: string) => string, lang = "en") {
  let loads = 0;
  const server = await startServer({
    "/": (_, response) =>
      response.writeHead(200, { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" }).end(
        `<!doctype html><html lang="${lang}"><title>Feed</title>
          <main><h1>Feed</h1>${body(times[Math.min(loads++, times.length - 1)])}</main>`,
      ),
  });
  return server.url("/");
}

const ENGLISH = ["just now", "a few seconds ago", "about 1 minute ago", "2 minutes ago", "an hour ago", "3 days ago"];

test.each([
  ["in English", ENGLISH, "en", (time) => time],
  ["in German", ["vor 1 Sekunde", "vor 9 Sekunden", "vor 1 Minute", "vor 2 Stunden"], "de", (time) => time],
  [
    "in a <time>",
    ["now", "today", "lately", "on Monday"],
    "en",
    (time) => `<time datetime="2030-01-01">${time}</time>`,
  ],
])("a control whose name tells the time %s stays one control, with one finding", async (_, times, lang, write) => {
  const result = await explore(
    await ageing(times, (time) => `<a href="#top">Top</a>${vanishing(`Draft, ${write(time)}`)}`, lang),
  );
  expect(keysOf(onlyViolation(result))).toBe("Tab Tab Enter");
  expect(result.findings.filter(({ property }) => property === "focus-survives-activation")).toHaveLength(1);
  expect(result.coverage).toMatchObject({ seen: 2, exercised: 2 });
});

test("rows that tell the same time are told apart by their order", async () => {
  const rows = (time) => `<ul><li><button>${time}</button><li>${vanishing(time)}<li><button>${time}</button></ul>`;
  const result = await explore(await ageing(ENGLISH, rows));
  expect(keysOf(onlyViolation(result))).toBe("Tab Tab Enter");
  expect(whyIncomplete(result)).toBeUndefined();
});

test("buttons for different times keep their own findings", async () => {
  const result = await explore(
    onHtml(`<main><h1>Since</h1>${vanishing("1 hour ago")}${vanishing("2 days ago")}</main>`),
  );
  expect(violations(result).map(({ target }) => target.name)).toEqual(["1 hour ago", "2 days ago"]);
});

test("a control that needs an earlier switch of mode is reached by a longer route", async () => {
  // The change of language makes the search load the page again before it has tried the last button.
  const tools = `<button onclick="document.documentElement.lang = 'fr'">Translate</button>${vanishing("Raw text")}`;
  const result = await explore(
    onHtml(`<main><h1>Notes</h1>
      <button onclick="window.isExpert = true; said.textContent = 'Expert mode is on'">Expert mode</button>
      <p id="said" role="status"></p>
      <button onclick="compose()">Compose</button><div id="editor" tabindex="-1"></div></main>
      <script>function compose() {
        editor.innerHTML = window.isExpert ? ${JSON.stringify(tools)} : "Plain";
        editor.focus();
      }</script>`),
  );
  expect(onlyViolation(result).target.name).toBe("Raw text");
  expect(whyIncomplete(result)).toBeUndefined();
});

test("a route waits for a view that is rendered in slices, by tasks that nothing announces", async () => {
  const translate = (lang) => `<button onclick="document.documentElement.lang = '${lang}'">To ${lang}</button>`;
  const tools = `${translate("fr")}${translate("de")}${vanishing("Raw text")}`;
  const result = await explore(
    onHtml(`<main><h1>Notes</h1><div id="view"><button onclick="render()">Open</button></div></main>
      <script>function render() {
        view.innerHTML = "";
        const { port1, port2 } = new MessageChannel();
        const end = performance.now() + 200;
        port1.onmessage = () => {
          for (const until = performance.now() + 5; performance.now() < until; );
          if (performance.now() < end) port2.postMessage(0);
          else view.innerHTML = ${JSON.stringify(tools)};
        };
        port2.postMessage(0);
      }</script>`),
  );
  expect(violations(result).map(({ target }) => target.name)).toContain("Raw text");
  expect(result.coverage.skipped).toEqual([]);
});

test("a button that is disabled until all its form's fields are filled is reached again", async () => {
  const result = await explore(
    onHtml(`<main><h1>Shop</h1><button onclick="box.showModal()">Join</button>
      <dialog id="box" aria-label="Join" onclose="this.querySelector('form').reset(); go.disabled = true">
        <button onclick="box.close()">Close</button>
        <form oninput="go.disabled = !(first.value && last.value && terms.checked)"
          onsubmit="event.preventDefault(); go.remove()">
          <label>First name <input id="first"></label><label>Last name <input id="last"></label>
          <label><input type="checkbox" id="terms"> I agree</label>
          <button id="go" disabled>Continue</button>
        </form>
      </dialog></main>`),
  );
  expect(violations(result).map(({ target }) => target.name)).toContain("Continue");
  expect(result.coverage.skipped).toEqual([]);
});

test("where a list has other items on each load, those on show stand in for the lost ones", async () => {
  const fruit = ["apple", "pear", "plum", "fig", "kiwi", "lime", "mango", "melon", "peach", "grape", "date", "olive"];
  const loads = Array.from({ length: 60 }, (_, i) => `${fruit[i % 12]} with ${fruit[Math.floor(i / 12)]}`);
  const item = (name) => `<li><button onclick="document.documentElement.lang = 'fr'; this.remove()">${name}</button>`;
  const list = (name) => `<ul>${["Add", "Gift", "Save"].map((verb) => item(`${verb} ${name}`)).join("")}</ul>`;
  const result = await explore(await ageing(loads, list));
  expect(result.coverage.sampled).toBeGreaterThan(0);
  expect(whyIncomplete(result)).toBeUndefined();
});

test("options that never take focus do not leave a run incomplete", async () => {
  const result = await explore(
    onHtml(`<main><h1>Editor</h1><div id="pick" role="button" tabindex="0" aria-expanded="false">Format</div>
      <ul id="list" role="listbox" aria-label="Format" hidden style="position: absolute; background: #fff">
        <li role="option" aria-current="true">JSON<li role="option">YAML<li role="option">TOML</ul></main>
      <script>const show = (isOpen) => { list.hidden = !isOpen; pick.ariaExpanded = isOpen; };
        let at = 0;
        pick.onblur = () => show(false);
        pick.onkeydown = ({ key }) => {
          if (["Enter", " ", "Escape"].includes(key)) show(key !== "Escape" && list.hidden);
          at = (at + 3 + ({ ArrowDown: 1, ArrowUp: -1 }[key] ?? 0)) % 3;
          [...list.children].forEach((option, i) => { option.ariaCurrent = i === at || null; });
        };</script>`),
  );
  expect(result.coverage.skipped).toContainEqual({
    role: "option",
    name: "YAML",
    reason: expect.stringMatching(/opens it/),
  });
  expect(whyIncomplete(result)).toBeUndefined();
});

test("controls that only a click showed do not leave a run incomplete", async () => {
  // The timer makes them seem to come by themselves, so the search takes them up.
  const result = await explore(
    onHtml(`<main><h1>Files</h1><span onclick="window.isWanted = true; this.textContent = 'Open'">Tools</span>
      <a href="#help">Help</a><p id="tools" hidden><button>Pack</button><button>Share</button></p></main>
      <script>setInterval(() => { if (window.isWanted && tools.hidden) tools.hidden = false; }, 5)</script>`),
  );
  expect(violations(result).map(({ property }) => property)).toContain("pointer-only-control");
  expect(result.coverage.skipped).toContainEqual(expect.objectContaining({ reason: "only the pointer showed it" }));
  expect(whyIncomplete(result)).toBeUndefined();
});

test("a run is complete though a reported fault keeps the keyboard from a widget's items", async () => {
  const result = await explore(
    onHtml(`<main><h1>Text</h1><div role="toolbar" aria-label="Format">
      <button>Bold</button><button tabindex="-1">Italic</button></div></main>`),
  );
  expect(violations(result)).not.toEqual([]);
  expect(result.coverage.skipped).toEqual([
    { role: "button", name: "Italic", reason: "a fault keeps the keyboard from it" },
  ]);
  expect(whyIncomplete(result)).toBeUndefined();
});

test("the items of a toolbar with no Tab stop are not called lost, where an editor has a key of its own for it", async () => {
  const result = await explore(
    onHtml(`<main><h1>Text</h1><div role="application" aria-label="Editor"><div role="toolbar" aria-label="Format">
      <button tabindex="-1">Bold</button></div><div contenteditable role="textbox" aria-label="Text">Ferns</div></div></main>`),
  );
  expect(result.coverage.skipped).toEqual([{ role: "button", name: "Bold", reason: "its widget has no Tab stop" }]);
  expect(whyIncomplete(result)).toBeUndefined();
});

test("the radios of a toolbar are reached by its arrows", async () => {
  const radio = (name: string) =>
    `<button role="radio" aria-checked="${name === "Sun"}" tabindex="-1">${name}</button>`;
  const result = await explore(
    onHtml(`<main><h1>Beds</h1><a href="#top">Top</a>
      <div id="bar" role="toolbar" aria-label="Bed"><button aria-pressed="false">Watered</button>
        <span role="radiogroup" aria-label="Light">${["Sun", "Shade"].map(radio).join("")}</span>
        <button aria-pressed="false" tabindex="-1">Weeded</button></div></main>
      <script>const items = [...bar.querySelectorAll("button")];
        bar.onclick = ({ target }) => {
          if (target.role !== "radio") target.ariaPressed = target.ariaPressed !== "true";
          else for (const each of target.parentNode.children) each.ariaChecked = each === target;
        };
        bar.onkeydown = ({ key, target }) => {
          const by = { ArrowRight: 1, ArrowLeft: -1 }[key];
          if (!by) return;
          const next = items.at((items.indexOf(target) + by) % items.length);
          [target.tabIndex, next.tabIndex] = [-1, 0];
          next.focus();
        };</script>`),
  );
  expect(result.coverage.skipped).toEqual([]);
});

test("the buttons inside an option are reached across the list", async () => {
  const option = (name: string) => `<li role="option" id="${name}" aria-selected="false">${name}
    ${["Water", "Weed", "Feed"].map((verb) => `<button class="${verb}" id="${verb}${name}" tabindex="-1">${verb}</button>`).join("")}</li>`;
  const result = await explore(
    onHtml(`<main><h1>Beds</h1><style>.at { outline: 2px solid }</style>
      <ul id="list" role="listbox" aria-label="Beds" tabindex="0">${["Fern", "Moss"].map(option).join("")}</ul>
      <p id="out" role="status"></p></main>
      <script>let [row, column, presses] = [0, 0, 0];
        const active = () => (column ? list.children[row].children[column - 1] : list.children[row]);
        function show() {
          for (const each of list.querySelectorAll("*")) each.classList.toggle("at", each === active());
          for (const each of list.children) each.ariaSelected = each === list.children[row];
          list.setAttribute("aria-activedescendant", active().id);
        }
        list.onfocus = show;
        list.onclick = ({ target }) => (out.textContent = target.id + " " + ++presses);
        list.onkeydown = (event) => {
          if (/Down|Up/.test(event.key)) [row, column] = [event.key === "ArrowDown" ? 1 : 0, 0];
          else if (event.key === "ArrowRight") column = Math.min(column + 1, 3);
          else if (event.key === "ArrowLeft") column = Math.max(column - 1, 0);
          else if (event.key === "Enter" || event.key === " ") active().click();
          else return;
          event.preventDefault();
          show();
        };</script>`),
  );
  expect(result.coverage.skipped).toEqual([]);
  expect(result.coverage.exercised).toBeGreaterThanOrEqual(5);
});

test("a route that sets off an earlier trial's write is followed again from a fresh load", async () => {
  const { coverage } = await explore(
    onHtml(`<main><h1>Notes</h1><button onclick="box.showModal()">Tools</button>
      <dialog id="box" aria-label="Tools"><button id="rename">Rename</button><button id="pick">Label</button></dialog>
      <p id="bar" hidden><button>Pin</button><button>Share</button></p><p id="out" role="status"></p></main><script>
      pick.onclick = () => { bar.hidden = window.isEdited = true; };
      rename.onclick = () => {
        box.close();
        bar.hidden = false;
        if (window.isEdited) fetch("/labels", { method: "POST" }).then(() => (out.textContent = "Saved"));
      };
    </script>`),
  );
  expect(coverage.skipped).toEqual([]);
});

test("a control that is transparent until it is scrolled to is reached after a load", async () => {
  const button = (code: string) =>
    `<button onclick="document.documentElement.lang = '${code}'">Read in ${code}</button>`;
  const result = await explore(
    onHtml(`<main><h1 style="margin-bottom: 1500px">Guide</h1><a href="#top">Top</a>
      <button style="position: fixed; top: 0; right: 0" aria-expanded="false"
        onclick="card.hidden = !card.hidden; this.ariaExpanded = !card.hidden">Languages</button>
      <p id="card" hidden style="opacity: 0">${["de", "fr", "nl"].map(button).join("")}</p></main><script>
      new IntersectionObserver(([each]) => each.isIntersecting && (card.style.opacity = 1), { rootMargin: "600px" }).observe(card);</script>`),
  );
  expect(result.coverage).toMatchObject({ exercised: 5, skipped: [] });
});

test("a Tab stop that goes as focus is on its way to it is tried from a fresh load", async () => {
  const result = await explore(
    onHtml(`<main><h1>Orders</h1><button onclick="this.append('!'); window.isStale = true">Sort</button><a href="#top">Top</a>
      <p><button id="more" onclick="this.append('!')">More</button></p></main><script>
      more.onfocus = () => window.isStale && more.remove();
    </script>`),
  );
  expect(actionsOf(result)).toContain("Enter More!");
  expect(whyIncomplete(result)).toBeUndefined();
});
