/** Animations that a script draws, where the browser knows of no transition. */
import { expect, test } from "vitest";
import { explore, press } from "../support/browser.ts";
import { onHtml } from "../support/server.ts";

const LOOP = `const ticks = new Set();
  (function loop() { for (const tick of ticks) tick(); requestAnimationFrame(loop); })();`;

const TICKERS = {
  "an interval": `const repeat = (tick) => { const timer = setInterval(tick, 20); return () => clearInterval(timer); };`,
  "a loop that is older than the key": `${LOOP}
    const repeat = (tick) => { ticks.add(tick); return () => ticks.delete(tick); };`,
};

test.each(Object.entries(TICKERS))("the end of a fade by %s is the key's effect", async (_, ticker) => {
  const { findings } = await explore(
    onHtml(`<main><h1>Notes</h1>
      <p>A tip <button onclick="fade(this.parentNode)">Hide tip</button></p>
      <p>A hint <button onclick="fade(this.parentNode, () => help.focus())">Hide hint</button></p>
      <a id="help" href="#help">Help</a></main><script>${ticker}
      function fade(box, then) {
        const start = Date.now();
        const stop = repeat(() => {
          box.style.opacity = 1 - (Date.now() - start) / 400;
          if (box.style.opacity > 0) return;
          stop();
          box.remove();
          then?.();
        });
      }</script>`),
  );
  expect(findings.filter(({ tier }) => tier === "violation")).toMatchObject([
    { property: "focus-survives-activation", target: { name: "Hide tip" } },
  ]);
});

test.each([10, 250])("a loop that sets a style every %i ms by itself stays background", async (gapMs) => {
  const { findings } = await press(
    "Tab Enter",
    onHtml(`<main><button>Wave</button><p id="news"></p></main><script>${LOOP}
      ticks.add(() => {
        const margin = (Math.floor(Date.now() / ${gapMs}) % 100) + "px";
        if (news.style.marginLeft !== margin) news.style.marginLeft = margin;
        const story = "Story " + "ABCDEFG"[Math.floor(Date.now() / 400) % 7] + " could not be loaded";
        if (news.textContent !== story) news.textContent = story;
      });</script>`),
  );
  expect(findings.map(({ property }) => property)).not.toContain("change-announced");
});
