/** An application that is all in a shadow root is judged as the same page is in the document. */
import { expect, test } from "vitest";
import { press } from "../support/browser.ts";
import { tone } from "../support/page-parts.ts";
import { onHtml } from "../support/server.ts";
import { watch } from "../support/watch.ts";

/** Handlers and scripts find an element by `$(id)`. */
const inShadow = (html: string) =>
  onHtml(`<script>const $ = (id) => document.querySelector("app-root").shadowRoot.getElementById(id)</script>
    <app-root style="display: block"><template shadowrootmode="open"><main><h1>Shop</h1>${html}</main></template></app-root>`);

const violationsOf = ({ findings }) => findings.flatMap(({ tier, property }) => (tier === "violation" ? property : []));

const ADD = `<button onclick="$('out').textContent = 'Added to your cart'">Add</button><p id="out"></p>`;

test.each([
  [
    "a key that only scrolls a strip works",
    "Tab Enter",
    `<div role="button" tabindex="0" onclick="$('out').textContent = 'Moved'" onkeydown="if (event.key === 'Enter') $('shelf').scrollLeft += 200">Further</div>
    <div id="shelf" style="width: 200px; overflow: hidden"><div style="width: 600px">Ferns</div></div><p id="out" role="status"></p>`,
    [],
  ],
  [
    "a live clock is no feedback for a key",
    "Tab Enter",
    `${ADD}<p id="clock" role="status">Tick 0</p>
    <script>let ticks = 0; setInterval(() => ($("clock").textContent = "Tick " + ++ticks), 150)</script>`,
    ["change-announced"],
  ],
  [
    "a live region behind a native modal is not heard",
    "Tab Enter Enter",
    `<button onclick="$('box').showModal()">Cart</button><p id="status" role="status"></p>
    <dialog id="box" aria-label="Cart"><button onclick="$('out').textContent = $('status').textContent = 'Added to your cart'">Add</button><p id="out"></p></dialog>`,
    ["change-announced"],
  ],
  [
    "a drawer over text is a dialog",
    "Tab Enter",
    `<button onclick="$('box').hidden = false">Edit</button>
    <p style="position: absolute; top: 32%; left: 0; right: 0; text-align: justify">${"Parcels go to this address. ".repeat(9)}</p>
    <div id="box" hidden style="position: fixed; inset: 0 0 0 70%; background: white"><h2>Edit address</h2><button>Done</button></div>`,
    ["dialog-has-role", "dialog-takes-focus"],
  ],
  [
    "a canvas that is drawn on does not pass for a focus indicator",
    "Tab",
    `<style>:focus { outline: none }</style><button>Buy</button><canvas id="chart" width="60" height="20" style="margin-left: 10px"></canvas>
    <script>(function draw(time) {
      Object.assign($("chart").getContext("2d"), { fillStyle: "hsl(" + time + " 90% 50%)" }).fillRect(0, 0, 60, 20);
      requestAnimationFrame(draw);
    })(0)</script>`,
    ["focus-visible"],
  ],
  [
    "a sound that plays by itself is heard",
    "Tab",
    `<a href="/help">Help</a><audio autoplay loop src="${tone()}"></audio>`,
    ["media-can-be-stopped"],
  ],
])("%s", async (_, keys, html, violations) => {
  expect(violationsOf(await press(keys, inShadow(html))).sort()).toEqual(violations);
});

const LATE = `<script>setTimeout(() => ($("view").innerHTML = \`<p class="loaded">Ferns</p>${ADD}\`), 1500)</script>`;

test("a spinner is waited for", async () => {
  const spinner = `<style>@keyframes turn { to { rotate: 1turn } }</style>
    <p>${"Ferns like shade and damp soil. ".repeat(6)}<a href="/help">Help</a></p>
    <div id="view"><div style="width: 32px; height: 32px; background: gray; animation: turn 1s infinite"></div></div>`;
  expect(violationsOf(await press("Tab Tab Enter", inShadow(spinner + LATE)))).toEqual(["change-announced"]);
});

test("the ready selector is looked for there", async () => {
  const result = await press("Tab Enter", inShadow(`<div id="view"></div>${LATE}`), { ready: ".loaded" });
  expect(violationsOf(result)).toEqual(["change-announced"]);
});

test("a box that ticks is no clock, if a component in it holds the page", async () => {
  const page = `<script>const $ = (id) => inner.getElementById(id)</script><div id="shell"><app-page id="host"></app-page></div>
    <script>const inner = host.attachShadow({ mode: "open" });
    inner.innerHTML = \`<main><h1>Shop</h1>${ADD}</main>\`;
    setInterval(() => (shell.dataset.now = Date.now()), 500)</script>`;
  expect(violationsOf(await press("Tab Enter", onHtml(page)))).toEqual(["change-announced"]);
});

test("Watch takes nothing that it draws in its own shadow root for a change of the page", async () => {
  const { events } = await watch(
    onHtml("<main><button>One</button><button>Two</button></main>"),
    async ({ press, committed }) => {
      await press("Tab Tab");
      await committed("Tab", 2);
    },
  );
  expect(events.flatMap(({ type, entry }) => (type === "step" ? entry.action : []))).toEqual(["load", "Tab", "Tab"]);
});
