import { once } from "node:events";
import { get } from "node:http";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { EMPTY_BASELINE } from "../../src/core/findings/gate/baseline.ts";
import { usualBrowserPaths } from "../../src/node/find-browser.ts";
import { untestedResult } from "../../src/node/follow-run.ts";
import { presentName, withPresentNames } from "../../src/node/page-names.ts";
import { linkedPage, namedResult, readAddress, withPages } from "../../src/node/pages.ts";
import { folderWith } from "../support/scratch.ts";

test("reads an address as a browser's address bar would", () => {
  expect(readAddress("localhost:3000/shop")).toEqual({ url: "http://localhost:3000/shop" });
  expect(readAddress(" HTTPS://Example.test ")).toEqual({ url: "https://example.test/" });
});

test("takes a file by its path or its URL, with a query and a fragment", () => {
  const file = path.join(folderWith({ "my page.html": "" }), "my page.html");
  expect(readAddress(file)).toEqual({ file, suffix: "" });
  expect(readAddress(`${file}?a=1#/cart`)).toEqual({ file, suffix: "?a=1#/cart" });
  expect(readAddress(`${pathToFileURL(file)}#top`)).toEqual({ file, suffix: "#top" });
});

test.each([
  ["example.test/shop", "For a site, write https://example.test/shop"],
  ["indx.html", /^There is no file "indx.html".$/],
  ["C:\\My Site\\index.html", 'There is no file "C:\\My Site\\index.html"'],
  ["chrome://settings", "Give an http or https URL, or a file"],
  ["http://", "not a valid URL"],
  ["", "There is no file"],
])("says what is wrong with %j", (given, message) => {
  expect(() => readAddress(given)).toThrow(message);
});

test("looks for browsers where Windows installs them", () => {
  expect(usualBrowserPaths("win32", { "PROGRAMFILES(X86)": "C:\\Program Files (x86)" })).toContain(
    "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
  );
});

const project = () =>
  folderWith({
    "outside.txt": "secret",
    "app/package.json": "{}",
    "app/.env": "secret",
    "app/.git/config": "secret",
    "app/common/site.css": "common",
    "app/out/100% é.html": "page",
    "app/out/assets/main.js": "built",
    "app/out/about/index.html": "about",
  });

test("serves a page's project, but no dotfile and nothing outside it", async () => {
  await withPages([path.join(project(), "app/out/100% é.html")], async ([page]) => {
    const read = async (link: string) => (await fetch(new URL(link, page.url))).text();
    expect(await Promise.all(["", "../common/site.css", "/assets/main.js", "about"].map(read))).toEqual([
      "page",
      "common",
      "built",
      "about",
    ]);
    for (const link of ["/.env", "/.git/config", "/..%2foutside.txt", "/out/..%2f.git/config"]) {
      expect(await read(link)).toBe("Not found");
    }
    const [rebound] = await once(get(page.url, { headers: { host: "other.test" } }), "response");
    expect(rebound.resume().statusCode).toBe(403);
  });
});

test("serves no dotfile from the page's own folder either, though that may be in a hidden one", async () => {
  const site = path.join(folderWith({ ".output/index.html": "page", ".output/.git/config": "secret" }), ".output");
  await withPages([site, path.join(site, "index.html")], async (pages) => {
    for (const { url } of pages) {
      const statuses = await Promise.all(
        [url, new URL(".git/config", url)].map(async (to) => (await fetch(to)).status),
      );
      expect(statuses).toEqual([200, 404]);
    }
  });
});

test("reports a page on disk by no absolute path, and says which of its files are missing", async () => {
  const file = path.join(project(), "app/out/100% é.html");
  await withPages([file], async ([page]) => {
    await fetch(new URL("gone.css", page.url));
    const about = new URL("about/?a=1", page.url).href;
    const result = namedResult(page, { ...untestedResult(page.url, ""), links: [about] });
    expect(result.url).toMatch(/^REDACTED-\w{8}\/.*out\/100% é\.html$/);
    expect(JSON.stringify(result)).not.toContain(page.site.root);
    for (const name of [result.url, result.finalUrl]) expect(readAddress(name)).toEqual({ file, suffix: "" });
    expect(result.warnings).toEqual([expect.stringContaining("/out/gone.css")]);
    expect(linkedPage(page, result.links[0])).toMatchObject({
      url: about,
      name: expect.stringMatching(/out\/about\?a=1$/),
    });
  });
});

test("names a page that a built site links to from its own root by its file, in an older baseline too", async () => {
  const folder = folderWith({ "package.json": "{}", "dist/index.html": "", "dist/about.html": "" });
  await withPages([path.join(folder, "dist/index.html")], async ([page]) => {
    const linked = (link: string) => linkedPage(page, new URL(link, page.url).href);
    const { name } = linked("/about.html?a=1");
    expect(readAddress(name)).toEqual({ file: path.join(folder, "dist/about.html"), suffix: "?a=1" });
    expect(linked("/index.html").url).toBe(page.url);

    const former = name.replace("dist/", "");
    expect(presentName(former, [page.name])).toBe(name);
    const entry = (on: string) => ({ pages: [on], instances: { [on]: { selector: "a", checks: "" } } });
    const baseline = (on: string) => ({ ...EMPTY_BASELINE, pages: { [page.name]: 1, [on]: 2 }, findings: [entry(on)] });
    expect(withPresentNames(baseline(former))).toEqual(baseline(name));
  });
});

test("serves a page as UTF-8 if it is, and leaves any other to name its own encoding", async () => {
  const site = folderWith({ "index.html": "<p>café", "old.html": Buffer.from("<p>café", "latin1") });
  await withPages([site], async ([{ url }]) => {
    const typeOf = async (name) => (await fetch(new URL(name, url))).headers.get("content-type");
    expect([await typeOf("index.html"), await typeOf("old.html")]).toEqual(["text/html; charset=utf-8", "text/html"]);
  });
});
