import path from "node:path";
import { expect, test } from "vitest";
import { groupFindings } from "../../src/core/findings/group.ts";
import { explore, merge, renderReport, replay } from "../../src/node/index.ts";
import { KEYS_OF_THE_PAGE } from "../support/browser.ts";
import { folderWith } from "../support/scratch.ts";

const QUICK = { axe: false, screenshots: false, conditions: [], budgetMs: 120_000, disabled: KEYS_OF_THE_PAGE };

const page = (title: string, body = "") => `<!doctype html><html lang="en"><title>${title}</title>
  <header><nav><a href="/">Home</a> <a href="/us/about">About</a></nav><button style="padding: 1em"></button></header>
  <main><h1>${title}</h1>${body}</main>`;

const faultsOf = ({ report }) =>
  groupFindings(report.runs).map(({ finding, urls }) => ({
    id: finding.id,
    property: finding.property,
    pages: urls.length,
  }));

test("a crawl, and the merged shards of a sitemap, find the same faults, with the header's counted once", async () => {
  const site = folderWith({
    "index.html": page("Home"),
    "us/about.html": page("About", '<script src="/link.js"></script>'),
    "link.js": `document.write('<a href="#x" style="position: absolute; left: -999px">Hidden</a>')`,
    "sitemap.txt": "https://shop.test/\nhttps://shop.test/us/about\n",
  });
  const crawled = await explore(site, { ...QUICK, crawl: 5 });
  expect(faultsOf(crawled)).toMatchObject([
    { property: "focus-never-hidden", pages: 1 },
    { property: "has-name", pages: 2 },
  ]);

  // The link had no ".html", and the script is found only if the site's root is that of the crawl.
  const { report } = await replay(crawled, { ...QUICK, findings: ["focus-never-hidden"] });
  expect(report.runs).toMatchObject([{ replays: [{ status: "still-fails" }], warnings: [] }]);

  const shards = [];
  for (const shard of ["1/3", "2/3", "3/3"]) {
    shards.push(await explore(site, { ...QUICK, sitemap: path.join(site, "sitemap.txt"), shard }));
  }
  expect(shards.map(({ report }) => report.runs.length)).toEqual([1, 1, 0]);
  const merged = await merge(shards);
  expect(faultsOf(merged)).toEqual(faultsOf(crawled));
  expect(merged.evidence).toHaveLength(2);
  await expect(merge(shards.slice(1))).rejects.toThrow("Shard 1/3 is missing");
});

test("a run that is stopped before any page has opened is not green", async () => {
  const outcome = await explore(folderWith({ "index.html": page("Home") }), { signal: AbortSignal.abort() });
  expect(outcome.report.gate.passed).toBe(false);
  expect(await renderReport("markdown", outcome)).toContain("Tabwitness: 1 page could not be tested.");
  expect(await renderReport("junit", outcome)).toContain('errors="1"');
});
