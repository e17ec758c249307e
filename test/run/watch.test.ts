import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { openPage, runIn } from "../support/browser.ts";
import { onHtml, onPage } from "../support/server.ts";

const SOON = { timeout: 60_000 };

/** Watches while `use` works the page with the real keyboard and mouse. */
async function watch(url: string, use) {
  const tab = await openPage(url);
  const [stop, events] = [new AbortController(), []];
  const running = runIn(tab, { kind: "watch" }, {}, { signal: stop.signal, onEvent: (event) => events.push(event) });
  const steps = (action?: string) =>
    events.filter(({ type, entry }) => type === "step" && (!action || entry.action === action));
  await vi.waitFor(() => expect(steps()).not.toEqual([]), SOON);
  await use({
    page: tab.page,
    /** Until that many such steps have had their patient wait. */
    committed: (action: string, count = 1) =>
      vi.waitFor(() => expect(steps(action).length).toBeGreaterThanOrEqual(count), SOON),
    /** Presses each key once the one before has settled. */
    async press(keys: string) {
      for (const key of keys.split(" ")) {
        const before = events.filter(({ type }) => type === "settled").length;
        await tab.page.keyboard.press(key);
        await vi.waitFor(
          () => expect(events.filter(({ type }) => type === "settled").length).toBeGreaterThan(before),
          SOON,
        );
      }
    },
  });
  stop.abort();
  return running;
}

const VANISHING = `<main><button onclick="this.hidden = true">Pin</button><button>Next</button></main>`;

test("a failure that outlasts the patient wait is a violation, with snapshots", async () => {
  const { findings, evidence } = await watch(onHtml(VANISHING), async ({ press, committed }) => {
    await press("Tab Enter");
    await committed("Enter");
  });
  expect(findings).toMatchObject([
    { property: "focus-survives-activation", tier: "violation", confirmation: "in-place" },
  ]);
  expect(evidence[0].before.focus.name).toBe("Pin");
  expect(evidence[0].after.focus).toBeUndefined();
});

test("a key that comes before the page has settled makes the step before it inconclusive", async () => {
  const page = `<main><button id="pin">Pin</button><button id="next">Next</button></main><script>
    pin.onclick = () => { pin.hidden = true; const work = setInterval(() => next.dataset.n = Math.random(), 0); requestAnimationFrame(function busy() { next.dataset.m = Math.random(); requestAnimationFrame(busy); }); };
  </script>`;
  const { findings, properties } = await watch(onHtml(page), async ({ page, press, committed }) => {
    await press("Tab");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Tab");
    await committed("Tab", 2);
  });
  expect(findings).toEqual([]);
  expect(properties["focus-survives-activation"]).toMatchObject({ violated: 0, inconclusive: 1 });
});

test("bursts of keys, a held Tab and clicks raise no alarm on the repaired demo", async () => {
  const { findings, stats } = await watch(onPage("demo/repaired/"), async ({ page, committed }) => {
    const burst = async (keys: string) => {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
    };
    await burst(
      "Tab Tab Tab Tab ArrowDown ArrowDown Escape Tab Enter Tab Escape Tab Enter Escape Tab Enter ArrowDown Escape Tab Enter Enter",
    );
    for (let i = 0; i < 25; i++) await page.keyboard.down("Tab");
    await page.keyboard.up("Tab");
    await page.locator("::-p-aria(Delivery)").click();
    await burst("Tab Escape Enter");
    await page.mouse.click(5, 400);
    await burst("Escape Tab End");
    await committed("End");
  });
  expect(stats.steps).toBeGreaterThan(50);
  expect(findings.filter(({ tier }) => tier === "violation")).toEqual([]);
});

test("what a person types is never stored, nor is the page's echo of it", async () => {
  const page = `<main><label>Find <input id="query"></label><button onclick="note.textContent = 'Nothing for ' + query.value">Search</button><p id="note"></p></main>`;
  const result = await watch(onHtml(page), async ({ page, press, committed }) => {
    await press("Tab");
    await page.keyboard.type("xylophone");
    await sleep(300);
    await press("Tab Tab");
    await page.keyboard.down("Shift");
    await press("Tab");
    await page.keyboard.up("Shift");
    await page.focus("button");
    await press("Enter");
    await committed("Enter");
  });
  const [finding] = result.findings;
  expect(finding.message).toContain("Nothing for [redacted]");
  expect(finding.witness).toContainEqual({ typed: 9 });
  expect(finding.prerequisites.join()).toMatch(/9 characters/);
  expect(JSON.stringify(result)).not.toMatch(/xyl/i);
});

test("a screen reader's keyless activation is an action, and its focus move is blamed on no key", async () => {
  const tab = onHtml(
    `<main><button id="a">First</button><button id="b" onclick="this.hidden = true">Pin</button></main>`,
  );
  const { findings, events } = await watch(tab, async ({ page, press, committed }) => {
    await press("Tab");
    // Assistive technology focuses and clicks through the browser, so its events are trusted, as these are.
    const session = await page.createCDPSession();
    const { root } = await session.send("DOM.getDocument");
    const { nodeId } = await session.send("DOM.querySelector", { nodeId: root.nodeId, selector: "#b" });
    await session.send("DOM.focus", { nodeId });
    await committed("wait");
    await page.evaluate(() => document.querySelector("#b").setAttribute("accesskey", "p"));
    await session.send("Input.dispatchKeyEvent", {
      type: "char",
      text: "p",
      unmodifiedText: "p",
      key: "p",
      modifiers: 1,
      isSystemKey: true,
    });
    await committed("activate without a key");
  });
  expect(events.find(({ entry }) => entry?.action === "Tab").entry.focus.name).toBe("First");
  expect(findings).toMatchObject([{ property: "focus-survives-activation", target: { name: "Pin" } }]);
});

test("it goes on in the next page, and a finding there says where its keys begin", async () => {
  const second = onHtml(VANISHING);
  const { findings } = await watch(
    onHtml(`<main><a href="${second}">On</a></main>`),
    async ({ page, press, committed }) => {
      await press("Tab");
      await page.keyboard.press("Enter");
      await committed("load", 2);
      await press("Tab Space");
      await committed("Space");
    },
  );
  expect(findings).toMatchObject([{ url: second, witness: [{ key: "Tab" }, { key: "Space" }] }]);
});

test("a sign that only a follow-up could prove is shown for review, and taken back if the next key clears it", async () => {
  const slider = (name: string, onKey: string) =>
    `<div role="slider" tabindex="0" aria-label="${name}" aria-valuenow="5" onkeydown="${onKey}">${name}</div>`;
  const page = slider("Dead", "") + slider("Blocked", "if (event.key === 'ArrowLeft') this.ariaValueNow--");
  const { findings } = await watch(onHtml(page), async ({ press, committed }) => {
    await press("Tab ArrowRight Tab ArrowRight ArrowLeft");
    await committed("ArrowLeft");
  });
  expect(findings).toMatchObject([{ property: "range-arrows", tier: "review", target: { name: "Dead" } }]);
});
