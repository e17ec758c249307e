import { expect, test } from "vitest";
import { whyIncomplete } from "../../src/core/findings/verdict.ts";
import { explore } from "../support/browser.ts";
import { onHtml } from "../support/server.ts";
import { keysOf, vanishing, violations } from "./pages.ts";

const TRAPS_FOCUS = `document.addEventListener("focusin", ({ target }) => box.isConnected && !box.contains(target) && learn.focus());`;
const CLOSES_ON_BLUR = `let timer;
  box.addEventListener("focusout", () => { timer = setTimeout(close); });
  box.addEventListener("focusin", () => clearTimeout(timer));`;

/** A welcome dialog that is modal by script alone, over this content. */
const welcome = (content, script, { style = "", closesOnEscape = true } = {}) =>
  onHtml(`<style>
      button:focus { outline: none; box-shadow: 0 0 0 3px navy }
      #wall { position: fixed; inset: 0; background: #0008 }
      #wall > div { margin: 80px auto; width: 240px; padding: 20px; background: #fff }
      ${style}
    </style>
    <main><h1>Shop</h1><a id="first" href="#top">Top</a>${content}</main>
    <div id="wall"><div role="dialog" aria-modal="true" aria-label="Welcome">
      <a id="learn" href="#learn">Learn</a> <button id="accept">Accept</button>
    </div></div>
    <script>
      const box = wall.firstElementChild;
      const close = () => { if (box.isConnected) { wall.remove(); first.focus(); } };
      accept.onclick = close;
      box.onkeydown = (event) => {
        if (event.key === "Escape" && ${closesOnEscape}) close();
        if (event.key !== "Tab") return;
        event.preventDefault();
        (event.target === learn ? accept : learn).focus();
      };
      learn.focus();
      ${script}
    </script>`);

const links = Array.from({ length: 12 }, (_, i) => `<a href="#part-${i}">Part ${i}</a>`).join(" ");
const TRAP = `<input aria-label="Code" onkeydown="if (event.key === 'Tab') event.preventDefault()"><a href="#end">End</a>`;
const propertiesOf = (result) => violations(result).map(({ property }) => property);

test.each([
  ["Escape", true, "Escape Tab Enter"],
  ["a button", false, "Tab Enter Tab Enter"],
])("the page behind a modal that %s closes is reached by those keys alone", async (_, closesOnEscape, keys) => {
  const page = welcome(`${vanishing("Hide tip")} ${links} ${TRAP}`, TRAPS_FOCUS, { closesOnEscape });
  const result = await explore(page);
  expect(result.stats.stoppedBecause).toBe("complete");
  expect(propertiesOf(result)).toContain("no-keyboard-trap");
  expect(keysOf(violations(result).find(({ property }) => property === "focus-survives-activation"))).toBe(keys);
});

test("the inert page behind a modal with no backdrop is explored", async () => {
  const script = `wall.style.inset = "auto"; wall.style.top = 0;
    const main = document.querySelector("main");
    main.inert = true;
    wall.remove = () => { Element.prototype.remove.call(wall); main.inert = false; };`;
  const result = await explore(welcome(vanishing("Hide tip"), script));
  expect(propertiesOf(result)).toEqual(["focus-survives-activation"]);
});

test("the page behind a modal is checked under zoom", async () => {
  const cut = `<div style="overflow: hidden"><p style="width: 900px; white-space: nowrap">${"Terms of delivery. ".repeat(6)}</p></div>`;
  const result = await explore(welcome(cut, TRAPS_FOCUS), { conditions: ["zoom"] });
  expect(propertiesOf(result)).toEqual(["content-reflows"]);
});

test("comparing pixels does not close a dialog that closes on blur, and finds a control with no indicator there", async () => {
  const result = await explore(welcome("", CLOSES_ON_BLUR, { style: "#accept:focus { box-shadow: none }" }));
  expect(violations(result)).toMatchObject([{ property: "focus-visible", target: { name: "Accept" } }]);
});

test("a rule for :focus on the dialog's own box is not taken for its control's indicator", async () => {
  const style = "#accept:focus { box-shadow: none } div:focus { outline: 3px solid navy }";
  expect(propertiesOf(await explore(welcome("", TRAPS_FOCUS, { style })))).toEqual(["focus-visible"]);
});

test("a run that never gets behind the modal is incomplete", async () => {
  const reloads = `${TRAPS_FOCUS} accept.onclick = () => location.reload();`;
  const result = await explore(welcome(vanishing("Hide tip"), reloads, { closesOnEscape: false }));
  expect(whyIncomplete(result)).toBe("no key closed the dialog that the page opens with");
});

test("a modal that stays open costs nothing if the page behind it is out of scope", async () => {
  const stays = `${TRAPS_FOCUS} accept.onclick = () => location.reload();`;
  const result = await explore(welcome("", stays, { closesOnEscape: false }), { include: ["#wall"] });
  expect(whyIncomplete(result)).toBeUndefined();
});
