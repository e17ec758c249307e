/** Reports made by hand, for the tests of what reads them. */
import type { Evidence } from "../../src/core/findings/evidence.ts";
import type { Finding, Rule } from "../../src/core/findings/finding.ts";
import type { GatedReport } from "../../src/core/findings/gated-report.ts";
import type { RunResult } from "../../src/core/findings/result.ts";

export const RULES: Rule[] = [
  {
    id: "dialog-returns-focus",
    paperId: "L2-21",
    title: "Closing a dialog returns focus to what opened it",
    tier: "violation",
    basis: "apg",
    wcag: ["2.4.3"],
    harm: "The user is thrown to the top of the page.",
    fix: "Focus the opener when the dialog closes.",
  },
  {
    id: "has-name",
    title: "Controls have names",
    tier: "violation",
    basis: "wcag",
    wcag: ["4.1.2"],
    harm: "",
    fix: "",
  },
  {
    id: "heading-order",
    title: "No level is skipped",
    tier: "review",
    basis: "wcag",
    wcag: ["1.3.1"],
    harm: "",
    fix: "",
  },
];

export function aFinding(id: string, changes: Partial<Finding> = {}): Finding {
  const { id: property, tier, basis } = RULES.find((rule) => rule.id === changes.property) ?? RULES[0];
  return {
    id,
    property,
    tier,
    basis,
    message: `Dialog "Address" closed, and focus went to the page body instead of button "Edit ${id}".`,
    target: { selector: `#${id}`, role: "button", name: `Edit ${id}` },
    count: 1,
    witness: [{ key: "Tab" }, { key: "Enter" }, { key: "Escape" }],
    confirmation: "replayed",
    foundAtMs: 800,
    foundAtStep: 10,
    ...changes,
  };
}

type RunChanges = Partial<Omit<RunResult, "stats">> & { stats?: Partial<RunResult["stats"]> };

export function aRun(findings: Finding[] = [], { stats, ...changes }: RunChanges = {}): RunResult {
  const url = changes.url ?? "http://localhost:3000/shop";
  return {
    url,
    finalUrl: url,
    viewport: { width: 1280, height: 800 },
    colorScheme: "light",
    findings,
    rules: RULES,
    properties: { "has-name": { triggered: 4, held: 4, violated: 0, inconclusive: 0 } },
    coverage: { seen: 5, exercised: 5, sampled: 0, skipped: [] },
    blocked: [],
    warnings: [],
    links: [],
    ...changes,
    stats: { steps: 120, searchSteps: 100, states: 4, durationMs: 2500, stoppedBecause: "complete", ...stats },
  };
}

export const cutShortAt = (searchSteps: number): RunChanges => ({ stats: { stoppedBecause: "budget", searchSteps } });

export const UNTESTED: RunChanges = { stats: { stoppedBecause: "error", cause: "The page stayed blank." } };

export const aReport = (...runs: RunResult[]): GatedReport => ({
  formatVersion: 1,
  fingerprintVersion: 1,
  tool: { name: "tabwitness", version: "0.1.0" },
  runs,
  setup: { strategy: "guided" },
});

export const PICTURE = `data:image/jpeg;base64,${Buffer.from("\xff\xd8 the pixels \xff\xd9", "latin1").toString("base64")}`;

export function evidenceOf({ id, witness, target }: Finding): Evidence {
  const focus = { role: target.role, name: target.name, states: {}, rect: { x: 40, y: 40, width: 80, height: 30 } };
  const viewport = { width: 1280, height: 800 };
  const steps = [undefined, ...witness].map((witnessAction, index) => {
    const last = index === witness.length;
    const entry = {
      index,
      atMs: index * 20,
      action: witnessAction && "key" in witnessAction ? witnessAction.key : "load",
      ...(!last && { focus }),
      changes: [],
      announcements: [],
      speech: last ? [] : [`${target.name}, ${target.role}`],
      obligations: [],
      findings: last ? [id] : [],
    };
    return witnessAction ? { witnessAction, entry } : { entry };
  });
  return {
    findingId: id,
    before: { screenshot: PICTURE, viewport, focus },
    after: { screenshot: PICTURE, viewport, target: focus },
    steps,
    trace: [],
  };
}

export const contentsOf = (report: GatedReport) => ({
  report,
  evidence: report.runs.flatMap(({ findings }) => findings.map(evidenceOf)),
});

/** A name that tries to be markup, a template, a terminal escape or code, in each format. */
export const HOSTILE =
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is meant to look like one.
  "</script><img src=x onerror=alert(1)><!-- ]]> &amp; \"q\" 'a' `b` ``c`` **d** [e](https://e.test) https://f.test www.g.test @team #12 | {0} {{x}} ${y} \\ \u001b[2J\u0000\u202e\u2028\n# h */ \ud800";
