import { expect, test } from "vitest";
import { explore } from "../support/browser.ts";
import { repeat } from "../support/page-parts.ts";
import { onHtml } from "../support/server.ts";
import { violations } from "./pages.ts";

test("faults show at the last page, the last item, the third press and a filter with no match", async () => {
  const result = await explore(
    onHtml(`<main><h1>Plants</h1>
      <p id="place" role="status">Page 1 of 8</p><button id="next">Next</button>
      <ul id="list">${repeat(4, () => "<li>Fern <button>Dismiss</button></li>")}</ul>
      <p><button id="care" aria-expanded="false">Care</button></p><p id="tips" hidden>Water weekly</p>
      <input id="query" aria-label="Filter"><p id="count">2 trees</p><ol id="trees"><li>Beech</li><li>Elm</li></ol></main>
      <script>
        let [at, presses] = [1, 0];
        next.onclick = () => { place.textContent = "Page " + ++at + " of 8"; next.disabled = at === 8; };
        list.onclick = ({ target }) => {
          const row = target.closest("button")?.parentNode;
          (row?.nextSibling ?? row?.previousSibling)?.lastChild.focus();
          row?.remove();
        };
        care.onclick = () => { tips.hidden = !tips.hidden; care.ariaExpanded = ++presses === 1; };
        query.oninput = () => {
          for (const tree of trees.children) tree.hidden = !tree.textContent.toLowerCase().includes(query.value);
          count.textContent = trees.querySelectorAll("li:not([hidden])").length + " trees";
        };
      </script>`),
  );
  expect(
    violations(result)
      .map(({ property, target }) => `${property} ${target.name}`)
      .sort(),
  ).toEqual([
    "change-announced Filter",
    "expanded-matches-region Care",
    "focus-survives-activation Dismiss",
    "focus-survives-activation Next",
  ]);
});

test("a strip that only slides or scrolls is followed to its end", async () => {
  const slides = repeat(5, () => `<div style="flex: 0 0 200px; height: 40px; background: silver"></div>`);
  const result = await explore(
    onHtml(`<main><h1>Plants</h1>
      <div style="width: 200px; overflow: hidden"><div id="track" style="display: flex">${slides}</div></div>
      <button id="slide">Slide</button>
      <section><div id="shelf" style="display: flex; width: 200px; overflow: hidden">${slides}</div>
        <button id="further">Further</button></section></main>
      <script>
        let at = 0;
        slide.onclick = () => { track.style.translate = -200 * ++at + "px"; slide.hidden = at === 4; };
        further.onclick = () => { shelf.scrollLeft += 200; further.disabled = shelf.scrollLeft === 800; };
      </script>`),
  );
  expect(
    violations(result)
      .map(({ property, target }) => `${property} ${target.name}`)
      .sort(),
  ).toEqual(["focus-survives-activation Further", "focus-survives-activation Slide"]);
});

test("an editor's toolbar is no series, and of a keypad only a few keys are pressed again and again", async () => {
  const buttons = (names) => names.map((name) => `<button>${name}</button>`).join("");
  const { events, stats } = await explore(
    onHtml(`<main><h1>Order</h1>
      <p id="tools">${buttons(["Bold", "Italic"])}</p><textarea id="note" aria-label="Note"></textarea>
      <div id="pad">${buttons([..."ABCDEFG"])}</div><input id="code" aria-label="Code"></main>
      <script>
        tools.onclick = ({ target }) => { note.value += target.textContent; };
        pad.onclick = ({ target }) => { code.value += target.textContent; };
      </script>`),
  );
  const pressed = events.flatMap(({ entry }) => (entry?.action === "Enter" ? [entry.focus?.name] : []));
  const repeated = [...new Set(pressed)].filter((name) => pressed.filter((each) => each === name).length > 10);
  expect(stats.stoppedBecause).toBe("complete");
  expect(repeated).toEqual([..."ABCD"]);
});
