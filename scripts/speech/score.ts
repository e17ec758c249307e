/** Counts the facts that the simulated transcript and a recorded screen reader both convey, or that only one does. */
import path from "node:path";
import { factsIn, KINDS } from "./facts.ts";
import type { Heard } from "./hear.ts";
import { READERS } from "./recordings.ts";

interface Conveyed {
  fact: string;
  reader: string;
  by: "both" | "reader" | "ours";
}

function compare({ recorded, ours, phrases }: Heard): Conveyed[] {
  const mine = factsIn(ours, phrases);
  return Object.entries(recorded).flatMap(([reader, said]) => {
    const theirs = factsIn(said, phrases);
    const by = (fact: string): Conveyed["by"] => (!mine.has(fact) ? "reader" : theirs.has(fact) ? "both" : "ours");
    return [...new Set([...theirs, ...mine])].map((fact) => ({ fact, reader, by: by(fact) }));
  });
}

function cellsOf(facts: Conveyed[]): string[] {
  return READERS.flatMap((name) => {
    const count = (wanted: Conveyed["by"]): number =>
      facts.filter(({ reader, by }) => reader === name && by === wanted).length;
    return [`${count("both")} of ${count("both") + count("reader")}`, `${count("ours")}`];
  });
}

/** Each case in which they differ, and then the table of docs/transcript.md. */
export function printScore(heard: Heard[]): void {
  for (const test of heard) {
    const differences = compare(test).filter(({ by }) => by !== "both");
    if (differences.length === 0) continue;
    console.log(`${path.basename(test.page)} ${test.selector} (${test.keys.at(-1)})`);
    for (const [who, said] of Object.entries({ ours: test.ours, ...test.recorded })) console.log(`  ${who}: ${said}`);
    for (const { fact, reader, by } of differences)
      console.log(`    ${by === "ours" ? "not by" : "only by"} ${reader}: ${fact}`);
  }
  const all = heard.flatMap(compare);
  const rows = [
    ["Fact", "NVDA's that we convey", "Ours, not NVDA's", "JAWS's that we convey", "Ours, not JAWS's"],
    Array(5).fill("---"),
    ...KINDS.map((kind) => [kind, ...cellsOf(all.filter(({ fact }) => fact.startsWith(kind)))]),
    ["all", ...cellsOf(all)],
  ];
  console.log(`\n${heard.length} cases on ${new Set(heard.map(({ page }) => page)).size} pages\n`);
  for (const row of rows) console.log(`| ${row.join(" | ")} |`);
}
