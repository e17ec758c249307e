import { expect, test } from "vitest";
import { describeWitness } from "../../src/core/report/wording.ts";
import { parseKeys } from "../../src/node/keys.ts";
import { KEYS_OF_THE_PAGE, openPage, run, runIn } from "../support/browser.ts";
import { onHtml, startServer } from "../support/server.ts";

const ZOOM = { conditions: ["zoom", "spacing"], disabled: KEYS_OF_THE_PAGE };

const shop = (width: string) => `<style>
    #menu { display: none; outline: none } @media (max-width: 400px) { #menu { display: block } }
  </style>
  <main><h1>Shop</h1><button id="menu" aria-expanded="false" onclick="this.ariaExpanded = true; links.hidden = false">Menu</button>
  <p id="links" hidden><a href="#top">Ferns</a></p>
  <button onclick="d.showModal()">Terms</button>
  <dialog id="d" aria-label="Terms"><p style="width: ${width}">Plants that arrive damaged are replaced if you tell us within a week of their delivery.</p>
  <button onclick="d.close()">Close</button></dialog></main>`;

test("an exploration finds what zoom breaks behind keys, and a replay tells when it is mended", async () => {
  const server = await startServer({ "/": shop("700px") });
  const url = server.url("/");
  const { findings, stats, evidence } = await run(url, { kind: "explore" }, { ...ZOOM, screenshots: true });
  expect(stats.stoppedBecause).toBe("complete");
  const violations = findings.filter(({ tier }) => tier === "violation");
  expect(violations.map(({ property, witness }) => `${property}: ${describeWitness(witness)}`).sort()).toEqual([
    "content-reflows: Tab, Enter, Zoom400",
    "focus-visible: Zoom400, Tab, compare pixels",
  ]);

  const reflow = violations.find(({ property }) => property === "content-reflows");
  const { before, after } = evidence.findLast(({ findingId }) => findingId === reflow.id);
  expect([before.viewport.width, after.viewport.width]).toEqual([1280, 320]);
  for (const { screenshot, target } of [before, after]) expect([screenshot, target.rect]).not.toContain(undefined);

  const statuses = async () =>
    (await run(url, { kind: "replay", findings: violations }, ZOOM)).replays.map(({ status }) => status);
  expect(await statuses()).toEqual(["still-fails", "still-fails"]);
  server.routes["/"] = shop("auto").replace("outline: none", "");
  expect(await statuses()).toEqual(["fixed", "fixed"]);
});

test("the tab gets its size, colours and spacing back, also from a run that is stopped", async () => {
  const tab = await openPage(onHtml("<p>Ferns</p><button style=outline:none>Buy</button>"));
  await tab.page.setViewport({ width: 900, height: 700 });
  await tab.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  const display = () =>
    tab.page.evaluate(() => [
      innerWidth,
      innerHeight,
      matchMedia("(forced-colors: active)").matches,
      matchMedia("(prefers-color-scheme: dark)").matches,
      getComputedStyle(document.body).letterSpacing,
    ]);
  const normal = await display();
  for (const [keys, fromHere] of [
    ["Zoom400", false],
    ["ForcedColors", true],
    ["TextSpacing", true],
  ] as const) {
    const stop = new AbortController();
    const { stats } = await runIn(
      tab,
      { kind: "check", witness: parseKeys(`${keys} Tab×9999`) },
      { fromHere },
      {
        signal: stop.signal,
        onEvent: (event) => event.type === "step" && event.entry.action === "Tab" && stop.abort(),
      },
    );
    expect(stats.stoppedBecause, stats.cause).toBe("stopped");
    await expect.poll(display, { message: keys }).toEqual(normal);
  }
  // A picture of a part of the page ends any emulation that has not also resized the view.
  await runIn(tab, { kind: "check", witness: parseKeys("Tab") });
  expect(await display()).toEqual(normal);
  const refused = await runIn(tab, { kind: "check", witness: parseKeys("Zoom400") }, { fromHere: true });
  expect(refused.stats.cause).toMatch(/does not apply it/);
});
