import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { check } from "../../src/node/index.ts";
import { explore, press } from "../support/browser.ts";
import { scratchFolder } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";

const POST = `fetch("/write", { method: "POST" })`;
const BY_XHR = (onload: string) =>
  `{ const xhr = new XMLHttpRequest(); xhr.open("POST", "/write"); xhr.send(); xhr.onload = () => { ${onload} }; }`;

/** Each button goes away when it is pressed, which drops focus, and runs one of the scripts. */
const buttonsThatRun = (scripts: string[]) =>
  `<main>${scripts.map((_, index) => `<button id="b${index}">Fold ${"abcdefgh"[index]}</button>`).join("")}<p id="out" tabindex="-1"></p></main>
  <script>${scripts.map((script, index) => `b${index}.onclick = async () => { b${index}.hidden = true; ${script} };`).join("\n")}</script>`;

test("a write whose answer the page does not use costs no verdict", async () => {
  const scripts = [
    `navigator.sendBeacon("/write")`,
    `${POST}.catch(() => {})`,
    `const reply = await ${POST}; if (!reply.ok) console.warn(await reply.json()); await reply.json()`,
    BY_XHR("JSON.parse(xhr.responseText)"),
  ];
  const server = await startServer({ "/": buttonsThatRun(scripts) });
  const { properties, blocked } = await press("Tab Enter ".repeat(scripts.length), server.url("/"));
  expect(properties["focus-survives-activation"]).toMatchObject({ violated: scripts.length, inconclusive: 0 });
  expect([blocked.length, server.writes()]).toEqual([1, []]);
});

test("scrolling that goes on after the key is not taken for the answer to its write", async () => {
  const script = `${POST}.then((reply) => reply.json()); scrollTo({ top: 3000, behavior: "smooth" })`;
  const server = await startServer({ "/": `${buttonsThatRun([script])}<div style="height: 5000px"></div>` });
  const { properties } = await press("Tab Enter", server.url("/"));
  expect(properties["focus-survives-activation"]).toMatchObject({ violated: 1, inconclusive: 0 });
});

test("a write that keeps the session alive on any key does not make a run incomplete", async () => {
  const touch = `<script>addEventListener("keydown", () => ${POST}.then((reply) => reply.ok), { once: true })</script>`;
  const server = await startServer({ "/": buttonsThatRun(["", ""]) + touch });
  const { findings, coverage } = await explore(server.url("/"));
  expect([findings[0].tier, coverage.behindWrites]).toEqual(["violation", undefined]);
});

test("a key that only sends a write has worked, unless a click does more", async () => {
  const send = `${POST}.then(Boolean)`;
  const custom = (name: string, onClick: string, onEnter = "") =>
    `<p role="button" tabindex="0" onclick='${onClick}' onkeydown='if (/Enter| /.test(event.key)) { ${onEnter} }'>${name}</p>`;
  const server = await startServer({
    "/": `<main><h1>Plants</h1><button onclick='${send}'>Water</button>${custom("Mist", send, send)}
      ${custom("Feed", send)}${custom("Prune", 'out.textContent += "Pruned "', send)}<p id="out" role="status"></p></main>`,
  });
  const { findings, coverage } = await explore(server.url("/"));
  expect(coverage.behindWrites).toBeUndefined();
  expect(findings.map(({ property, target }) => `${property} ${target.name}`).sort()).toEqual([
    "activation-key-works Feed",
    "activation-key-works Prune",
  ]);
});

test("a write that the page waits on makes its step inconclusive, and no made-up answer is ever judged", async () => {
  const scripts = [
    `await ${POST}; out.innerHTML = "<button></button>"; out.focus()`,
    `if ((await (await ${POST}).json()).saved) out.focus()`,
    BY_XHR(`if (xhr.responseText === "ok") out.focus()`),
  ];
  const server = await startServer({ "/": buttonsThatRun(scripts) });
  const { findings, properties } = await press("Tab Enter ".repeat(scripts.length), server.url("/"));
  expect([findings, server.writes()]).toEqual([[], []]);
  expect(properties["focus-survives-activation"]).toMatchObject({ held: 0, violated: 0 });
});

test("neither an error nor a waiting dialog that the guard would cause is a finding", async () => {
  const server = await startServer({
    "/": `<main><button onclick="save()">Keep</button><button onclick="sync()">Sync</button></main><script>
      const show = () => document.body.appendChild(Object.assign(document.createElement("dialog"), {
        innerHTML: "<p>Please wait, or try again in a little while</p>", oncancel: (event) => event.preventDefault() }));
      const limit = () => new Promise((_, reject) => setTimeout(reject, 600));
      const save = () => Promise.race([fetch("/write", { method: "POST", signal: AbortSignal.timeout(50) }), limit()])
        .then(() => fetch("/next"), () => show().showModal());
      const sync = () => { const dialog = show(); dialog.showModal(); ${POST}.then(() => dialog.remove()); };</script>`,
  });
  const { findings, stats } = await explore(server.url("/"));
  expect([findings.filter(({ tier }) => tier === "violation"), stats.stoppedBecause]).toEqual([[], "complete"]);
});

test("a recorded answer takes a run past a write, and is in no output", async () => {
  const server = await startServer({
    "/": `<main><button id="list">Projects</button></main><script>list.onclick = async () => {
      const { name } = await (await fetch("/api/teams/42/list?at=" + Date.now(), { method: "POST" })).json();
      list.insertAdjacentHTML("afterend", '<button onclick="this.remove()">' + name + "</button>"); list.nextSibling.focus(); }</script>`,
  });
  const content = { size: 40, text: JSON.stringify({ name: "Gärten", unused: "private-detail" }) };
  const entries = [
    {
      request: { method: "POST", url: server.url("/api/teams/7/list") },
      response: { status: 303, redirectURL: "/list", content: {} },
    },
    { request: { method: "GET", url: server.url("/list") }, response: { status: 200, content } },
  ];
  const har = path.join(scratchFolder(), "session.har");
  writeFileSync(har, `\ufeff${JSON.stringify({ log: { entries } })}`);
  const outcome = await check(server.url("/"), "Tab Enter Enter", { har, axe: false, screenshots: false });
  expect(outcome.report.runs[0].findings).toMatchObject([
    { property: "focus-survives-activation", target: { name: "Gärten" } },
  ]);
  expect(server.writes()).toEqual([]);
  expect(JSON.stringify(outcome)).not.toMatch(
    new RegExp(`private-detail|${Buffer.from(content.text).toString("base64").slice(0, 20)}`),
  );
});

test("a control that writes on a click and on no key is found, though its answer never comes", async () => {
  const server = await startServer({
    "/": `<main><div role="button" tabindex="0" id="star">Star</div> <span id="preview" style="cursor: pointer">Preview</span>
      <p id="out"></p></main><script>
      star.onclick = async () => { await ${POST}; star.textContent = "Starred"; };
      preview.onclick = async () => { out.textContent = "Drawing the page"; out.innerHTML = await (await ${POST}).text(); };</script>`,
  });
  const { findings } = await explore(server.url("/"));
  const found = findings
    .filter(({ tier }) => tier === "violation")
    .map((each) => `${each.property} ${each.target.name}`);
  expect(found).toEqual(["activation-key-works Star", "pointer-only-control Preview"]);
  expect(server.writes()).toEqual([]);
});

test("a page that saves its state after every key is not loaded again for each", async () => {
  const toggles = [..."abcdef"].map((name) => `<button aria-pressed="false">Pane ${name}</button>`);
  const server = await startServer({
    "/": `<main>${toggles.join("")}</main><script>
      const save = async () => (window.revision = (await (await ${POST}).json()).revision);
      addEventListener("focusin", save);
      onclick = ({ target }) => { target.ariaPressed = target.ariaPressed !== "true"; save(); };</script>`,
  });
  const { coverage, findings, events } = await explore(server.url("/"));
  const loads = events.filter(({ type, entry }) => type === "step" && entry.action === "load");
  expect([coverage.exercised, findings, server.writes()]).toEqual([toggles.length, [], []]);
  expect(loads.length).toBeLessThan(toggles.length / 2);
});

test("a key's write counts as its effect, also where an older timer runs just before it", async () => {
  const server = await startServer({
    "/": `<main><div role="button" tabindex="0" id="make">New file</div></main><script>
      let isAsked = false;
      const create = async () => { await ${POST}; make.textContent = "Made"; };
      setInterval(() => { if (isAsked) create(); isAsked = false; }, 10);
      make.onkeydown = ({ key }) => { isAsked ||= key === "Enter" || key === " "; };
      make.onclick = create;</script>`,
  });
  const { findings, blocked } = await explore(server.url("/"));
  expect([findings, blocked.length, server.writes()]).toEqual([[], 1, []]);
});

test("a dialog that ignores Escape while it waits for its own write is no finding", async () => {
  const server = await startServer({
    "/": `<main><button onclick="box.showModal()">Schedule</button></main>
      <dialog id="box" aria-label="Schedule"><button id="save">Save</button></dialog><script>
      let isSaving = false;
      box.onkeydown = ({ key }) => !(isSaving && key === "Escape");
      save.onclick = async () => { isSaving = true; await ${POST}; isSaving = false; box.close(); };</script>`,
  });
  const { findings, properties } = await press("Tab Enter Enter Escape", server.url("/"));
  expect(findings).toEqual([]);
  expect(properties["dialog-closes-on-escape"]).toMatchObject({ violated: 0, inconclusive: 1 });
});

test("a page that talks over its socket whenever focus moves is not loaded again for each control", async () => {
  const toggles = [..."abcdef"].map((name) => `<button aria-pressed="false">Pane ${name}</button>`);
  const server = await startServer({
    "/": `<style>button { outline: none }</style><main>${toggles.join("")}</main><script>
      const socket = new WebSocket("ws://" + location.host + "/socket");
      socket.onmessage = () => {};
      addEventListener("focusin", () => socket.send("focused"));
      onclick = ({ target }) => { target.ariaPressed = target.ariaPressed !== "true"; socket.send("toggled"); };</script>`,
  });
  const sockets = new WebSocketServer({ server: server.server });
  onTestFinished(() => {
    for (const socket of sockets.clients) socket.terminate();
  });
  const { coverage, findings, events, blocked } = await explore(server.url("/"));
  const searched = events.slice(
    0,
    events.findLastIndex(({ entry }) => entry?.action === "Enter"),
  );
  const loads = searched.filter(({ type, entry }) => type === "step" && entry.action === "load");
  expect([coverage.exercised, blocked.map(({ method }) => method), server.writes()]).toEqual([
    toggles.length,
    ["WS"],
    [],
  ]);
  expect(findings).toContainEqual(expect.objectContaining({ property: "focus-visible", tier: "violation" }));
  expect(loads.length).toBeLessThan(toggles.length / 2);
});

test("a made-up answer has the status with which the server answered that write at start-up", async () => {
  const server = await startServer({
    "/": `<main><button id="fold">Fold</button></main><script>
      const save = async () => {
        const reply = await fetch("/layout", { method: "PUT", body: String(fold.hidden) });
        if (reply.status !== 204) console.warn(await reply.text());
      };
      save();
      fold.onclick = () => { fold.hidden = true; save(); };</script>`,
    "/layout": (_, response) => response.writeHead(204).end(),
  });
  const { findings } = await explore(server.url("/"));
  expect(findings).toMatchObject([{ property: "focus-survives-activation", tier: "violation" }]);
});

test("a poll by POST does not mark a comparison of pixels as a step that writes", async () => {
  const server = await startServer({
    "/": `<main><button style="outline: none">Save</button><a href="#help">Help</a></main>
      <script>setInterval(() => navigator.sendBeacon("/poll"), 20)</script>`,
  });
  const { findings } = await explore(server.url("/"));
  const unseen = findings.filter(({ property }) => property === "focus-visible");
  expect(unseen.map(({ writes = [] }) => writes)).toEqual([[]]);
});
