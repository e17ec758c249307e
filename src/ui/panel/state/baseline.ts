/** Each site's ignores, kept as the very text of a baseline file, so that they can go to CI and come back. */
import { computed, effect, signal } from "@preact/signals";
import browser from "webextension-polyfill";
import type { Finding } from "../../../core/findings/finding.ts";
import {
  type Baseline,
  EMPTY_BASELINE,
  ignoreOf,
  printBaseline,
  readBaseline,
} from "../../../core/findings/gate/baseline.ts";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import { baselineKey, siteOfFinding } from "../../../extension/ignores.ts";
import { showProblem } from "./messages.ts";
import { records } from "./records.ts";
import { site } from "./tab.ts";

const bySite = signal<Readonly<Record<string, Baseline>>>({});

/** That of the site that the tab is on. */
export const baseline = computed(() => bySite.value[site.value] ?? EMPTY_BASELINE);

/** The site whose baseline holds for a finding. An imported run has none of its own, and borrows the tab's. */
export const homeOf = (finding: Finding, run: RunRecord): string =>
  run.kind === "imported" ? site.value : siteOfFinding(finding, run.result);

export const baselineOf = (finding: Finding, run: RunRecord): Baseline =>
  bySite.value[homeOf(finding, run)] ?? EMPTY_BASELINE;

export const isIgnored = (finding: Finding, run: RunRecord): boolean =>
  ignoreOf(baselineOf(finding, run), finding) !== undefined;

async function readStoredBaseline(home: string): Promise<Baseline> {
  const key = baselineKey(home);
  const text = (await browser.storage.local.get(key))[key];
  return typeof text === "string" ? readBaseline(text, `The stored baseline of ${home}`) : EMPTY_BASELINE;
}

async function load(home: string): Promise<void> {
  const stored = await readStoredBaseline(home);
  bySite.value = { ...bySite.value, [home]: stored };
}

export function followBaselines(): void {
  const followed = new Set<string>();
  effect(() => {
    const homes = records.value.flatMap((run) => run.result.findings.map((finding) => homeOf(finding, run)));
    for (const home of new Set([site.value, ...homes]).difference(followed)) {
      followed.add(home);
      load(home).catch(showProblem);
    }
  });
  browser.storage.local.onChanged.addListener((changed) => {
    for (const home of followed) if (baselineKey(home) in changed) load(home).catch(showProblem);
  });
}

/** Starts from what is stored, so that one which cannot be read is never written over. */
export async function changeBaseline(home: string, change: (stored: Baseline) => Baseline): Promise<void> {
  // Each tab has a panel of its own.
  await navigator.locks.request(baselineKey(home), async () =>
    browser.storage.local.set({ [baselineKey(home)]: printBaseline(change(await readStoredBaseline(home))) }),
  );
  await load(home);
}

export const forgetBaseline = (): Promise<void> => browser.storage.local.remove(baselineKey(site.value));
