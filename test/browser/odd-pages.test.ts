import { expect, test } from "vitest";
import { MAX_DEPTH } from "../../src/core/protocol/observer-limits.ts";
import { explore, press } from "../support/browser.ts";
import { onHtml, startServer } from "../support/server.ts";

/** A fault that takes keys to find, so that a run that finds it has really tested the page. */
const FAULT = `<button id="fault" onclick="this.remove()">Remove</button><button>Pay</button>`;

const violations = ({ findings }) =>
  findings.filter(({ tier }) => tier === "violation").map(({ property }) => property);

const script = (source: string) => `<script>${source}</script>`;

const DOM_NAMES = `id children action method target name title style hidden role attributes elements length submit tagName
  nodeType nodeName className classList childNodes localName parentNode parentElement firstChild nextSibling shadowRoot
  assignedSlot textContent labels matches contains value dataset closest focus blur`;

/** The HTML parser stops nesting at 512 levels. */
const nested = (levels: number) =>
  script(`let node = document.body;
    for (let depth = 0; depth < ${levels}; depth++) node = node.appendChild(document.createElement("span"));
    node.innerHTML = '<a href="#deep">Deep</a>'`);

test.each([
  [
    "never goes idle",
    `${script(`const spin = () => { clock.textContent = performance.now(); requestAnimationFrame(spin); };
      const poll = () => fetch(location.href).then(() => setTimeout(poll, 20));
      onload = () => { spin(); poll(); }`)}<p id="clock"></p>`,
  ],
  [
    "mutates a thousand nodes a second",
    `<ul id="feed"></ul>${script(`setInterval(() => { feed.innerHTML = Array.from({ length: 50 }, () => "<li>" + Math.random()).join("") }, 50)`)}`,
  ],
  [
    "has patched its built-ins",
    script(`const broken = () => { throw new Error("Patched") };
      Array.prototype.toJSON = Object.prototype.toJSON = () => "patched";
      JSON.stringify = JSON.parse = Array.from = window.getComputedStyle = document.querySelector = broken;
      Element.prototype.getAttribute = HTMLElement.prototype.focus = window.requestAnimationFrame = broken;
      window.Promise = window.Map = window.MutationObserver = window.CustomEvent = window.Symbol = undefined;`),
  ],
  [
    "has fields named like the DOM's own properties",
    `<form aria-label="Odd" tabindex="0" onsubmit="return false">${DOM_NAMES.split(/\s+/)
      .map((name) => `<input type="hidden" name="${name}">`)
      .join(
        "",
      )}<input name="q" aria-label="Query"><button>Go</button></form><img name="body" alt=""><img name="activeElement" alt="">`,
  ],
  [
    "has duplicate ids",
    `<p id="fault">A</p><p id="twice">B</p><p id="twice">C</p><a href="#twice" aria-describedby="twice">Link</a>`,
  ],
  [
    "has cyclic aria-owns and aria-labelledby",
    `<div id="a" role="group" aria-owns="b a" aria-labelledby="b">A<a href="#a">In A</a></div>
     <div id="b" role="group" aria-owns="a" aria-labelledby="a">B<a href="#b">In B</a></div>`,
  ],
  [
    "has sandboxed frames",
    `<iframe title="Inert" sandbox srcdoc="<button>One</button>"></iframe>
     <iframe title="Scripted" sandbox="allow-scripts" srcdoc="<button>Two</button>"></iframe>`,
  ],
  [
    "has a link that loads another page into its frame",
    `<iframe title="Help" src="${onHtml(`<a href="${onHtml("<p>Next</p>")}">Next</a>`)}"></iframe>`,
  ],
  ["nests 2,000 deep", nested(2_000)],
  ["has a name of 1 MB", `<a href="#long" aria-label="${"word ".repeat(200_000)}">Long</a>`],
])("finds the one fault on a page that %s", async (_, html) => {
  const result = await explore(onHtml(FAULT + html));
  expect(result.stats.stoppedBecause, result.stats.cause).toBe("complete");
  expect(violations(result)).toEqual(["focus-survives-activation"]);
  expect(JSON.stringify([result.findings, result.evidence, result.coverage]).length).toBeLessThan(500_000);
});

test("finds it with a style sheet that may not be read", async () => {
  const server = await startServer({
    "/": `<link rel="stylesheet" href="/moved.css">${FAULT}`,
    "/moved.css": (_, response) => response.writeHead(302, { location: `${server.otherOrigin}/site.css` }).end(),
    "/site.css": (_, response) => response.writeHead(200, { "content-type": "text/css" }).end("p { color: red }"),
  });
  expect(violations(await press("Tab Enter", server.url("/")))).toEqual(["focus-survives-activation"]);
});

test("finds it in a part that the page imports after it has loaded", async () => {
  const source = `document.body.insertAdjacentHTML("beforeend", ${JSON.stringify(FAULT)})`;
  const server = await startServer({
    "/": `<h1>Shop</h1>${script(`onload = () => import("/part.js")`)}`,
    "/part.js": (_, response) =>
      setTimeout(() => response.writeHead(200, { "content-type": "text/javascript" }).end(source), 400),
  });
  expect(violations(await press("Tab Enter", server.url("/")))).toEqual(["focus-survives-activation"]);
});

test("finds it in quirks mode", async () => {
  expect(violations(await explore(onHtml(`<html><title>Old</title>${FAULT}`)))).toEqual(["focus-survives-activation"]);
});

test("finds it under a strict CSP with Trusted Types", async () => {
  const policy = "default-src 'none'; script-src 'nonce-n'; require-trusted-types-for 'script'; trusted-types 'none'";
  const server = await startServer({
    "/": (_, response) =>
      response
        .writeHead(200, { "content-type": "text/html", "content-security-policy": policy })
        .end(
          `<!doctype html><button>Remove</button><a href="#pay">Pay</a><script nonce="n">document.querySelector("button").onclick = ({ target }) => target.remove()</script>`,
        ),
  });
  const result = await explore(server.url("/"), { axe: true, screenshots: true });
  expect(violations(result)).toContain("focus-survives-activation");
  expect(result.warnings).toEqual([]);
});

test.each([
  [
    "scrolls without end",
    `<div id="feed"></div>${script(`let count = 0;
      const more = () => feed.insertAdjacentHTML("beforeend", Array.from({ length: 5 }, () => '<p style="height: 300px"><a href="#' + ++count + '">Story ' + count + "</a>").join(""));
      more();
      addEventListener("focusin", more)`)}`,
  ],
  [
    "has 10,000 Tab stops",
    Array.from({ length: 10_000 }, (_, index) => `<a href="#${index}">Item ${index}</a> `).join(""),
  ],
])("a page that %s is walked up to the limit on steps, with no false alarm", async (_, html) => {
  const result = await explore(onHtml(html), { maxSteps: 15 });
  expect(result.stats).toMatchObject({ stoppedBecause: "budget", steps: 15 });
  expect(violations(result)).toEqual([]);
});

test("a page of 200,000 elements is tested", async () => {
  const html = `${FAULT}<div style="content-visibility: auto">${`<p>${"<i></i>".repeat(99)}</p>`.repeat(2_000)}</div>`;
  const result = await press("Tab Enter", onHtml(html));
  expect([result.stats.stoppedBecause, result.warnings]).toEqual(["complete", []]);
  expect(violations(result)).toEqual(["focus-survives-activation"]);
});

test("a page that nests past the limit is tested, and the run says what was cut", async () => {
  const result = await press("Tab Enter", onHtml(FAULT + nested(MAX_DEPTH + 10)));
  expect(violations(result)).toEqual(["focus-survives-activation"]);
  expect(result.warnings.join()).toContain("levels of nesting");
});

test("a hot reload that replaces the page in mid-run is no fault", async () => {
  const server = await startServer({
    "/": `<main id="app"></main>${script(`const render = () => (app.innerHTML = "<button>One</button><button>Two</button><button>Three</button>");
      render();
      new EventSource("/updates").onmessage = ({ data }) => (data === "reload" ? location.reload() : render());
      onkeydown = ({ key }) => { if (key === "Enter") fetch("/file-saved") }`)}`,
  });
  const streams = [];
  const updates = ["patch", "reload"];
  server.routes["/updates"] = (_, response) =>
    streams.push(response.writeHead(200, { "content-type": "text/event-stream" }));
  server.routes["/file-saved"] = (_, response) => {
    const update = updates.shift();
    if (update) streams.at(-1)?.write(`data: ${update}\n\n`);
    response.end();
  };
  const result = await explore(server.url("/"));
  expect(result.stats.stoppedBecause).toBe("complete");
  expect([violations(result), updates]).toEqual([[], []]);
});

const served = (type: string, body: string) => (_, response) =>
  response.writeHead(200, { "content-type": type }).end(body);

test("an SVG document is tested", async () => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg"><a href="#a"><text y="20">Named</text></a><a href="#b"><rect y="40" width="30" height="30"/></a></svg>`;
  const server = await startServer({ "/": served("image/svg+xml", svg) });
  const result = await explore(server.url("/"));
  expect(result.stats.stoppedBecause, result.stats.cause).toBe("complete");
  expect(violations(result)).toEqual(["has-name"]);
});

test("what was found before a page hangs is kept", async () => {
  const html = `<button></button><button onfocus="for (;;);">Hang</button>`;
  const result = await explore(onHtml(html), { budgetMs: 10_000 });
  expect(result.stats).toMatchObject({ stoppedBecause: "error", cause: expect.stringContaining("stopped responding") });
  expect(violations(result)).toEqual(["has-name"]);
});
