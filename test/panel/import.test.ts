import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { printChecksums } from "../../src/core/report/bundle/checksums.ts";
import { writeBundle } from "../../src/core/report/bundle/write.ts";
import { NO_PAGE } from "../../src/core/trace/state.ts";
import { aFinding, aReport, aRun, evidenceOf, HOSTILE, UNTESTED } from "../findings/builders.ts";
import { unzip, zipSync } from "../report/zip.ts";
import { scratchFolder } from "../support/scratch.ts";
import { onHtml } from "../support/server.ts";
import { chooseFile, type Opened, panelBrowser } from "./open.ts";

const openPanel = panelBrowser({ sharesTab: true });

const [menu, ofCart, ofShop] = [aFinding("menu"), aFinding("cart", { message: HOSTILE }), aFinding("shop")];
const furtherMenu = { ...menu, witness: [{ key: "Tab" }, ...menu.witness] };
const report = aReport(
  aRun([furtherMenu, ofCart], { url: "http://shop.test/cart" }),
  aRun([menu, ofShop], { url: "http://shop.test/shop" }),
  aRun([furtherMenu], { url: "http://shop.test/help" }),
  aRun([], { ...UNTESTED, url: "http://shop.test/blank" }),
);
const evidence = [menu, ofCart, ofShop].map(evidenceOf);
const zip = await writeBundle({ report, evidence }, { loadViewer: async () => "" });
const files = unzip(zip);

async function choose(opened: Opened, bytes: Uint8Array, name = "run.zip") {
  const file = path.join(scratchFolder(), name);
  writeFileSync(file, bytes);
  await chooseFile(opened, ".toolbar", file);
}

async function withImported(bytes: Uint8Array) {
  const opened = await openPanel(onHtml("<button>Go</button>"));
  await opened.client.send({ command: "clearRuns" });
  await choose(opened, bytes);
  return opened;
}

test("a fault of several pages has its evidence only on the page that it was taken from", async () => {
  const inFolder = { "run (1)": files, __MACOSX: { "run (1)": { "._manifest.json": Buffer.from("litter") } } };
  const { panel, client } = await withImported(zipSync(inFolder));
  await panel.sees("Imported 3 findings on 2 pages.");
  const kept = [];
  for (const { id: runId, result } of await client.send({ command: "listRuns" })) {
    for (const { id: findingId } of result.findings) {
      if (await client.send({ command: "getEvidence", runId, findingId })) kept.push(`${result.url} ${findingId}`);
    }
  }
  expect(kept.sort()).toEqual([
    "http://shop.test/cart cart",
    "http://shop.test/shop menu",
    "http://shop.test/shop shop",
  ]);
  await panel.sees("Left out: 1 page with no other finding, and 1 page that could not be tested.");
});

test("a bundle that cannot be opened is refused with the cause, and the stored runs stay", async () => {
  const opened = await withImported(zip);
  await opened.panel.sees("Imported");
  const stored = await opened.client.send({ command: "listRuns" });
  const { "findings/1/after.jpg": _, ...lacking } = files;
  const newer = { ...files, "manifest.json": Buffer.from('{ "formatVersion": 2 }') };
  for (const [bytes, cause] of [
    [zip.slice(0, -200), "is cut short"],
    [zipSync(lacking), "findings/1/after.jpg is missing"],
    [zipSync(newer), "Update Tabwitness"],
  ] as const) {
    await choose(opened, bytes);
    await opened.panel.sees(cause, ".problem");
  }
  expect(await opened.client.send({ command: "listRuns" })).toEqual(stored);
});

test("imports a page whose evidence is more than the 64 MiB of one message to the worker", async () => {
  const nothing = { nodes: [], removed: [], layers: [], events: [], effects: [] };
  const observation = { ...nothing, page: NO_PAGE.page, wait: "quick", afterMs: 0 };
  const trace = Buffer.from(JSON.stringify([{ observation, action: { text: "a".repeat(33 * 2 ** 20) } }]));
  const { SHA256SUMS: _, ...large } = { ...files, "findings/1/trace.json": trace, "findings/3/trace.json": trace };
  const SHA256SUMS = Buffer.from(await printChecksums(new Map(Object.entries(large))));
  const { panel } = await withImported(zipSync({ ...large, SHA256SUMS }, { level: 0 }));
  await panel.sees("Imported 3 findings");
});
