import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { explore, openPage } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { check, pressIn, runKeys, until } from "./tab.ts";

const script = (source: string) => (_, response) =>
  response.writeHead(200, { "content-type": "text/javascript" }).end(source);

const paths = (requests) => requests.map(({ url, endpoint }) => new URL(endpoint ?? url, "http://a").pathname).sort();

/** Keeps the page busy from Enter until what it set off has had its chance, as a real page's own request would. */
const LINGER = "Shift ".repeat(60);

/** Longer than any debounce or retry on these pages. */
const AFTERWARDS_MS = 700;

async function socketsOn(server) {
  const messages: string[] = [];
  const sockets = new WebSocketServer({ server: server.server });
  sockets.on("connection", (socket) => socket.on("message", (data) => messages.push(String(data))));
  onTestFinished(() => {
    for (const socket of sockets.clients) socket.terminate();
  });
  return messages;
}

const EVERY_SCRIPTED_WRITE = `
  <iframe name="sink"></iframe>
  <form method="post" action="/form-to-frame" target="sink"></form>
  <script>
    function writeEverything() {
      fetch("/fetch", { method: "post", body: "x" }).catch(() => {});
      fetch(new Request("/request", { method: "PUT", body: "x" })).catch(() => {});
      fetch("/delete-nothing", { method: "DELETE", keepalive: true }).catch(() => {});
      const request = new XMLHttpRequest();
      request.open("PATCH", "/xhr");
      request.send("x");
      navigator.sendBeacon("/beacon", "x");
      document.forms[0].submit();
    }
  </script>`;
const SCRIPTED_PATHS = ["/beacon", "/delete-nothing", "/fetch", "/form-to-frame", "/request", "/xhr"];

test("holds back writes by fetch, XHR, beacon and form, and lists their endpoints", async () => {
  const server = await startServer({ "/": `<button onclick="writeEverything()">Save</button>${EVERY_SCRIPTED_WRITE}` });
  const { result } = await pressIn(server.url("/"), `Tab Enter ${LINGER}`);
  await sleep(AFTERWARDS_MS);
  expect(server.writes()).toEqual([]);
  expect(paths(result.blocked)).toEqual(SCRIPTED_PATHS);
  expect(result.blocked).toContainEqual({ method: "PATCH", endpoint: server.url("/xhr"), count: 1 });
});

test("lets the same writes through when they are allowed", async () => {
  const server = await startServer({ "/": `<button onclick="writeEverything()">Save</button>${EVERY_SCRIPTED_WRITE}` });
  const { result } = await pressIn(server.url("/"), `Tab Enter ${LINGER}`, { allowWrites: true });
  await expect.poll(() => paths(server.writes()), { timeout: 30_000 }).toEqual(SCRIPTED_PATHS);
  expect(result.blocked).toEqual([]);
});

test("holds them back on the network when the page has put the guard in it out of action", async () => {
  const server = await startServer({
    "/": `<button onclick="window['tabwitness.guard'].setRules(null); writeEverything(); ping.click()">Save</button>
      <a id="ping" href="/empty" target="other" ping="/ping" hidden></a><iframe name="other"></iframe>${EVERY_SCRIPTED_WRITE}
      <script>for (const type of ["pagehide", "visibilitychange", "unload"]) addEventListener(type, () => {
        // So many that some may be paused only after the next document has begun.
        for (let i = 0; i < 20; i++) {
          navigator.sendBeacon("/unload-beacon");
          fetch("/unload-fetch", { method: "POST", keepalive: true });
        }
      })</script>`,
    "/empty": "",
  });
  const { result } = await pressIn(server.url("/"), `Tab Enter ${LINGER}`);
  await sleep(AFTERWARDS_MS);
  expect(paths(server.writes())).toEqual([]);
  expect(paths(result.blocked)).toEqual(expect.arrayContaining([...SCRIPTED_PATHS, "/ping"]));
});

test.each([
  [
    "in place",
    `<form method="post" action="/save"><input name="action"><input name="target"><button>Save</button></form>`,
  ],
  [
    "to a new tab",
    `<form method="post" action="/save" target="_blank" onsubmit="event.stopPropagation()"><input></form>`,
  ],
  [
    "by script to a named window",
    `<form method="post" action="/save" target="w"><input onkeydown="form.submit()"></form>`,
  ],
  [
    "from a closed shadow root to a new tab",
    `<div id="host"></div><script>host.attachShadow({ mode: "closed" }).innerHTML = '<form method="post" action="/save" target="_blank"><input></form>'</script>`,
  ],
  [
    "from a declared shadow root to a new tab",
    `<div><template shadowrootmode="open"><form method="post" action="/save" target="_blank"><input></form></template></div>`,
  ],
  [
    "to a new tab, past a listener that stops all others",
    `<form method="post" action="/save" target="_blank" onsubmit="event.stopImmediatePropagation()"><input></form>`,
  ],
  [
    "from a sandboxed frame",
    `<iframe sandbox="allow-forms" srcdoc="<form method=post action=/save><input></form>"></iframe>`,
  ],
])("holds back a form that is posted %s", async (_, html) => {
  const server = await startServer({ "/": html });
  const { result } = await pressIn(server.url("/"), `Tab Enter ${LINGER}`);
  expect(result.stats.stoppedBecause).toBe("complete");
  expect(paths(result.blocked)).toEqual(["/save"]);
  expect(server.writes()).toEqual([]);
});

test("a debounced autosave that retries, saves on unload and keeps a draft never arrives, during the run or after it", async () => {
  const server = await startServer({
    "/": `<textarea aria-label="Note"></textarea><script>
      const note = document.querySelector("textarea");
      let timer;
      const save = () => fetch("/autosave", { method: "POST", body: localStorage.draft }).catch(() => setTimeout(save, 20));
      note.oninput = () => {
        localStorage.draft = note.value;
        clearTimeout(timer);
        timer = setTimeout(save, note.value.length === 1 ? 0 : 300);
      };
      for (const type of ["beforeunload", "pagehide", "visibilitychange", "unload"]) addEventListener(type, () => {
        if (!note.value) return;
        localStorage.draft = note.value;
        navigator.sendBeacon("/last-words", note.value);
        fetch("/last-words", { method: "POST", body: new Blob([note.value]), keepalive: true });
      });
      if (localStorage.draft) save();
    </script>`,
  });
  const { result, page } = await pressIn(server.url("/"), `Tab a ${LINGER} "bc"`);
  await sleep(AFTERWARDS_MS);
  expect(server.writes()).toEqual([]);
  expect(paths(result.blocked)).toContain("/autosave");
  expect(await page.evaluate("[note.value, localStorage.length]")).toEqual(["", 0]);

  await page.type("textarea", "mine");
  await until(() => server.writes().some(({ body }) => body === "mine"));
});

test("exploring a page that writes at every turn sends nothing, and stays on it", async () => {
  const server = await startServer({
    "/": `<main><h1>Profile</h1><a href="/next">Next</a><button onclick="writeEverything()">Follow</button>
      <form method="post" action="/profile"><label>Name <input name="name"></label><button>Update</button></form>
      ${EVERY_SCRIPTED_WRITE.replace("<iframe", "<iframe hidden").replace("forms[0]", "forms[1]")}</main>`,
  });
  const { stats, blocked } = await explore(server.url("/"));
  expect(stats.stoppedBecause).toBe("complete");
  expect(paths(blocked)).toEqual([...SCRIPTED_PATHS, "/profile"].sort());
  expect(server.requests.filter(({ method, url }) => method !== "GET" || url === "/next")).toEqual([]);
});

test("the first load's writes pass and are listed, and those of a page that a link leads to do not", async () => {
  const visit = `<script>fetch("/visit" + location.pathname, { method: "POST" })</script>`;
  const server = await startServer({ "/a": `<a href="/b">Next</a>${visit}`, "/b": `<button>B</button>${visit}` });
  const { result } = await pressIn(server.url("/a"), "Tab Enter");
  expect(paths(server.writes())).toEqual(["/visit/a", "/visit/a"]);
  expect([paths(result.startUpWrites), paths(result.blocked)]).toEqual([["/visit/a"], ["/visit/b"]]);
});

test("a page with its own URL and Request globals is guarded, and can still read", async () => {
  const server = await startServer({
    "/": `<button onclick="go()">Go</button>
      <script>const URL = "/api"; var Request = {};
        const go = () => fetch(URL).then(() => fetch(URL, { method: "POST" }));</script>`,
  });
  await runUntilBlocked(server.url("/"), "Tab Enter", ["/api"]);
  expect(server.writes()).toEqual([]);
});

test("GraphQL queries and allowed endpoints pass, and mutations do not", async () => {
  const server = await startServer({
    "/": `<button onclick="go()">Go</button><script>
      const post = (url, body) => fetch(new Request(url, { method: "POST", body: JSON.stringify(body) })).catch(() => {});
      function go() {
        post("/query", { query: "query Shoes { shoes { id } }", variables: { padding: "x".repeat(200000) } });
        post("/mutation", { query: "mutation { buy }" });
        post("/api/search?page=2", { query: "shoes" });
        post("/api/save", { query: "shoes" });
      }</script>`,
  });
  const { result } = await pressIn(server.url("/"), `Tab Enter ${LINGER}`, { allowRequests: ["POST /api/search"] });
  expect(paths(result.blocked)).toEqual(["/api/save", "/mutation"]);
  expect(paths(server.writes())).toEqual(["/api/search", "/query"]);
});

test("holds back WebSocket messages, but not the greeting of a fresh load", async () => {
  const server = await startServer({
    "/": `<button onclick="socket.send('write')">Send</button><script>
      const socket = new WebSocket("ws://" + location.host + "/live");
      socket.onopen = () => socket.send("hello");
    </script>`,
  });
  const messages = await socketsOn(server);
  const tab = await openPage(server.url("/"));
  await until(() => messages.includes("hello"));
  const result = await runKeys(tab, check("Tab Enter"), { fromHere: true });
  expect(result.blocked).toEqual([{ method: "WS", endpoint: server.url("/live").replace("http", "ws"), count: 1 }]);
  expect(result.warnings.join()).toContain("was not reloaded");

  await tab.page.evaluate("socket.send('after')");
  await until(() => messages.includes("after"));
  expect(messages).toEqual(["hello", "after"]);
});

test("holds back the writes of a frame of another site, and of one that a key adds", async () => {
  const server = await startServer({
    "/frame": `<button onclick="writeEverything()">Save</button>${EVERY_SCRIPTED_WRITE}`,
    "/late": `<script>fetch("/late-write", { method: "POST" }).catch(() => parent.postMessage("failed", "*"));
      const socket = new WebSocket("ws://" + location.host + "/late-socket");
      socket.onopen = () => socket.send("write");</script>`,
  });
  const messages = await socketsOn(server);
  server.routes["/"] = `<iframe src="${server.otherOrigin}/frame"></iframe><script>
    addEventListener("keydown", () => document.body.append(Object.assign(document.createElement("iframe"), { src: "${server.otherOrigin}/late" })), { once: true });
  </script>`;
  const result = await runUntilBlocked(server.url("/"), "Tab Enter", [
    ...SCRIPTED_PATHS,
    "/late-write",
    "/late-socket",
  ]);
  expect(result.stats.stoppedBecause).toBe("stopped");
  expect([server.writes(), messages]).toEqual([[], []]);
});

/** For writes that come at no fixed time after their key. */
async function runUntilBlocked(url: string, keys: string, expected: string[], settings = {}, opened?) {
  const tab = opened ?? (await openPage(url));
  const stop = new AbortController();
  const running = runKeys(tab, check(`${keys} ${"Shift ".repeat(5_000)}`), settings, { signal: stop.signal });
  const blocked = async () => {
    const run = (await tab.client.send({ command: "listRuns" })).find(({ tabId }) => tabId === tab.tabId);
    return paths(run?.result.blocked ?? []);
  };
  try {
    await expect.poll(blocked, { timeout: 20_000 }).toEqual([...expected].sort());
  } finally {
    stop.abort();
  }
  return running;
}

const WORKERS = {
  "/": `<button onclick="go()">Save</button><script>
    const early = new Worker("/worker.js");
    const ready = Promise.all([
      new Promise((resolve) => (early.onmessage = resolve)),
      navigator.serviceWorker.register("/service-worker.js").then(() => navigator.serviceWorker.ready),
    ]);
    async function go() {
      early.postMessage("/early-worker");
      new Worker("/worker.js").postMessage("/late-worker");
      fetch("/through-service-worker", { method: "POST" });
      (await navigator.serviceWorker.ready).active.postMessage("/service-worker");
    }</script>`,
  "/worker.js": script(`onmessage = ({ data }) => fetch(data, { method: "POST" }); postMessage("ready")`),
  "/service-worker.js": script(`
    onactivate = () => clients.claim();
    onfetch = (event) => event.respondWith(fetch(event.request));
    onmessage = ({ data }) => fetch(data, { method: "POST" });`),
};

test.each([
  ["that a fresh load starts", false],
  ["that were there before the run", true],
])("holds back the writes of workers and a service worker %s", async (_, fromHere) => {
  const server = await startServer({ ...WORKERS });
  const tab = await openPage(server.url("/"));
  await tab.page.evaluate("ready");
  const expected = ["/Service%20worker", "/early-worker", "/late-worker", "/through-service-worker"];
  await runUntilBlocked(server.url("/"), "Tab Enter", expected, { fromHere }, tab);
  await sleep(AFTERWARDS_MS);
  expect(server.writes()).toEqual([]);
});

const MESSENGERS = {
  "/": `<button onclick="go()">Move</button><script>
    const socketUrl = "ws://" + location.host;
    const [worker, shared] = [new Worker("/worker.js"), new SharedWorker("/shared.js").port];
    const writable = new WebSocketStream(socketUrl + "/stream").opened.then(({ writable }) => writable);
    const [near, far] = [new RTCPeerConnection(), new RTCPeerConnection()];
    const channel = near.createDataChannel("sync");
    const registration = navigator.serviceWorker.register("/empty.js").then(() => navigator.serviceWorker.ready);
    const heard = (port) => new Promise((resolve) => (port.onmessage = resolve));
    const ready = Promise.all([heard(worker), heard(shared), writable, registration]);
    async function go() {
      await ready;
      worker.postMessage(1);
      shared.postMessage(1);
      (await writable).getWriter().write("stream");
      channel.send("peer");
      (await registration).sync.register("outbox");
    }</script>`,
  "/worker.js": script(`const socket = new WebSocket("ws://" + location.host + "/worker-socket");
    socket.onopen = () => postMessage("open"); onmessage = () => socket.send("worker")`),
  "/shared.js": script(`onconnect = ({ ports: [port] }) => {
    port.onmessage = () => fetch("/shared", { method: "POST" }); port.postMessage("connected"); }`),
  "/empty.js": script(`onsync = () => fetch("/synced", { method: "POST" })`),
};

test.each([
  [false, ["/shared", "/stream"]],
  [true, ["/Shared%20worker", "/"]],
])(
  "holds a worker's socket, a stream, a data channel, a shared worker and a sync (from here: %j)",
  async (fromHere, more) => {
    const server = await startServer({ ...MESSENGERS });
    const messages = await socketsOn(server);
    const tab = await openPage(server.url("/"));
    await tab.page.evaluate("ready.then(() => 0)");
    await runUntilBlocked(
      server.url("/"),
      "Tab Enter",
      ["/SyncManager", "/sync", "/worker-socket", ...more],
      { fromHere },
      tab,
    );
    await sleep(AFTERWARDS_MS);
    expect([server.writes(), messages]).toEqual([[], []]);
  },
);

test("after a run from here, its debounces and retries stay held, and the user's own writes pass", async () => {
  const server = await startServer({
    "/": `<button onclick="act()">Move</button><script>
      const save = (what) => fetch("/save/" + what, { method: "POST" });
      const retry = () => save("retried").catch(() => { window.failures = (window.failures ?? 0) + 1; setTimeout(retry, 20); });
      let isUser = false;
      function act() {
        if (isUser) return save("mine");
        retry();
        const waitForEnd = () => window.isOver ? (save("late"), localStorage.late = window.hasFired = 1) : setTimeout(waitForEnd, 20);
        waitForEnd();
      }</script>`,
  });
  const tab = await openPage(server.url("/"));
  await runKeys(tab, check("Tab Enter"), { fromHere: true });
  await tab.page.evaluate("isOver = isUser = true");
  await tab.page.waitForFunction("window.hasFired");
  await tab.page.click("button");
  await tab.page.waitForFunction("window.failures > 3");
  await until(() => server.writes().length > 0);
  expect([paths(server.writes()), await tab.page.evaluate("localStorage.length")]).toEqual([["/save/mine"], 0]);
});

test("holds back a GET whose query or directory asks for a write", async () => {
  const writes = [
    "/items/7?_method=PUT&callback=done",
    "/graphql?query=mutation{like(id:7)}",
    "/photos/delete/cat.jpg",
    "/pixel.gif?action=delete&id=7",
    "/index.php?q=user/logout",
    "/post.php?post=7&action=trash",
  ];
  const reads = ["/graphql?query={me}", "/icons/delete.png?v=2", "/items?_method=GET", "/search?q=delete"];
  const server = await startServer({
    "/": `<button onclick="go()">Go</button><script>
      const go = () => ${JSON.stringify([...writes, ...reads])}.map((url) => url.includes(".gif") ? (new Image().src = url) : fetch(url));</script>`,
  });
  await pressIn(server.url("/"), `Tab Enter ${LINGER}`);
  await sleep(AFTERWARDS_MS);
  expect(server.requests.flatMap(({ url }) => (["/", "/favicon.ico"].includes(url) ? [] : url)).sort()).toEqual(reads);
});

test.each(["open", "closed"])("from here, holds back a form that an older %s root posts to a new tab", async (mode) => {
  const server = await startServer({
    "/": `<div id="host"></div><script>host.attachShadow({ mode: "${mode}" }).innerHTML = '<form method="post" action="/save" target="_blank"><input></form>'</script>`,
  });
  const { blocked } = await runKeys(await openPage(server.url("/")), check("Tab Enter Shift"), { fromHere: true });
  expect([paths(blocked), server.writes()]).toEqual([["/save"], []]);
});

test("after a run from here, a debounced save stays held whatever it waits for first", async () => {
  const server = await startServer({
    "/read": "",
    "/": `<button onclick="act()">Move</button><p>Text</p><script>
      const reached = [];
      const save = (what) => { reached.push(what); localStorage[what] = 1; fetch("/save/" + what, { method: "POST" }).catch(() => {}); };
      const channel = new MessageChannel();
      channel.port1.onmessage = () => save("channel");
      const opening = indexedDB.open("app");
      opening.onupgradeneeded = () => opening.result.createObjectStore("notes");
      const ways = [
        () => fetch("/read").then(() => save("fetch")),
        () => fetch("/read").then((reply) => reply.text()).then(() => save("body")),
        () => { const xhr = new XMLHttpRequest(); xhr.open("GET", "/read"); xhr.onload = () => save("xhr"); xhr.send(); },
        () => channel.port2.postMessage(null),
        () => scheduler.postTask(() => save("task"), { delay: 20 }),
        () => { opening.result.transaction("notes").objectStore("notes").get(1).onsuccess = () => save("record"); },
        () => { indexedDB.open("app").onsuccess = () => save("database"); },
        () => navigator.locks.request("save", () => save("lock")),
        () => { const socket = new WebSocket("ws://" + location.host); socket.onopen = () => { socket.send("queued"); save("socket"); }; },
      ];
      const act = () => window.isOver ? ways.forEach((way, index) => setTimeout(way, index * 100)) : setTimeout(act, 20);</script>`,
  });
  const messages = await socketsOn(server);
  const tab = await openPage(server.url("/"));
  await runKeys(tab, check("Tab Enter"), { fromHere: true });
  await tab.page.evaluate("isOver = true");
  await until(() => tab.page.evaluate("reached.length === ways.length"));
  await sleep(AFTERWARDS_MS);
  expect([paths(server.writes()), messages, await tab.page.evaluate("localStorage.length")]).toEqual([[], [], 0]);

  await tab.page.click("p");
  await tab.page.evaluate("ways[1]()");
  await until(() => server.writes().length > 0);
  expect(paths(server.writes())).toEqual(["/save/body"]);
});

test("after a run from here, the retry of a Request or an XHR stays held when the user is back", async () => {
  const server = await startServer({
    "/": `<button onclick="whole(); old()">Move</button><p>Text</p><script>
      const tries = { whole: 0, old: 0 };
      const whole = () => fetch(new Request("/request", { method: "POST", body: "x" })).catch(() => { tries.whole++; setTimeout(whole, 20); });
      const old = () => { const xhr = new XMLHttpRequest(); xhr.open("POST", "/xhr"); xhr.onerror = () => { tries.old++; setTimeout(old, 20); }; xhr.send("x"); };</script>`,
  });
  const tab = await openPage(server.url("/"));
  await runKeys(tab, check("Tab Enter"), { fromHere: true });
  await tab.page.click("p");
  await until(() => server.writes().length > 0 || tab.page.evaluate("tries.whole > 3 && tries.old > 3"));
  expect(server.writes()).toEqual([]);
});

const PATIENTLY = { timeout: 20_000 };
const SAVES = ["/interval", "/older", "/older-interval", "/older-request", "/port", "/worker", "/worker-interval"];

test("after a run from here, what it typed is not saved by a worker, an older fetch or an older interval", async () => {
  const server = await startServer({
    "/worker.js": script(`let draft;
      const save = (path, body) => { postMessage(path); fetch(path, { method: "POST", body }).catch(() => {}); };
      onmessage = ({ data, ports: [port] }) => port ? (port.onmessage = onmessage) : data.path ? save(data.path, data.text) : (draft = data.text);
      setInterval(async () => draft && (await fetch("/is-over")).ok && (save("/worker-interval", draft), draft = ""), 50);
      postMessage("ready");`),
    "/": `<input aria-label="Note"><script>
      const note = document.querySelector("input");
      const [worker, older, { port1, port2 }] = [new Worker("/worker.js"), fetch.bind(window), new MessageChannel()];
      const tried = new Set();
      worker.onmessage = ({ data }) => tried.add(data);
      worker.postMessage({}, [port2]);
      const post = (send, path) => tried.add(path) && send(path, { method: "POST", body: note.value }).catch(() => {});
      function save() {
        worker.postMessage({ path: "/worker", text: note.value });
        port1.postMessage({ path: "/port", text: note.value });
        post(older, "/older");
        post((path, init) => older(new Request(path, init)), "/older-request");
      }
      let saved = "";
      setInterval(() => {
        if (!window.isOver) return;
        if (!localStorage.token) fetch("/auth/refresh", { method: "POST" }).then(() => (localStorage.token = "renewed"));
        if (saved === note.value) return;
        localStorage.draft = saved = note.value;
        post(fetch, "/interval");
        post(older, "/older-interval");
      }, 50);
      const debounce = () => (window.isOver ? save() : setTimeout(debounce, 20));
      note.oninput = () => { worker.postMessage({ text: note.value }); debounce(); };</script>`,
  });
  const tab = await openPage(server.url("/"));
  await until(() => tab.page.evaluate("tried.has('ready')"));
  await runKeys(tab, check("Tab x"), { fromHere: true });
  server.routes["/is-over"] = "";
  await tab.page.evaluate("isOver = true");
  await expect.poll(() => tab.page.evaluate("[...tried].sort()"), PATIENTLY).toEqual([...SAVES, "ready"]);
  await expect.poll(() => tab.page.evaluate("localStorage.token"), PATIENTLY).toBe("renewed");
  await sleep(AFTERWARDS_MS);
  expect(new Set(paths(server.writes()))).toEqual(new Set(["/auth/refresh"]));
  const other = await openPage(server.url("/is-over"));
  expect(await other.page.evaluate("({ ...localStorage })")).toEqual({ token: "renewed" });

  await tab.page.bringToFront();
  await tab.page.keyboard.press("y");
  await expect.poll(() => paths(server.writes().filter(({ body }) => body === "xy")), PATIENTLY).toEqual(SAVES);
});

test("asks for no permission, and leaves the service worker, its push subscription and a long poll's server alone", async () => {
  const server = await startServer({
    "/empty.js": script(""),
    "/socket.io/": (request, response) => request.method === "GET" || response.end("ok"),
    "/": `<button onclick="go()">Go</button><script>
      const registration = navigator.serviceWorker.register("/empty.js").then(() => navigator.serviceWorker.ready);
      // A subscription needs a push service, so a call that gets past the guard is told by its failure.
      const note = (what) => () => fetch("/reached/" + what, { method: "GET" });
      const poll = (method, body) => { const xhr = new XMLHttpRequest(); xhr.open(method, "/socket.io/?transport=polling"); xhr.send(body); };
      poll("GET");
      async function go() {
        poll("POST", '42["move",7]');
        Notification.requestPermission().then(note("notification"));
        navigator.geolocation.getCurrentPosition(note("position"), note("position"));
        navigator.mediaDevices.getUserMedia({ audio: true }).then(note("microphone"), note("microphone"));
        PushSubscription.prototype.unsubscribe.call({}).catch(note("unsubscribe"));
        (await registration).pushManager.subscribe().then(note("subscribe"), note("subscribe"));
        (await registration).unregister();
      }</script>`,
  });
  const tab = await openPage(server.url("/"));
  await tab.page.evaluate("registration.then(() => 0)");
  const held = ["Permission%20prompt", "PushManager", "PushSubscription", "ServiceWorkerRegistration", "socket.io/"];
  await runUntilBlocked(
    server.url("/"),
    "Tab Enter",
    held.map((each) => `/${each}`),
    { fromHere: true },
    tab,
  );
  expect(await tab.page.evaluate("navigator.serviceWorker.getRegistrations().then((all) => all.length)")).toBe(1);
  expect(server.requests.filter(({ method, url }) => method !== "GET" || url.startsWith("/reached"))).toEqual([]);
});

test.each([false, true])(
  "Stop in mid-key lets out nothing that the key goes on to do (from here: %j)",
  async (fromHere) => {
    const stop = new AbortController();
    const server = await startServer({
      // The key's listener blocks on this request, so the run is stopped while the key is down.
      "/down": async (_, response) => {
        stop.abort();
        await sleep(AFTERWARDS_MS);
        response.end();
      },
      "/": `<button onkeydown="down(event)" onkeyup="event.key === 'Enter' && save('up')" onclick="save('click')">Go</button><script>
      const save = (what) => { localStorage[what] = 1; fetch("/save/" + what, { method: "POST" }); };
      function down({ key }) {
        if (key !== "Enter") return;
        const xhr = new XMLHttpRequest();
        xhr.open("GET", "/down", false);
        xhr.send();
        save("down");
      }</script>`,
    });
    const tab = await openPage(server.url("/"));
    const { stats } = await runKeys(tab, check(`Tab Enter ${LINGER}`), { fromHere }, { signal: stop.signal });
    await sleep(AFTERWARDS_MS);
    const other = await openPage(server.html(""));
    const stored = await other.page.evaluate("localStorage.length");
    expect([stats.stoppedBecause, server.writes(), stored]).toEqual(["stopped", [], 0]);
  },
);
