import { expect, test } from "vitest";
import { explore, KEYS_OF_THE_PAGE, openPage, ownBrowser, runIn } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { check, runKeys, until } from "./tab.ts";

const script = (source: string) => (_, response) =>
  response.writeHead(200, { "content-type": "text/javascript" }).end(source);

/** One value in each kind of store that a frame or a worker has. `read` and `write` go over them all. */
const STORES = `
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const opening = indexedDB.open("app", 2);
  opening.onupgradeneeded = () => opening.result.createObjectStore("notes", { keyPath: "id" }).createIndex("text", "text");
  const database = result(opening);
  const notes = async (mode) => (await database).transaction("notes", mode).objectStore("notes");
  const file = async () => (await (await navigator.storage.getDirectory()).getDirectoryHandle("a", { create: true })).getFileHandle("b", { create: true });
  const stores = {
    database: [async () => (await result((await notes()).index("text").getAll()))[0]?.text, async (text) => result((await notes("readwrite")).put({ id: 1, text }))],
    ...(isSecureContext && {
      cache: [async () => (await caches.match("/note"))?.text(), async (text) => (await caches.open("app")).put("/note", new Response(text))],
      file: [async () => (await (await file()).getFile()).text(), async (text) => { const out = await (await file()).createWritable(); await out.write(text); await out.close(); }],
    }),
    ...(self.document && {
      local: [() => localStorage.note, (text) => (localStorage.note = text)],
      session: [() => sessionStorage.getItem("note"), (text) => sessionStorage.setItem("note", text)],
      cookie: [() => /note=(\\w*)/.exec(document.cookie)?.[1], (text) => (document.cookie = "note=" + text)],
    }),
  };
  const read = async () => [...new Set(await Promise.all(Object.values(stores).map(([get]) => get())))].join();
  const write = (text) => Promise.all(Object.values(stores).map(([, set]) => set(text)));`;

const LEFT_OVER = `(async () => [Object.keys(localStorage), Object.keys(sessionStorage), (await indexedDB.databases()).map(({ name }) => name), await navigator.storageBuckets?.keys() ?? []])()`;

/** Its buttons tell the server what they read before and after they write. The last one needs a second load. */
const notesApp = () =>
  startServer({
    "/": `<main><button onclick="edit('page', read, write)">Edit</button><button onclick="worker.postMessage(1)">Edit in worker</button>
      <button onclick="this.remove()">Hide tip</button></main><script src="/stores.js"></script><script>const worker = new Worker("/worker.js")</script>`,
    "/stores.js": script(`${STORES}
      const edit = async (who) => { const before = await read(); await write("theirs"); await fetch("/saw/" + who + "/" + before + "/" + await read()); };`),
    "/worker.js": script(`importScripts("/stores.js"); onmessage = () => edit("worker")`),
  });

const seen = (server) => server.requests.filter(({ url }) => url.startsWith("/saw/"));

async function pressUntil(tab, keys: string, condition: () => unknown, settings = {}) {
  const stop = new AbortController();
  const running = runKeys(tab, check(`${keys} ${"Shift ".repeat(5_000)}`), settings, { signal: stop.signal });
  await Promise.race([until(condition), running]);
  stop.abort();
  return running;
}

test("a run reads and changes a copy of each store, in the page and in its worker, and leaves nothing behind", async () => {
  const insecure = await ownBrowser({ args: ["--host-resolver-rules=MAP notes.test 127.0.0.1"] });
  for (const host of ["127.0.0.1", "notes.test"]) {
    const server = await notesApp();
    const tab = await openPage(server.url("/").replace("127.0.0.1", host), insecure);
    await tab.page.evaluate("write('mine')");
    await pressUntil(tab, "Tab Enter", () => seen(server).length === 1);
    await pressUntil(tab, "Tab Tab Enter", () => seen(server).length === 2);
    expect(seen(server).map(({ url, headers }) => [url, headers.cookie])).toEqual([
      ["/saw/page/mine/theirs", "note=theirs"],
      ["/saw/worker/mine/theirs", "note=mine"],
    ]);
    await tab.page.waitForFunction("typeof worker === 'object'");
    expect(await tab.page.evaluate("read()")).toBe("mine");
    expect(await tab.page.evaluate(LEFT_OVER)).toEqual([["note"], ["note"], ["app"], []]);
  }
});

test("from here, each change is held, and the user's next one is stored", async () => {
  const server = await notesApp();
  const tab = await openPage(server.url("/"));
  await tab.page.evaluate("write('mine')");
  await tab.page.evaluate("const kept = localStorage; onclick = () => { kept.stray = 1 }");
  const held = async () =>
    (await tab.client.send({ command: "listRuns" })).find(({ tabId }) => tabId === tab.tabId)?.result.blocked.length ===
    3;
  await pressUntil(tab, "Tab Enter Tab Enter", held, { fromHere: true });
  expect(await tab.page.evaluate("read()")).toBe("mine");
  expect(await tab.page.evaluate(LEFT_OVER)).toEqual([["note"], ["note"], ["app"], []]);
  expect(await tab.page.evaluate("write('next').then(read)")).toBe("next");
  await tab.page.evaluate("document.cookie = 'note=; max-age=0'");
});

test("the real stores are untouched while the run is under way, and other tabs hear nothing of it", async () => {
  const server = await startServer({
    "/": `<button onclick="act()">Move</button><script>${STORES}
      const heard = [];
      const channel = new BroadcastChannel("sync");
      channel.onmessage = () => heard.push("channel");
      onstorage = () => heard.push("storage");
      navigator.locks.request("leader", () => new Promise(() => {})).catch(() => heard.push("lock"));
      async function act() {
        channel.postMessage(1);
        await navigator.locks.request("leader", { steal: true }, () => write("theirs"));
        indexedDB.deleteDatabase("other");
        fetch("/saw/" + channel.name);
      }</script>`,
  });
  const other = await openPage(server.url("/"));
  await other.page.evaluate("Promise.all([write('mine'), result(indexedDB.open('other'))]).then(() => 0)");
  let meanwhile: unknown;
  await pressUntil(await openPage(server.url("/")), "Tab Enter", async () => {
    if (seen(server).length === 0) return false;
    meanwhile = await other.page.evaluate(`(async () => [await read(), heard, (await indexedDB.databases()).length,
      (await fetch("/own", { method: "POST" })).status])()`);
    return true;
  });
  expect([meanwhile, seen(server)[0].url]).toEqual([["mine", [], 2, 200], "/saw/sync"]);
  await other.page.evaluate("document.cookie = 'note=; max-age=0'");
});

const TIP = `document.querySelector("main").innerHTML = '<button onclick="this.remove()">Hide tip</button>'`;

test.each([
  [
    "fetch",
    `fetch("/session", { method: "POST", body: localStorage.ticket }).then((reply) => reply.text()).then(start)`,
  ],
  [
    "XHR",
    `const xhr = new XMLHttpRequest(); xhr.open("POST", "/session"); xhr.onload = () => start(xhr.response); xhr.send(localStorage.ticket)`,
  ],
  ["a GET", `fetch("/session", { headers: { key: localStorage.ticket } }).then((reply) => reply.text()).then(start)`],
])("a token that each load spends by %s is spent only by the first and the last", async (_, request) => {
  let valid = 0;
  const server = await startServer({
    "/session": ({ headers }, response) =>
      response.end((headers.key ?? server.requests.at(-1).body) === `key${valid}` ? `key${++valid}` : ""),
    "/": `<main>Loading</main><script>localStorage.ticket ??= "key0";
      const start = (key) => { if (key) { localStorage.ticket = key; ${TIP}; } }; ${request}</script>`,
  });
  const tab = await openPage();
  const { findings } = await runIn(
    { ...tab, url: server.url("/") },
    { kind: "explore" },
    { disabled: KEYS_OF_THE_PAGE },
  );
  expect(findings).toMatchObject([{ property: "focus-survives-activation", tier: "violation" }]);
  expect([valid, await tab.page.evaluate("localStorage.ticket")]).toEqual([2, "key2"]);
});

test("what a page shows only on a first visit is there on every load", async () => {
  const server = await startServer({
    "/": `<main>Hello</main><script>if (!localStorage.seen) ${TIP}; localStorage.seen = 1</script>`,
  });
  expect((await explore(server.url("/"))).findings).toMatchObject([{ tier: "violation" }]);
});

test("a service worker that stands in for the server stays in use, and one that only caches is gone round", async () => {
  const app = (worker: string) =>
    startServer({
      "/": `<main>Loading</main><script>navigator.serviceWorker.register("/worker.js");
        (async () => { if (!navigator.serviceWorker.controller) await navigator.serviceWorker.ready;
          ${TIP}; onclick = () => fetch("/read"); fetch("/api"); })()</script>`,
      "/worker.js": script(
        `onactivate = (event) => event.waitUntil(clients.claim()); onfetch = (event) => { ${worker} }`,
      ),
    });
  const warningsOf = async (server) => {
    const tab = await openPage(server.url("/"));
    await tab.page.waitForFunction("navigator.serviceWorker.controller?.state === 'activated'");
    const { warnings } = await runKeys(tab, check("Tab Enter Shift"));
    return [warnings.length, await tab.page.evaluate("caches.match('/read').then(Boolean)")];
  };
  const mock = await app(`if (event.request.url.endsWith("/api")) event.respondWith(new Response("{}"))`);
  const cache = await app(`event.respondWith(fetch(event.request).then(async (reply) => {
    await (await caches.open("all")).put(event.request, reply.clone()); return reply; }))`);
  expect([await warningsOf(mock), await warningsOf(cache)]).toEqual([
    [1, false],
    [0, false],
  ]);
});

test("a preference that the server sets after a key is put back, and a session's new cookie stays", async () => {
  const setting =
    (...cookies: string[]) =>
    (_, response) =>
      response.writeHead(200, { "set-cookie": cookies }).end();
  const server = await startServer({
    "/": `<button onclick="fetch('/german').then(() => fetch('/saw/'))">Deutsch</button>`,
    "/english": setting("lang=en; HttpOnly; Max-Age=60", "sid=1; Max-Age=60"),
    "/german": setting("lang=de; HttpOnly", "theme=dark", "sid=2; Max-Age=60"),
  });
  const tab = await openPage(server.url("/english"), await ownBrowser());
  await pressUntil({ ...tab, url: server.url("/") }, "Tab Enter", () => seen(server).length > 0);
  const cookiesOf = ({ headers }) => headers.cookie.split("; ").sort();
  expect(cookiesOf(seen(server)[0])).toEqual(["lang=de", "sid=2", "theme=dark"]);
  expect(cookiesOf(server.requests.findLast(({ url }) => url === "/"))).toEqual(["lang=en", "sid=2"]);
});

test("a preference that the server sets for another path is put back too", async () => {
  const server = await startServer({
    "/": `<button onclick="fetch('/api/german').then(() => fetch('/saw/'))">Deutsch</button>`,
    "/api/english": (_, response) => response.writeHead(200, { "set-cookie": ["lang=en", "unit=cm"] }).end(),
    "/api/german": (_, response) => response.writeHead(200, { "set-cookie": ["lang=de", "theme=dark"] }).end(),
  });
  const browser = await ownBrowser();
  const tab = await openPage(server.url("/api/english"), browser);
  await pressUntil({ ...tab, url: server.url("/") }, "Tab Enter", () => seen(server).length > 0);
  const cookies = await browser.browser.cookies();
  expect(cookies.map(({ name, value, path }) => `${path} ${name}=${value}`).sort()).toEqual([
    "/api lang=en",
    "/api unit=cm",
  ]);
});

test("after a key, a renewed token reaches the real store, and other values that a read has carried do not", async () => {
  const server = await startServer({
    "/notes": "",
    "/feed/refresh": "",
    "/": `<button onclick="next()">Next</button><script>
      if (!localStorage.page) Object.assign(localStorage, { page: 1, author: "me", view: "grid", authToken: "old" });
      fetch("/notes?view=" + localStorage.view);
      onkeydown = () => { localStorage.view = "list" };
      async function next() {
        await fetch("/feed/refresh?page=" + localStorage.page);
        Object.assign(localStorage, { page: 2, author: "other", authToken: "new" });
        fetch("/saw/");
      }</script>`,
  });
  const tab = await openPage();
  await pressUntil({ ...tab, url: server.url("/") }, "Tab Enter", () => seen(server).length > 0);
  expect(await tab.page.evaluate("({ ...localStorage })")).toEqual({
    page: "1",
    author: "me",
    view: "grid",
    authToken: "new",
  });
});

test("after a key, a cursor, a query and the window's name stay on the copy, and a renewed ticket does not", async () => {
  const [first, second] = ["a".repeat(20), "b".repeat(20)];
  const server = await startServer({
    "/refresh": "",
    "/": `<button onclick="next()">Next</button><script>
      if (!localStorage.place) Object.assign(localStorage, { place: "${first}", cursor: "${first}", last: "shoes", ticket: "old" });
      async function next() {
        await fetch("/refresh?after=" + localStorage.place);
        localStorage.place = localStorage.cursor = "${second}";
        await fetch("/search", { method: "POST", body: localStorage.last });
        localStorage.last = "hats";
        await fetch("/exchange", { method: "POST", body: localStorage.ticket });
        localStorage.ticket = "new";
        window.name = "draft";
        fetch("/saw/" + window.name);
      }</script>`,
  });
  const tab = await openPage();
  const settings = { allowRequests: ["/search", "/exchange"] };
  await pressUntil({ ...tab, url: server.url("/") }, "Tab Enter", () => seen(server).length > 0, settings);
  expect([seen(server)[0].url, await tab.page.evaluate("({ ...localStorage, name })")]).toEqual([
    "/saw/draft",
    { place: first, cursor: first, last: "shoes", ticket: "new", name: "" },
  ]);
});
