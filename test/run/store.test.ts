import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MAX_STORED_RUNS } from "../../src/core/protocol/store-limits.ts";
import { check } from "../browser/tab.ts";
import { openPage, ownBrowser, runIn } from "../support/browser.ts";
import { scratchFolder } from "../support/scratch.ts";
import { onHtml } from "../support/server.ts";
import { extensionPage } from "./worker.ts";

const sample = JSON.parse(readFileSync(new URL("../samples/run-store-v1.json", import.meta.url), "utf8"));
const { result } = sample.runs[0].record;
const evidence = sample.evidence.map(({ value }) => value);
const timeline = sample.timelines.flatMap(({ value }) => value);

/** Puts the database back to what version 1 left on disk. */
const installSample = (page, sample) =>
  page.evaluate(async ({ version, runs, evidence, timelines }) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    await done(indexedDB.deleteDatabase("tabwitness-runs"));
    const opening = indexedDB.open("tabwitness-runs", version);
    opening.onupgradeneeded = () => {
      const runStore = opening.result.createObjectStore("runs", { keyPath: "record.id" });
      runStore.createIndex("startedAt", "record.startedAt");
      runStore.createIndex("status", "record.status");
      for (const run of runs) runStore.put(run);
      for (const [name, rows] of Object.entries({ evidence, timelines })) {
        const store = opening.result.createObjectStore(name);
        for (const { key, value } of rows) store.put(value, key);
      }
    };
    (await done(opening)).close();
  }, sample);

test("reads a store of version 1, whose unfinished run is then interrupted and can be resumed with its findings", async () => {
  const own = await ownBrowser();
  const { page, send, stopWorker } = await extensionPage(own);
  const url = onHtml("<main><h1>Shop</h1><button>Buy</button></main>");
  const [run] = sample.runs;
  await installSample(page, { ...sample, runs: [{ ...run, record: { ...run.record, result: { ...result, url } } }] });
  const tab = await openPage(undefined, own);
  await stopWorker();

  const runId = "run-1";
  expect(await send({ command: "listRuns" })).toMatchObject([{ id: runId, status: "interrupted" }]);
  expect(await send({ command: "getEvidence", runId, findingId: "known" })).toEqual(evidence[0]);
  expect(await send({ command: "getTimeline", runId })).toEqual(timeline);

  await send({ command: "resume", runId, tabId: tab.tabId });
  await expect.poll(async () => (await send({ command: "getRun", runId })).status, { timeout: 60_000 }).toBe("ended");
  const resumed = (await send({ command: "getRun", runId })).result;
  expect(resumed.findings).toContainEqual(result.findings[0]);
  expect(resumed.stats.stoppedBecause).toBe("complete");
  const steps = await send({ command: "getTimeline", runId });
  expect(steps.slice(0, 3)).toEqual(timeline);
  expect(steps[3]).toMatchObject({ index: 3, action: "load" });
  await expect(send({ command: "resume", runId, tabId: tab.tabId })).rejects.toThrow("nothing to resume");
  await expect(send({ command: "resume", runId: "other", tabId: tab.tabId })).rejects.toThrow("No run with the id");
});

test("runs outlast the browser", async () => {
  const userDataDir = scratchFolder();
  const first = await ownBrowser({ userDataDir });
  const imported = await first.client.send({ command: "importRun", result, evidence, timeline });
  const { runId } = await runIn(await openPage(onHtml("<button>A</button>"), first), check("Tab"));
  await first.browser.close();

  const { client } = await ownBrowser({ userDataDir });
  expect(await client.send({ command: "listRuns" })).toMatchObject([{ id: runId, status: "ended" }, imported]);
  expect(await client.send({ command: "getTimeline", runId: imported.id })).toEqual(timeline);
});

test("keeps the newest imports up to its cap at the cost of no other run, and clears all but those under way", async () => {
  const own = await ownBrowser();
  const { send } = own.client;
  const tab = await openPage(onHtml("<button>A</button>"), own);
  const { runId } = await runIn(tab, check("Tab"));
  const watch = await send({ command: "start", tabId: tab.tabId, task: { kind: "watch" }, settings: {} });
  const ids = [];
  for (let count = 0; count < MAX_STORED_RUNS + 5; count++) {
    ids.push((await send({ command: "importRun", result, evidence, timeline })).id);
  }
  const kept = (await send({ command: "listRuns" })).map(({ id }) => id);
  expect(kept).toHaveLength(MAX_STORED_RUNS + 2);
  expect(kept).toEqual(expect.arrayContaining([runId, watch.id, ids.at(-1)]));
  expect(await send({ command: "getEvidence", runId: ids[0], findingId: "known" })).toBeUndefined();

  await send({ command: "clearRuns" });
  expect(await send({ command: "listRuns" })).toMatchObject([{ id: watch.id }]);
  expect(await send({ command: "getTimeline", runId: ids.at(-1) })).toEqual([]);
});

test("with storage full, a run ends as usual, says so, and can still be read", async () => {
  const own = await ownBrowser();
  const { page, send } = await extensionPage(own);
  const session = await page.createCDPSession();
  await session.send("Storage.overrideQuotaForOrigin", {
    origin: `chrome-extension://${own.extensionId}`,
    quotaSize: 1,
  });

  const tab = await openPage(onHtml("<button></button>"), own);
  const { runId, stats, warnings, findings } = await runIn(tab, check("Tab"));
  expect(stats.stoppedBecause).toBe("complete");
  expect(warnings.join()).toContain("storage is full");
  expect(findings.map(({ property }) => property)).toContain("has-name");
  expect(await send({ command: "listRuns" })).toMatchObject([{ id: runId, result: { findings } }]);
  expect(await send({ command: "getEvidence", runId, findingId: findings[0].id })).toBeDefined();
  expect(await send({ command: "getTimeline", runId })).not.toEqual([]);
  await expect(send({ command: "importRun", result })).rejects.toThrow("storage is full");
});

test("a command that is not valid is refused with the field at fault", async () => {
  const { client, tabId } = await openPage();
  const command = { command: "start", tabId, task: check("Tab"), settings: { budgetMs: -1 } };
  await expect(client.send(command)).rejects.toThrow("settings.budgetMs");
});
