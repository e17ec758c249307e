import { expect, test } from "vitest";
import { CONDITIONS } from "../../../src/core/trace/conditions.ts";
import { press } from "../../support/browser.ts";
import { onHtml } from "../../support/server.ts";

const SCENES = [
  ["on a loaded page", "", (content: string) => content],
  [
    "in a dialog",
    "Tab Enter",
    (content: string) => `<button onclick="d.showModal()">Open</button>
      <dialog id="d" aria-label="Plants"><button onclick="d.close()">Close</button>${content}</dialog>`,
  ],
] as const;

async function run(keys: string, html: string) {
  const { findings, stats, properties } = await press(keys, onHtml(html), { conditions: [...CONDITIONS] });
  expect(stats.stoppedBecause, stats.cause).toBe("complete");
  return { properties, findings, found: findings.map(({ property, target }) => `${property} ${target.name}`).sort() };
}

test.each(SCENES)("faint and vanishing focus indicators are told from good ones, %s", async (_, opening, scene) => {
  const page = scene(`<style>
      a { display: block; width: 100px; margin: 20px; outline: none }
      #faint:focus { outline: 3px solid #ddd }
      #shadow:focus { box-shadow: 0 0 0 3px navy }
      #both:focus { outline: 2px solid transparent; box-shadow: 0 0 0 2px #eee, 0 0 0 4px black }
    </style>
    <a id="faint" href="/a">Faint</a><a id="shadow" href="/b">Shadow</a><a id="both" href="/c">Both</a><button>Plain</button>`);
  const contrast = await run(`${opening} ${"Tab FocusContrast ".repeat(4)}`, page);
  expect(contrast.found).toEqual(["focus-indicator-contrast Faint"]);
  expect(contrast.properties["focus-indicator-contrast"].held).toBe(2);
  const forced = await run(`${opening} ForcedColors Tab Tab Tab Tab`, page);
  expect(forced.found).toEqual(["focus-visible-in-forced-colors Shadow"]);
});

test.each(SCENES)("what hovering shows must outlast the pointer's move and a timer, %s", async (_, opening, scene) => {
  const page = scene(`<style>
      div { position: relative; width: 200px; margin: 40px 0 } span { display: none; position: absolute; top: 100%; left: 0; background: white }
      .beside button:hover + span, .round:hover span, .on { display: block }
    </style>
    <div class="beside"><button>Leaves</button><span>Goes with the pointer</span></div>
    <div class="round"><button>Stays</button><span>Can be hovered</span></div>
    <div><button onmouseenter="tip.className = 'on'; setTimeout(() => tip.className = '', 1500)">Expires</button><span id="tip">Goes by itself</span></div>
    <div><button title="The browser's own">Titled</button></div>`);
  const { findings, properties } = await run(`${opening} ${"Tab Hover ".repeat(4)}`, page);
  expect(findings.filter(({ property }) => property === "hover-content-stays")).toMatchObject([
    { tier: "violation", message: expect.stringMatching(/"Leaves".*when the pointer moved on to it/) },
    { tier: "violation", message: expect.stringMatching(/"Expires".*by itself/) },
  ]);
  expect(properties["hover-content-stays"].held).toBe(1);
});

test.each(SCENES)("motion needs a control that stops it, but a spinner does not, %s", async (_, opening, scene) => {
  const page = scene(`<style>@keyframes slide { to { translate: 20px } } .moves { animation: slide 1s infinite }</style>
    <h2 class="moves">Banner</h2><p id="ticker">Price</p>
    <div class="moves" style="width: 20px; height: 20px; background: gray"></div>
    <div id="slides"><h3 class="moves">Slides</h3></div><button aria-pressed="false" aria-controls="slides">Hold</button>
    <script>setInterval(() => { ticker.textContent = "Price " + Date.now() }, 500)</script>`);
  const { findings, properties } = await run(`${opening} WatchMotion`, page);
  expect(findings.filter(({ property }) => property === "motion-can-be-paused").map(({ message }) => message)).toEqual([
    expect.stringMatching(/"Banner" moves by itself/),
    expect.stringMatching(/"Price \d+" keeps changing/),
  ]);
  expect(properties["motion-can-be-paused"].held).toBe(1);
});

async function hovered(html: string) {
  const style = `<style>div { position: relative; width: 200px; margin: 60px 0 }
    p { position: absolute; top: 100%; left: 0; margin: 0; background: white }</style>`;
  const { found, properties } = await run("Tab Hover Tab Hover", style + html);
  return { lost: found.filter((each) => each.startsWith("hover-")), held: properties["hover-content-stays"].held };
}

test("the pointer goes to the part of a truncated tooltip that shows", async () => {
  const tip = `<p style="width: 100px; overflow: hidden; white-space: nowrap">${"A fern likes shade. ".repeat(5)}</p>`;
  const page = `<style>p { display: none } .round:hover p, button:hover + p { display: block }</style>
    <div class="round"><button>Stays</button>${tip}</div><section><div><button>Leaves</button>${tip}</div></section>`;
  expect(await hovered(page)).toEqual({ lost: ["hover-content-stays Leaves"], held: 1 });
});

test("a hover card may take the place of its placeholder", async () => {
  const card = (name: string, later: string) => `<div onmouseleave="this.querySelector('p')?.remove()"
    onmouseenter="this.insertAdjacentHTML('beforeend', '<p>Loading</p>'); setTimeout(() => this.lastChild.outerHTML = '${later}', 1500)"
    ><button>${name}</button></div>`;
  const page = `${card("Loads", "<p>Ada Lovelace</p>")}<section>${card("Expires", "")}</section>`;
  expect(await hovered(page)).toEqual({ lost: ["hover-content-stays Expires"], held: 1 });
});

test("a strong bar or underline counts though a larger faint tint comes with it", async () => {
  const page = `<style>
      a { display: block; width: 260px; margin: 20px; padding: 8px; outline: none; text-decoration: none }
      a:focus { background: #eef3ff } #bar:focus { box-shadow: inset 4px 0 navy } #line:focus { text-decoration: underline 2px }
    </style><a id="bar" href="/a">Inbox</a><a id="line" href="/b">Drafts</a><a href="/c">Tinted</a>`;
  const { found, properties } = await run("Tab FocusContrast ".repeat(3), page);
  expect(found).toEqual(["focus-indicator-contrast Tinted"]);
  expect(properties["focus-indicator-contrast"].held).toBe(2);
});

test("a thin round ring is not judged by its smoothed edges", async () => {
  const page = `<style>button { width: 40px; height: 40px; margin: 40px; border: 0; border-radius: 50%; background: white }
    button:focus { outline: 1px solid #767676; outline-offset: 2px }</style><button aria-label="Add">+</button>`;
  expect((await run("Tab FocusContrast", page)).properties["focus-indicator-contrast"].held).toBe(1);
});

async function inMotion(html: string) {
  const { findings } = await run(
    "WatchMotion",
    `<style>@keyframes spin { to { transform: rotate(360deg) } } @keyframes pulse { 50% { opacity: .5 } }
    @keyframes slide { to { translate: 40px } } main > * { margin: 40px 0 }</style>
    <main><h1>Orders</h1><button>Search</button><a href="/stops">Bus stops</a>${html}</main>`,
  );
  return findings.filter(({ property }) => property === "motion-can-be-paused").map(({ target }) => target.selector);
}

test("signs of work and animations that move nothing need no pause, and do not hide what does", async () => {
  const page = `<style>
      @keyframes tint { from { color: navy; opacity: 1 } to { color: black; opacity: 1 } }
      .spins, #saving::before { display: inline-block; border: 4px solid; animation: spin 1s linear infinite }
      #saving::before { content: ""; width: 12px; height: 12px }
      .box { height: 20px; background: #ddd; position: relative; overflow: hidden } .pulses { animation: pulse 2s infinite }
      .shimmers::after { content: ""; position: absolute; inset: 0; background: #fff8; animation: slide 2s infinite }
    </style>
    <i class="spins" style="width: 64px; height: 64px"><b style="position: absolute; clip-path: inset(50%)">Loading</b></i>
    <i class="spins">↻</i><button id="saving">Saving your changes</button>
    <div class="box shimmers"></div>${`<div class="box pulses" style="margin: 0"></div>`.repeat(10)}
    <h2 style="animation: tint 8s infinite">Tinted</h2><h2 style="animation: pulse .3s 60s">Waits</h2>
    <div><progress id="bar" aria-label="Upload" max="100" value="0"></progress> <span id="figure">0%</span></div>
    <h2 id="words" class="pulses">Sale</h2><div id="shape" class="box" style="width: 200px; animation: slide 1s infinite"></div>
    <script>setInterval(() => { figure.textContent = ++bar.value + "%" }, 400)</script>`;
  expect((await inMotion(page)).sort()).toEqual(["#shape", "#words"]);
});

test.each([
  ["a link that leads nowhere", `<a href="#">Pause</a>`],
  [
    "in a toolbar",
    `<div role="toolbar" aria-label="Slides"><button>Back</button><button tabindex="-1">Pause</button></div>`,
  ],
])("the control that pauses may be %s", async (_, control) => {
  expect(await inMotion(`<h2 style="animation: slide 1s infinite">News</h2>${control}`)).toEqual([]);
});
