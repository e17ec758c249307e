/** The findings that this server has reported, each with all that is needed to read it and to check it again. */
import type { Evidence } from "../../core/findings/evidence.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { type FindingGroup, groupFindings } from "../../core/findings/group.ts";
import type { Outcome } from "../options.ts";
import { fromPage } from "./answer.ts";

/** Each holds two pictures and a trace. */
const MOST_KEPT = 500;

export interface Case extends FindingGroup {
  evidence?: Evidence;
  /** An outcome with this finding alone. */
  outcome: Outcome;
}

export const summaryOf = ({ id, tier, property, message }: Finding): string[] => [
  `${tier} ${property} ${id}`,
  fromPage(message),
];

export class FindingStore {
  readonly #cases = new Map<string, Case>();

  /** Gives its findings, violations first. */
  file(outcome: Outcome): Finding[] {
    const groups = groupFindings(outcome.report.runs);
    for (const group of groups) {
      const { finding, run } = group;
      const evidence = outcome.evidence.find(({ findingId }) => findingId === finding.id);
      const report = { ...outcome.report, runs: [{ ...run, findings: [finding] }] };
      this.#cases.delete(finding.id);
      this.#cases.set(finding.id, { ...group, evidence, outcome: { ...outcome, report, evidence: [] } });
    }
    for (const id of [...this.#cases.keys()].slice(0, -MOST_KEPT)) this.#cases.delete(id);
    return groups.map(({ finding }) => finding);
  }

  /** By its id or the start of it. */
  get(id: string): Case {
    const [found, other] = [...this.#cases.values()].filter(({ finding }) => finding.id.startsWith(id));
    if (other) throw new Error(`Several findings begin with "${id}". Give the whole id.`);
    if (!found) throw new Error(`No finding has the id "${id}". Use one that explore, open or press gave.`);
    return found;
  }
}
