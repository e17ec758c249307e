import { expect, test } from "vitest";
import { openPage, runIn } from "../../support/browser.ts";
import { claimsAbout } from "../../support/claims.ts";
import { onHtml, otherOrigin } from "../../support/server.ts";

const { violated, holds, spares } = claimsAbout("focus-visible");

const NO_OUTLINE = "<style>:focus { outline: none }</style>";

violated(
  "the outline is removed, in a frame of another origin",
  "Tab",
  () =>
    onHtml(
      `<h1>Shop</h1><iframe title="Offer" src="${onHtml(`${NO_OUTLINE}<button>Buy</button>`, otherOrigin)}"></iframe>`,
    ),
  /Button "Buy" looks exactly the same with focus as without/,
);

violated(
  "the outline is white on white",
  "Tab",
  `<style>:focus { outline: 2px solid white }</style><a href="/help">Help</a>`,
  /Link "Help" looks exactly the same/,
);

violated(
  "a tight parent clips the outline away",
  "Tab",
  `<style>:focus { outline: 2px solid blue }</style><div style="overflow: hidden"><a href="/help" style="display: block">Help</a></div>`,
  /looks exactly the same/,
);

holds("a text field has a caret", "Tab", `${NO_OUTLINE}<input aria-label="Name">`);

holds(
  "a parent draws the indicator, after a transition",
  "Tab",
  `${NO_OUTLINE}<style>p { transition: box-shadow 0.2s } p:focus-within { box-shadow: 0 0 0 3px blue }</style><p><button>Buy</button></p>`,
);

holds(
  "a label draws the indicator",
  "Tab",
  `<style>:focus + label { background: gold }</style><input id="gift" type="checkbox" style="opacity: 0"><label for="gift">Gift</label>`,
);

spares(
  "a date field marks its own parts",
  "Tab Tab",
  `${NO_OUTLINE}<input type="date" aria-label="Birthday">`,
  /Birthday/,
);

const SPINNER = `<style>@keyframes turn { to { rotate: 1turn } }
  i { display: inline-block; width: 20px; height: 20px; margin: 0 10px; border-top: 4px solid red; background: gray; animation: turn 0.7s linear infinite }</style><i></i>`;

violated(
  "the outline is removed beside a spinner",
  "Tab",
  `${NO_OUTLINE}<p><button>Buy</button>${SPINNER}</p>`,
  /looks exactly the same.*Something moves beside it/,
);

holds(
  "a parent draws the indicator round a spinner",
  "Tab",
  `${NO_OUTLINE}<style>p:focus-within { background: gold }</style><p><button>Buy</button>${SPINNER}</p>`,
);

holds(
  "the indicator is a mark that turns for as long as there is focus",
  "Tab",
  `${NO_OUTLINE}<style>button:not(:focus) + style + i { visibility: hidden }</style><p><button>Buy</button>${SPINNER}</p>`,
);

holds(
  "the indicator is a colour of the spinner",
  "Tab",
  `${NO_OUTLINE}<style>p:focus-within i { background: gold }</style><p><button>Buy</button>${SPINNER}</p>`,
);

holds(
  "the indicator pulses from the moment of focus",
  "Tab",
  `${NO_OUTLINE}<style>@keyframes pulse { to { box-shadow: 0 0 0 30px blue } } :focus { animation: pulse 2s infinite }</style>
  <p><button>Buy</button></p>`,
);

const CLOCK = `<span id="clock" style="margin: 0 10px"></span><script>setInterval(() => { clock.textContent = Date.now() }, 20)</script>`;

violated(
  "the outline is removed beside a clock and a canvas that a script draws on",
  "Tab",
  `${NO_OUTLINE}<p><button>Buy</button>${CLOCK}<canvas id="chart" width="60" height="20"></canvas></p>
  <script>(function draw(time) {
    Object.assign(chart.getContext("2d"), { fillStyle: "hsl(" + time + " 90% 50%)" }).fillRect(0, 0, 60, 20);
    requestAnimationFrame(draw);
  })(0)</script>`,
  /looks exactly the same.*Something moves beside it/,
);

holds(
  "a script draws the indicator on a canvas behind the control",
  "Tab",
  `${NO_OUTLINE}<p style="position: relative"><canvas id="scene" width="200" height="60"></canvas>
    <button id="buy" style="position: absolute; left: 20px; top: 20px">Buy</button></p>
  <script>(function draw() {
    Object.assign(scene.getContext("2d"), { fillStyle: buy.matches(":focus") ? "gold" : "white" }).fillRect(0, 0, 200, 60);
    requestAnimationFrame(draw);
  })()</script>`,
);

test("a spinner turns on after the comparison", async () => {
  const tab = await openPage(onHtml(`${NO_OUTLINE}<p><button>Buy</button>${SPINNER}</p>`));
  const { findings } = await runIn(tab, { kind: "check", witness: [{ key: "Tab" }] }, { fromHere: true });
  expect(findings.map(({ property }) => property)).toContain("focus-visible");
  expect(await tab.page.evaluate(() => document.getAnimations().map(({ playbackRate }) => playbackRate))).toEqual([1]);
});
