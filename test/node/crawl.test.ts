import { expect, test } from "vitest";
import { crawl, isCrawlable } from "../../src/node/crawl.ts";
import { untestedResult } from "../../src/node/follow-run.ts";

const at = (urlPath: string) => `https://shop.test${urlPath}`;

const LINKS = {
  "/": ["/a", "/index.html#top", "/broken", "/b", "/a#part", "/logout", "/terms.pdf"],
  "/a": ["/", "/deep"],
  "/b": ["/a/"],
  "/deep": [],
};

async function crawled(limit: number) {
  const finished = await crawl([{ name: at("/"), url: at("/") }], limit, async (pages) =>
    pages.map((page) => {
      const links = LINKS[new URL(page.url).pathname]?.map(at);
      const result = untestedResult(page.url, `${page.url} answered 404.`);
      if (links) Object.assign(result, { links, stats: { steps: 1, stoppedBecause: "complete" } });
      return { job: { page, task: { kind: "explore" } }, result, evidence: [] };
    }),
  );
  return finished.map(({ result }) => result);
}

test("follows links level by level to each document once, and notes a broken one", async () => {
  const runs = await crawled(10);
  expect(runs.map(({ url }) => url)).toEqual(["/", "/a", "/b", "/deep"].map(at));
  expect(runs[0].warnings).toEqual([`A linked page was left out: ${at("/broken")} answered 404.`]);
});

test("opens no more pages than it was allowed", async () => {
  expect((await crawled(0)).map(({ url }) => url)).toEqual([at("/")]);
  expect((await crawled(1)).map(({ url }) => url)).toEqual([at("/"), at("/a")]);
});

test.each([
  ["/docs/v1.2", true],
  ["/cart.php?id=2", true],
  ["/blog/removing-stains", true],
  ["/users/sign_out", false],
  ["/wp-login.php?action=logout", false],
  ["/orders/7/delete", false],
  ["/photo.JPG", false],
])("%s is followed: %s", (urlPath, followed) => {
  expect(isCrawlable(at(urlPath))).toBe(followed);
});
