/** Splits pages between machines, and puts their reports together again. */

import { InputError } from "../files/stored.ts";
import { PAGE_NOT_RUN } from "./gate/absence.ts";
import { passes, stricter } from "./gate/gate.ts";
import { pageKey } from "./gate/reach.ts";
import { setupChanges } from "./gate/setup.ts";
import type { AbsentFinding, Gate, GatedReport, Shard } from "./gated-report.ts";
import { byText } from "./group.ts";

export function parseShard(text: string): Shard {
  const [index = 0, total = 0] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > total) throw new InputError(`"${text}" is not a shard. Use 1/3, 2/3 and 3/3 for three.`);
  return { index, total };
}

/** Dealt out in sorted order, so that machines agree whatever their host, port or order of arguments. */
export function pagesOfShard(urls: readonly string[], { index, total }: Shard): string[] {
  const pages = [...new Set(urls.map(pageKey))].sort(byText);
  const mine = new Set(pages.filter((_, position) => position % total === index - 1));
  return urls.filter((url) => mine.has(pageKey(url)));
}

/** A missing shard would make a failing run look green. */
function checkShards(reports: readonly GatedReport[]): void {
  const shards = reports.flatMap(({ shard }) => shard ?? []);
  const total = shards[0]?.total;
  if (total === undefined) return;
  if (shards.some((shard) => shard.total !== total)) throw new InputError("The shards are from different splits.");
  for (let index = 1; index <= total; index++) {
    const times = shards.filter((shard) => shard.index === index).length;
    if (times !== 1) throw new InputError(`Shard ${index}/${total} is ${times ? "given more than once" : "missing"}.`);
  }
}

function mergeGates(gates: readonly Gate[], runs: GatedReport["runs"]): Gate {
  const findings: Gate["findings"] = {};
  const absent = new Map<string, AbsentFinding[]>();
  for (const gate of gates) {
    for (const [id, judgement] of Object.entries(gate.findings)) findings[id] = stricter(findings[id], judgement);
    for (const entry of gate.absent) absent.set(entry.id, [...(absent.get(entry.id) ?? []), entry]);
  }
  return {
    // Not from the shards' own verdicts: with more shards than pages, some tested nothing.
    passed: passes(runs, findings),
    findings,
    absent: [...absent.values()]
      .filter((entries) => entries.length === gates.length)
      .flatMap((entries) => entries.find(({ reason }) => reason !== PAGE_NOT_RUN) ?? entries.slice(0, 1)),
    setupChanges: [...new Set(gates.flatMap((gate) => gate.setupChanges))],
    removedProperties: [...new Set(gates.flatMap((gate) => gate.removedProperties))],
  };
}

/** The runs are the same objects, in the order of their pages. */
export function mergeReports(reports: readonly GatedReport[]): GatedReport {
  const [first] = reports;
  if (!first) throw new InputError("There are no reports to merge.");
  checkShards(reports);
  for (const { fingerprintVersion, setup = {} } of reports) {
    if (fingerprintVersion !== first.fingerprintVersion) {
      throw new InputError("The reports are from versions of Tabwitness whose finding ids differ.");
    }
    const [change] = setupChanges(first.setup ?? {}, setup);
    if (change) throw new InputError(`The reports were made with different settings: ${change}.`);
  }
  const gates = reports.flatMap(({ gate }) => gate ?? []);
  const { shard, gate, ...shared } = first;
  const runs = reports.flatMap((report) => report.runs).sort((a, b) => byText(pageKey(a.url), pageKey(b.url)));
  return { ...shared, runs, ...(gates.length === reports.length && { gate: mergeGates(gates, runs) }) };
}
