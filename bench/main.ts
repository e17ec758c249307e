/** `npm run bench [-- steps size bombadil first application race memory watch] [--random-minutes N]` */
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import type { Finding } from "../src/core/findings/finding.ts";
import { CEILING_MS } from "../src/core/settings/ceiling.ts";
import { bombadilStepsPerSecond } from "./bombadil.ts";
import { heapsAt } from "./memory.ts";
import { median, setUp } from "./rig.ts";
import { bareMsPerLoad, bareMsPerTab, monitoredMsPerTab } from "./steps.ts";
import { msPerKey } from "./watch.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { "random-minutes": { type: "string", default: "10" } },
});
const rig = await setUp();
const ROUNDS = 3;
const KEYS = 300;
/** A browser that has just started is still busy with itself, and has compiled none of our code. */
const WARM_UP_KEYS = 1_000;

const fixed = (value: number): string => value.toFixed(1);

/** The measures take turns, so that a change in the machine's load falls on all of them. */
async function medians(...measures: (() => Promise<number>)[]): Promise<number[]> {
  const samples = measures.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, measure] of measures.entries()) samples[i]?.push(await measure());
  }
  return samples.map(median);
}

async function violations(settings: Parameters<typeof rig.run>[2]): Promise<Finding[]> {
  const { result } = await rig.run(rig.demo, { kind: "explore" }, settings);
  return result.findings.filter(({ tier, property }) => tier === "violation" && !property.startsWith("axe/"));
}

const measures: Record<string, () => Promise<string>> = {
  async steps() {
    const url = rig.quiet(0);
    await bareMsPerTab(rig, url, WARM_UP_KEYS, true);
    await monitoredMsPerTab(rig, url, WARM_UP_KEYS);
    const [bare = 0, ours = 0] = await medians(
      () => bareMsPerTab(rig, url, KEYS, true),
      () => monitoredMsPerTab(rig, url, KEYS),
    );
    return `${fixed(1000 / ours)} Tabs a second with all monitors, ${fixed(1000 / bare)} in a bare loop: ${(bare / ours).toFixed(2)} of it`;
  },
  async bombadil() {
    const url = rig.quiet(0);
    const theirs = await bombadilStepsPerSecond(url);
    const [ours = 0] = await medians(() => monitoredMsPerTab(rig, url, KEYS));
    return `${fixed(1000 / ours)} Tabs a second against Bombadil's ${fixed(theirs)}: ${fixed(1000 / ours / theirs)}×`;
  },
  async size() {
    const rows: string[] = [];
    for (const [elements, keys] of [
      [2_000, 200],
      [20_000, 200],
      [200_000, 40],
    ] as const) {
      const url = rig.quiet(elements);
      const [floor = 0, ours = 0] = await medians(
        () => bareMsPerTab(rig, url, keys, false),
        () => monitoredMsPerTab(rig, url, keys),
      );
      rows.push(`${elements} elements: ${fixed(ours - floor)} ms added to ${fixed(floor)} ms`);
    }
    return rows.join("; ");
  },
  async first() {
    const [ms = 0] = await medians(async () =>
      Math.min(...(await violations({ budgetMs: 4_000 })).map(({ foundAtMs }) => foundAtMs)),
    );
    return `first violation on the demo after ${(ms / 1000).toFixed(2)} s`;
  },
  async application() {
    const counts = { load: 0, other: 0 };
    const { result } = await rig.run(
      rig.application,
      { kind: "explore" },
      { budgetMs: CEILING_MS },
      { onEvent: (event) => event.type === "step" && counts[event.entry.action === "load" ? "load" : "other"]++ },
    );
    const { stats, coverage, findings } = result;
    const parts = Object.entries(stats.timeMs ?? {}).map(([part, ms]) => `${part} ${fixed(ms / 1000)} s`);
    const found = findings.filter(({ tier }) => tier === "violation").map(({ foundAtMs }) => foundAtMs);
    const [loadMs = 0, tabMs = 0] = await medians(
      () => bareMsPerLoad(rig, rig.application),
      () => bareMsPerTab(rig, rig.application, KEYS, true),
    );
    return [
      `${stats.stoppedBecause} after ${fixed(stats.durationMs / 1000)} s: ${parts.join(", ")}`,
      `${coverage?.exercised} of ${coverage?.seen} controls exercised, in ${counts.load} loads and ${counts.other} other steps`,
      `the last of ${found.length} violations after ${fixed(Math.max(...found) / 1000)} s`,
      `as many bare loads and Tabs take ${fixed((counts.load * loadMs + counts.other * tabMs) / 1000)} s`,
    ].join("; ");
  },
  async race() {
    const minutes = Number(values["random-minutes"]);
    const random = await violations({ strategy: "random", budgetMs: minutes * 60_000, axe: false });
    const guided = await violations({ budgetMs: 120_000, axe: false });
    const times = random.map(({ id }) => guided.find((finding) => finding.id === id)?.foundAtMs);
    const missed = random.filter((_, i) => times[i] === undefined).map(({ message }) => message);
    const all = Math.max(...times.map((time) => time ?? 0));
    return [
      `random found ${random.length} violations in ${minutes} min, the last after ${fixed(Math.max(...random.map(({ foundAtMs }) => foundAtMs)) / 1000)} s`,
      `guided found ${random.length - missed.length} of them in ${fixed(all / 1000)} s (1/${Math.round((minutes * 60_000) / all)}), and ${guided.length} in all`,
      ...missed.map((message) => `not found by guided: ${message}`),
    ].join("; ");
  },
  async memory() {
    const [early, late] = await heapsAt(rig, rig.quiet(2_000), [1_000, 10_000]);
    const ratio = (part: "workerMb" | "pageMb"): string =>
      `${fixed(early?.[part] ?? 0)} to ${fixed(late?.[part] ?? 0)} MB (${((late?.[part] ?? 0) / (early?.[part] ?? 0)).toFixed(2)}×)`;
    return `from 1,000 steps to 10,000: worker ${ratio("workerMb")}, page ${ratio("pageMb")}`;
  },
  async watch() {
    const url = rig.quiet(2_000);
    const [own = 0, watched = 0, drawn = 0] = await medians(
      () => msPerKey(rig, url),
      () => msPerKey(rig, url, { overlay: false }),
      () => msPerKey(rig, url, { overlay: true }),
    );
    return `${fixed(watched - own)} ms of the main thread added to a key's ${fixed(own)} ms on 2,000 elements; ${fixed(drawn - own)} ms with the overlay`;
  },
};

try {
  console.log(`${await rig.browser.version()}, ${cpus().length} × ${cpus()[0]?.model}`);
  for (const name of positionals.length > 0 ? positionals : Object.keys(measures)) {
    const measure = measures[name];
    if (!measure) throw new Error(`No measure "${name}". There are: ${Object.keys(measures).join(", ")}.`);
    console.log(`${name.padEnd(13)}${await measure()}`);
  }
} finally {
  await rig.close();
}
