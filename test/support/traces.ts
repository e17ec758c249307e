/** Traces recorded in a real browser, kept so that properties can judge them again in Node. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import writeFileAtomic from "write-file-atomic";
import type { Finding } from "../../src/core/findings/finding.ts";
import type { Step } from "../../src/core/trace/observation.ts";
import { always, defineProperty, forEach, stateAtom, stateDomain } from "../../src/node/logic.ts";
import { extension, pressInKeptTab } from "./browser.ts";
import { prepareProduct } from "./global-setup.ts";
import { onHtml, sharedServer } from "./server.ts";

export type Page = string | (() => string);

export interface Recording {
  observer: string;
  steps: Step[];
  /** What the extension reported when the trace was recorded. */
  findings: Finding[];
}

const FOLDER = process.env.TABWITNESS_TRACES ?? "node_modules/.cache/tabwitness/traces";

const digest = (parts: (string | Buffer)[]) =>
  parts.reduce((hash, part) => hash.update(part), createHash("sha1")).digest("hex");

/** The code that decides what a trace holds. */
const observer = digest(
  ["src/page", "src/engine/session"].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".ts"))
      .sort()
      .map((name) => readFileSync(path.join(folder, name))),
  ),
);

/** Never triggered. The extension sends each step to Node only while a custom property is on. */
const listener = defineProperty({
  id: "trace-listener",
  title: "",
  harm: "",
  fix: "",
  formula: always(
    forEach(
      stateDomain("nothing", () => []),
      () => stateAtom("true", () => true)(),
    ),
  ),
  target: () => undefined,
  explain: () => "",
});

async function record(keys: string, url: string): Promise<Recording> {
  const steps: Step[] = [];
  const unsubscribe = (await extension()).client.subscribe((event) => {
    // A step is judged again as its observation grows, until it is committed.
    if (event.type === "judge") steps.splice(event.commit ? steps.length : -1, 1, event.step);
  });
  const { stats, warnings, findings } = await pressInKeptTab(keys, url, [listener]).finally(unsubscribe);
  expect(stats.stoppedBecause, stats.cause).toBe("complete");
  expect(warnings).toEqual([]);
  return { observer, steps, findings };
}

let prepared: Promise<void> | undefined;

/** The trace of these keys on this page. Only `npm run test:quick` reads the cache; every live run writes it. */
export async function traceOf(keys: string, page: Page): Promise<Recording & { isLive: boolean }> {
  const served = Object.keys(sharedServer.routes).length;
  const url = typeof page === "string" ? onHtml(page) : page();
  const routes = Object.entries(sharedServer.routes).map(([route, html]) => [route, String(html)]);
  const own = routes.slice(served);
  const linked = routes.slice(0, served).filter(([route]) => own.some(([, html]) => html.includes(route)));
  const documents = [...own, ...linked].map(([, html]) => html.replace(/:\d+\/inline-\d+/g, ""));
  const file = path.join(FOLDER, `${digest([keys, ...documents])}.json`);
  const kept: Recording | undefined =
    process.env.TABWITNESS_QUICK && existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  if (kept && (kept.observer === observer || process.env.TABWITNESS_OLD_TRACES)) return { ...kept, isLive: false };
  if (process.env.TABWITNESS_QUICK) prepared ??= prepareProduct();
  await prepared;
  const recording = await record(keys, url);
  mkdirSync(FOLDER, { recursive: true });
  await writeFileAtomic(file, JSON.stringify(recording));
  return { ...recording, isLive: true };
}
