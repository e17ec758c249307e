import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { openPage } from "../support/browser.ts";
import { onHtml, onPage } from "../support/server.ts";
import { watch } from "../support/watch.ts";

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

test("a finding that is made just before a reload has its element's selector", async () => {
  const html = `<main><button>First</button><button id="pin" onclick="this.hidden = true">Pin</button></main>`;
  const { findings } = await watch(onHtml(html), async ({ page, press, committed }) => {
    await press("Tab Tab Enter");
    await page.reload();
    await committed("load", 2);
  });
  expect(findings).toMatchObject([{ property: "focus-survives-activation", target: { selector: "#pin" } }]);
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

test("nor is what they type in an editor that draws its text itself", async () => {
  const page = `<main><div id="editor" role="textbox" aria-label="Code" style="height: 40px"></div><p id="lines" role="status"></p></main><script>
    editor.editContext = new EditContext();
    editor.editContext.addEventListener("textupdate", () => (lines.textContent = editor.editContext.text));
  </script>`;
  const result = await watch(onHtml(page), async ({ press, committed }) => {
    await press("Tab x y l e m");
    await committed("typed 1 character", 5);
  });
  expect(JSON.stringify(result.events)).toContain("[redacted]");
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

test("a key is judged even when a listener that was there first stops it at the window", async () => {
  const page = `<main><button onclick="note.showModal()">Open</button><dialog id="note" aria-label="Note"><button>OK</button></dialog></main>
    <script>addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopImmediatePropagation();
      event.preventDefault();
    }, true)</script>`;
  const { findings } = await watch(onHtml(page), async ({ press, committed }) => {
    await press("Tab Enter Escape");
    await committed("Escape");
  });
  expect(findings).toMatchObject([{ property: "dialog-closes-on-escape", tier: "violation" }]);
});

test("pictures show the page before and after the key, with what was typed masked", async () => {
  const page = `<body style="margin:0;background:#00f"><main>
    <input aria-label="Note" style="width:200px;height:100px;background:#0f0"><button>Pin</button><button>Next</button></main>
    <script>document.querySelector("button").onclick = ({ target }) => { target.hidden = true; document.body.style.background = "#f00" }</script>`;
  const { evidence } = await watch(
    onHtml(page),
    async ({ press, committed }) => {
      await press("Tab x y Tab");
      await committed("Tab", 2);
      await press("Enter");
      await committed("Enter");
    },
    { screenshots: true },
  );
  const { page: tab } = await openPage(onHtml(""));
  const coloursIn = ({ screenshot }) =>
    tab.evaluate(async (url) => {
      const bitmap = await createImageBitmap(await (await fetch(url)).blob());
      const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      pen.drawImage(bitmap, 0, 0);
      const scale = bitmap.width / innerWidth;
      const at = (x, y) =>
        [...pen.getImageData(x * scale, y * scale, 1, 1).data.slice(0, 3)].map((n) => Math.round(n / 85));
      return { field: at(100, 20), ground: at(400, 300) };
    }, screenshot);
  expect(await coloursIn(evidence[0].before)).toEqual({ field: [1, 1, 1], ground: [0, 0, 3] });
  expect(await coloursIn(evidence[0].after)).toEqual({ field: [1, 1, 1], ground: [3, 0, 0] });
});

test("what an interrupted key brought is judged once the page rests", async () => {
  const page = `<main><button id="more">More</button><div id="tools" hidden><button>Cut</button><button></button></div></main><script>
    more.onclick = () => {
      tools.hidden = false;
      const busy = () => { tools.dataset.at = performance.now(); frame = requestAnimationFrame(busy); };
      busy();
      addEventListener("keydown", () => cancelAnimationFrame(frame));
    };
  </script>`;
  const { findings } = await watch(onHtml(page), async ({ page, press, committed }) => {
    await press("Tab");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Tab");
    await committed("Tab", 2);
  });
  expect(findings.map(({ property }) => property)).toContain("has-name");
});

test("a stop that fades away after Tab has reached it is seen before the next key", async () => {
  const page = `<style>#tip { transition: opacity 0.1s } #tip:focus-within { opacity: 0 }</style>
    <main><p id="tip"><a href="#a">Fading</a></p><button>Next</button></main>`;
  const { findings } = await watch(onHtml(page), async ({ page, press, committed }) => {
    await press("Tab");
    await page.waitForFunction("getComputedStyle(tip).opacity === '0'");
    await page.keyboard.press("Tab");
    await committed("Tab", 2);
  });
  expect(findings).toMatchObject([{ property: "focus-never-hidden", target: { name: "Fading" } }]);
});

test("a control that focus leaves styled as it was is shown for review", async () => {
  const page = `<style>a { outline: none } .fill:focus { background: gold } p:focus-within { box-shadow: 0 0 4px }
    .slow { transition: color 0.3s 0.1s } .slow:focus { color: red }</style>
    <main><button>First</button><a class="fill" href="#a">Filled</a><p><a href="#b">Wrapped</a></p>
    <a class="slow" href="#c">Slow</a><a href="#d">Plain</a></main>`;
  const { findings } = await watch(onHtml(page), async ({ press, committed }) => {
    await press("Tab Tab Tab Tab Tab");
    await committed("Tab", 5);
  });
  expect(findings).toMatchObject([{ property: "focus-visible", tier: "review", target: { name: "Plain" } }]);
});
