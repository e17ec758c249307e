/** Pages whose libraries replace built-ins, with which the scripts in the page's own world must still work. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { explore } from "../support/browser.ts";
import { startServer } from "../support/server.ts";

const REPLACEMENTS = {
  "array methods": `Array.prototype.entries = function () { return [...this]; };
    Array.from = (list) => Array.prototype.slice.call(list);`,
  Promise: `window.Promise = class extends Promise { static withResolvers = undefined; };`,
  fetch: `{ const real = fetch;
    window.fetch = (...args) => { const answer = real(...args); answer.constructor.isTracked = true; return answer; }; }`,
  "a promise's then": `{ const { then, catch: onError } = Promise.prototype;
    class Tracked {
      constructor(inner) { this.inner = inner; }
      finally(atEnd) { return new this.constructor(then.call(this.inner, atEnd, atEnd)); }
      then(...handlers) { return new this.constructor(then.apply(this.inner, handlers)); }
    }
    Tracked.prototype.catch = onError;
    Promise.prototype.then = function (...handlers) { return new Tracked(then.apply(this, handlers)); }; }`,
  "classes of the DOM": `window.Request = window.Event = window.Storage = window.URL = {};`,
  XMLHttpRequest: `{ const Real = XMLHttpRequest; window.XMLHttpRequest = function () { return new Real(); }; }`,
};

const app = (replacement: string) =>
  startServer({
    "/": `<script>${replacement}
      const tell = (what) => (new Image().src = "/told/" + encodeURIComponent(what));
      onerror = tell;
      onunhandledrejection = ({ reason }) => tell(reason);
      function pin(button) {
        const xhr = new XMLHttpRequest();
        xhr.addEventListener("load", () => { button.hidden = false; button.focus(); });
        xhr.open("POST", "/pin");
        xhr.send();
        button.hidden = true;
      }
      localStorage.setItem("theme", "dark");</script>
      <main><h1>Notes</h1>
        <button onclick="this.remove()">Hide tip</button>
        <button onclick="localStorage.setItem('font', 'large'); tell(Object.keys(localStorage).sort())">Enlarge</button>
        <button onclick="fetch('/fold', { method: 'POST' }).then(Boolean).then(Boolean)">Fold</button>
        <button onclick="this.hidden = true; fetch('/fold', { method: 'POST' }).catch(Boolean).finally(() => { this.hidden = false; this.focus(); })">Keep</button>
        <button onclick="pin(this)">Pin</button>
      </main>`,
  });

test.each(Object.entries(REPLACEMENTS))("a page that replaces %s runs as it would alone", async (_, replacement) => {
  const server = await app(replacement);
  const { findings, blocked } = await explore(server.url("/"));
  const told = server.requests.flatMap(({ url }) => decodeURIComponent(url).match(/^\/told\/(.*)/)?.[1] ?? []);
  expect([...new Set(told)]).toEqual(["font,theme"]);
  expect(blocked.map(({ endpoint }) => new URL(endpoint).pathname).sort()).toEqual(["/fold", "/pin"]);
  expect(server.writes()).toEqual([]);
  expect(findings.filter(({ tier }) => tier === "violation")).toMatchObject([
    { property: "focus-survives-activation", target: { name: "Hide tip" }, cause: expect.anything() },
  ]);
});

test.each(["causes", "guard", "hook", "sentry"])(
  "the %s script calls no array method that libraries redefine",
  (name) => {
    const code = readFileSync(`dist/extension/chrome/page-${name}.js`, "utf8");
    expect(code.match(/\bArray\.from\(|\.entries\(\)/g)).toBeNull();
  },
);
