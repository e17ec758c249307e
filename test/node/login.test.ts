import path from "node:path";
import { chromium } from "@playwright/test";
import { expect, onTestFinished, test } from "vitest";
import { check } from "../../src/node/index.ts";
import { requireBrowser } from "../../src/node/launch.ts";
import { readStorageState, secretsOfLogin } from "../../src/node/login.ts";
import { folderWith } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";

const QUICK = { axe: false, screenshots: false, budgetMs: 120_000 };

/** Tells the server what it sees, before its load event. */
const reporting = (expression: string) =>
  `<button>Go</button><script>document.write('<img alt="" src="/saw?' + encodeURIComponent(${expression}) + '">')</script>`;

const seenBy = ({ requests }) =>
  requests.filter(({ url }) => url.startsWith("/saw?")).map(({ url }) => decodeURIComponent(url.slice(5)));

test("logs in by stored state, and sends headers to the start origin only, with writes still held back", async () => {
  const other = await startServer();
  const server = await startServer({
    "/away": (_, response) => response.writeHead(302, { location: other.url("/redirected") }).end(),
    "/": `${reporting("localStorage.token")}<img alt="" src="/away"><img alt="" src="${other.url("/direct")}">
      <script>onkeydown = () => fetch("/save", { method: "POST" })</script>`,
  });
  const state = {
    cookies: [
      {
        name: "session",
        value: "s1",
        domain: "127.0.0.1",
        path: "/",
        expires: -1,
        httpOnly: true,
        secure: false,
        sameSite: "None",
      },
    ],
    origins: [{ origin: server.origin, localStorage: [{ name: "token", value: "t1" }] }],
  };
  const storageState = path.join(folderWith({ "state.json": `\ufeff${JSON.stringify(state)}` }), "state.json");
  const { report } = await check(server.url("/"), "Tab", { ...QUICK, storageState, headers: { "X-Key": "k1" } });

  expect(report.runs[0].stats.stoppedBecause).toBe("complete");
  expect(server.requests[0]).toMatchObject({ url: "/", headers: { cookie: "session=s1", "x-key": "k1" } });
  expect(seenBy(server)).toContain("t1");
  expect(new Set(other.requests.map(({ url }) => url))).toEqual(new Set(["/direct", "/redirected"]));
  expect(other.requests.filter(({ headers }) => "x-key" in headers)).toEqual([]);
  expect(server.writes()).toEqual([]);
  expect(JSON.stringify(report)).not.toMatch(/"(s1|t1|k1)"/);
});

test("restores the IndexedDB that Playwright saved, in its present and earlier encodings", async () => {
  const server = await startServer({
    "/save": "",
    "/": `<button>Go</button><script>indexedDB.open("auth").onsuccess = ({ target }) => {
      const store = target.result.transaction("users").objectStore("users");
      const [all, admin] = [store.getAll(), store.index("role").count("admin")];
      admin.onsuccess = () => {
        const [now, earlier] = all.result;
        fetch("/saw?" + [target.result.version, admin.result, now.token, now.since.getTime(), now.bytes[1],
          now.rights.get("a").has(7n), now.self === now, earlier.list[0].getTime(), earlier.again === earlier.list]);
      };
    }</script>`,
  });
  const browser = await chromium.launch({ executablePath: await requireBrowser(undefined) });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.url("/save"));
  await page.evaluate(`new Promise((resolve) => Object.assign(indexedDB.open("auth", 3), {
    onsuccess: resolve,
    onupgradeneeded({ target }) {
      const store = target.result.createObjectStore("users", { keyPath: "id" });
      store.createIndex("role", "role");
      const user = { id: 1, role: "admin", token: "abc123def456ghi", since: new Date(5), bytes: new Uint8Array([8, 9]),
        rights: new Map([["a", new Set([7n])]]) };
      store.add(Object.assign(user, { self: user }));
    },
  }))`);
  const state = await page.context().storageState({ indexedDB: true });
  const members = { id: 2, list: { a: [{ d: new Date(6).toJSON() }], id: 2 }, again: { ref: 2 } };
  const valueEncoded = { o: Object.entries(members).map(([k, v]) => ({ k, v })), id: 1 };
  state.origins[0].indexedDB[0].stores[0].records.push({ valueEncoded });
  const storageState = path.join(folderWith({ "state.json": JSON.stringify(state) }), "state.json");

  await check(server.url("/"), "Tab", { ...QUICK, storageState });
  expect(seenBy(server)[0]).toBe("3,1,abc123def456ghi,5,9,true,true,6,true");
  expect(secretsOfLogin(await readStorageState(storageState))).toContain("abc123def456ghi");
});

test("runs each size in each colour scheme, and no run sees what an earlier one stored", async () => {
  const server = await startServer({
    "/": `${reporting('[innerWidth, matchMedia("(prefers-color-scheme: dark)").matches, document.cookie, localStorage.length]')}
      <script>onkeydown = () => { document.cookie = "a=1"; localStorage.a = 1 }</script>`,
  });
  const viewport = [400, 900].map((width) => ({ width, height: 600 }));
  const { report } = await check(server.url("/"), "Tab", {
    ...QUICK,
    viewport,
    colorScheme: ["light", "dark"],
    workers: 2,
  });

  expect(report.runs.map((run) => `${run.viewport.width} ${run.colorScheme}`)).toEqual([
    "400 light",
    "400 dark",
    "900 light",
    "900 dark",
  ]);
  expect(seenBy(server)).toEqual(
    expect.arrayContaining(["400,false,,0", "400,true,,0", "900,false,,0", "900,true,,0"]),
  );
});

test.each([
  ['{"cookies": [{"name": "a", "value": "hunter2"', "is not valid JSON"],
  ['{"cookies": [{"name": "a", "value": "hunter2"}]}', "cookies.0.domain"],
  ['{"cookies": [{"name": "a", "value": "hunter2", "domain": ""}]}', "cookies.0.domain"],
  ['[{"name": "a", "value": "hunter2"}]', "is not a Playwright storage state"],
])("refuses the storage state %s without quoting it", async (text, message) => {
  const error = await readStorageState(path.join(folderWith({ "s.json": text }), "s.json")).catch((thrown) => thrown);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain("hunter2");
});

test("sends headers to an address with a user and password, and not to one that only mentions it", async () => {
  const other = await startServer();
  const server = await startServer();
  const mention = `/from@${new URL(server.origin).host}/pixel`;
  server.routes["/"] = `<button>Go</button><img alt="" src="${other.url(mention)}">`;
  await check(server.url("/").replace("://", "://jo:pw@"), "Tab", { ...QUICK, headers: { "X-Key": "k1" } });
  expect(server.requests[0].headers["x-key"]).toBe("k1");
  expect(other.requests[0].url).toBe(mention);
  expect(other.requests[0].headers).not.toHaveProperty("x-key");
});
