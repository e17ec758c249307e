import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { pageKey } from "../../src/core/findings/gate/reach.ts";
import { explore } from "../../src/node/explore.ts";
import { listStories } from "../../src/node/storybook.ts";
import { scratchFolder } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";

const entry = (id, more = {}) => [id, { id, type: "story", tags: ["dev"], ...more }];
const INDEX = JSON.stringify({
  v: 5,
  entries: Object.fromEntries([
    entry("button--docs", { type: "docs" }),
    entry("button--size-1"),
    entry("button--size-2"),
    entry("button--skipped", { tags: ["no-tabwitness"] }),
  ]),
});

/** It stands in for Storybook's preview. Nothing but the phase shows that the second story is still playing. */
const PREVIEW = `<!doctype html><meta charset="utf-8"><body><h3>Card</h3><button>Save</button><script>
  const currentRender = { phase: "playing" };
  window.__STORYBOOK_PREVIEW__ = { currentRender, channel: { last() {} } };
  if (location.search.includes("size-1")) currentRender.phase = "finished";
  else setTimeout(() => {
    document.body.insertAdjacentHTML("beforeend", '<button style="padding: 1em"></button>');
    currentRender.phase = "finished";
  }, 1000);
</script>`;

test("lists the stories from any address of a running Storybook, each as a page of its own", async () => {
  const server = await startServer({ "/ui/index.json": (_, response) => response.end(INDEX), "/app/index.json": "Hi" });
  for (const address of ["/ui", "/ui/", "/ui/?path=/story/button--size-1", "/ui/index.html"]) {
    expect((await listStories(server.url(address))).map(pageKey)).toEqual([
      "/ui/iframe.html?id=button--size-1&viewMode=story",
      "/ui/iframe.html?id=button--size-2&viewMode=story",
    ]);
  }
  await expect(listStories(server.origin)).rejects.toThrow(/answered 404.*running Storybook/);
  await expect(listStories(server.url("/app"))).rejects.toThrow("is not a Storybook index");
  await expect(listStories(scratchFolder())).rejects.toThrow("storybook build");
});

test("explores each story of a folder after its play function, without the rules for whole pages", async () => {
  const storybook = path.join(scratchFolder(), "storybook-static");
  mkdirSync(storybook);
  writeFileSync(path.join(storybook, "index.json"), INDEX);
  writeFileSync(path.join(storybook, "iframe.html"), PREVIEW);
  const { report } = await explore([], { storybook, screenshots: false, conditions: [], budgetMs: 120_000 });
  expect(
    report.runs.map(({ url, findings, stats }) => [
      /id=([^&]*)/.exec(url)[1],
      stats.stoppedBecause,
      findings.map(({ property }) => property),
    ]),
  ).toEqual([
    ["button--size-1", "complete", []],
    ["button--size-2", "complete", ["has-name"]],
  ]);
});
