import type { GatedReport } from "../core/findings/gated-report.ts";
import { groupFindings } from "../core/findings/group.ts";

/** The ids of the findings that `names` pick out, each by its id, the start of its id, or its property. */
export function chooseFindings({ runs }: GatedReport, names: readonly string[]): string[] {
  const findings = groupFindings(runs).map(({ finding }) => finding);
  return names.flatMap((name) => {
    const chosen = findings.filter(({ id, property }) => property === name || (name && id.startsWith(name)));
    if (chosen.length === 0) throw new Error(`The report has no finding "${name}".`);
    return chosen.map(({ id }) => id);
  });
}
