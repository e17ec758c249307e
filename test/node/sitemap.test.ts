import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { explore } from "../../src/node/explore.ts";
import { parseSitemap, readSitemap } from "../../src/node/sitemap.ts";
import { folderWith } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";

const PAGES = ["https://shop.test/", "https://shop.test/find?a=1&b=2"];
const SET = `<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="http://www.google.com/schemas/sitemap-image/1.1">
  <url><loc> <![CDATA[https://shop.test/]]> </loc><image:image><image:loc>https://shop.test/a.png</image:loc></image:image></url>
  <!-- <url><loc>https://shop.test/old</loc></url> -->
  <url><loc>https://shop.test/find?a=1&amp;b=2</loc></url>
</urlset>`;
const INDEX = "<sitemapindex><sitemap><loc>https://shop.test/part.xml</loc></sitemap></sitemapindex>";

test.each([
  ["XML", Buffer.from(SET)],
  ["XML saved on Windows", Buffer.from(`\ufeff${SET.replaceAll("\n", "\r\n")}`)],
  ["gzipped XML", gzipSync(SET)],
  ["a list", Buffer.from(`${PAGES.join(" \r\n\r\n")}\r\n`)],
])("reads the pages of %s", (_, bytes) => {
  expect(parseSitemap(bytes).pages).toEqual(PAGES);
});

test.each([
  ["cut short", SET.slice(0, -30), /line \d+/],
  ["a web page", "<!DOCTYPE html><p>Not found", "it is a web page"],
  ["of relative paths", "/about", '"/about" is not a full'],
])("refuses a sitemap that is %s", (_, text, message) => {
  expect(() => parseSitemap(Buffer.from(text))).toThrow(message);
});

test("keeps to the server that a sitemap came from, whichever site it names", async () => {
  const server = await startServer({ "/sitemap.xml": (_, to) => to.end(INDEX), "/part.xml": (_, to) => to.end(SET) });
  expect(await readSitemap(server.url("sitemap.xml"), { "X-Key": "k" })).toEqual([
    server.url("/"),
    server.url("find?a=1&b=2"),
  ]);
  expect(server.requests.map(({ headers }) => headers["x-key"])).toEqual(["k", "k"]);
  await expect(readSitemap(server.url("none.xml"))).rejects.toThrow("the server answered 404");
});

test("the start page's headers do not go to a sitemap on another origin", async () => {
  const [start, other] = [await startServer(), await startServer()];
  const headers = { "X-Key": "k" };
  for (const { url } of [start, other]) {
    await expect(explore(start.url("/"), { sitemap: url("none.xml"), headers })).rejects.toThrow("404");
  }
  expect([start, other].map(({ requests }) => requests[0].headers["x-key"])).toEqual(["k", undefined]);
});

test("finds the parts of an index on disk beside it", async () => {
  const folder = folderWith({ "sitemap.xml": INDEX, "part.xml": SET, "empty.xml": "<urlset/>" });
  expect(await readSitemap(path.join(folder, "sitemap.xml"))).toEqual(PAGES);
  await expect(readSitemap(path.join(folder, "empty.xml"))).rejects.toThrow("lists no pages");
});

test("finds a part on disk whose name has a space or an accent", async () => {
  const folder = folderWith({ "sitemap.xml": INDEX.replace("part", "caf%C3%A9%20menu"), "café menu.xml": SET });
  expect(await readSitemap(path.join(folder, "sitemap.xml"))).toEqual(PAGES);
});

test("a sitemap's pages are not moved to the origin of a Storybook", async () => {
  const index = JSON.stringify({ entries: { card: { id: "card", type: "story" } } });
  const site = await startServer({ "/sitemap.xml": (_, to) => to.end(SET) });
  const stories = await startServer({ "/index.json": (_, to) => to.end(index) });
  // The first of three shards has the home page, and a run that is stopped names it without opening it.
  const { report } = await explore([], {
    sitemap: site.url("sitemap.xml"),
    storybook: stories.origin,
    shard: "1/3",
    signal: AbortSignal.abort(),
  });
  expect(report.runs.map(({ url }) => url)).toEqual([site.url("/")]);
});
