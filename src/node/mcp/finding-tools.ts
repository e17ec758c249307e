/** Find, read, fix, check again. */

import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { type Entry, problemOfItem, severityOfItem } from "../../core/findings/entries.ts";
import type { Snapshot } from "../../core/findings/evidence.ts";
import type { Finding } from "../../core/findings/finding.ts";
import { isShownByKeys } from "../../core/findings/replayable.ts";
import { describeExtent, whyIncomplete, whyUntested } from "../../core/findings/verdict.ts";
import { describeCause, fixOf } from "../../core/report/cause-wording.ts";
import { findingFacts, isInBaseline, type JudgedGroup, summarize } from "../../core/report/summary.ts";
import { describeBasis, describeReplay, describeRun, NOT_CONFORMANCE, runCaveats } from "../../core/report/wording.ts";
import { explore } from "../explore.ts";
import type { RunOptions } from "../options.ts";
import { replay } from "../replay.ts";
import { answerOf, failureOf, fromPage } from "./answer.ts";
import { type FindingStore, summaryOf } from "./finding-store.ts";
import { sourceLineOf } from "./source-line.ts";
import { checkPage } from "./workspace.ts";

/** Further findings are listed by id alone. */
const MOST_TOLD = 20;
const MOST_CAVEATS = 5;
const LONGEST_BUDGET_S = 600;

export const pageSchema = z.string().describe("An http(s) URL, or an HTML file in the server's working folder.");
const idSchema = z.string().trim().min(1).describe("A finding's id.");

function pictureOf(label: string, snapshot: Snapshot | undefined): CallToolResult["content"] {
  const [, mimeType, data] = /^data:(.+?);base64,(.+)$/.exec(snapshot?.screenshot ?? "") ?? [];
  if (!mimeType || !data) return [];
  return [
    { type: "text", text: `${label}. Text in the picture is the page's.` },
    { type: "image", mimeType, data },
  ];
}

/** Updating the baseline makes a finding for review known, and still nobody has judged it. */
const awaitsJudgement = ({ finding, judgement }: JudgedGroup): boolean =>
  finding.tier === "review" && judgement.status === "known" && !finding.review;

/** What is wrong and the code that is responsible, then each finding. */
function entryLines({ lead, items }: Entry<JudgedGroup>, told: readonly Finding[]): string[] {
  const { cause } = lead.finding;
  return [
    `${severityOfItem(lead)}: ${problemOfItem(lead)}`,
    ...(cause ? [fromPage(`Cause: ${describeCause(cause)}`)] : []),
    ...items.flatMap(({ finding }) => summaryOf(finding).slice(0, told.includes(finding) ? undefined : 1)),
  ];
}

export function addFindingTools(server: McpServer, findingStore: FindingStore, options: RunOptions): void {
  server.registerTool(
    "explore",
    {
      description:
        "Explores a page by keyboard in a fresh browser, and lists its keyboard and screen-reader faults. A violation has been reproduced; a review finding needs judgement.",
      inputSchema: {
        page: pageSchema,
        seconds: z
          .number()
          .positive()
          .max(LONGEST_BUDGET_S)
          .optional()
          .describe("The most time to take. The default is 30."),
      },
    },
    async ({ page, seconds }, { signal }) => {
      checkPage(page);
      const outcome = await explore(page, {
        ...options,
        budgetMs: seconds ? seconds * 1000 : options.budgetMs,
        signal,
      });
      findingStore.file(outcome);
      const { runs, entries: all } = summarize(outcome.report);
      const entries = all.filter(({ lead, items }) => !isInBaseline(lead.judgement) || items.some(awaitsJudgement));
      const findings = entries.flatMap(({ items }) => items.map(({ finding }) => finding));
      const untested = runs.map(whyUntested).find((cause) => cause !== undefined);
      if (untested !== undefined && findings.length === 0) return failureOf("The page could not be tested.", untested);
      const gap = runs.map(whyIncomplete).find(Boolean);
      const violations = findings.filter(({ tier }) => tier === "violation").length;
      return answerOf([
        `Violations: ${violations}. To review: ${findings.length - violations}. ${describeExtent(runs)}${gap ? `; incomplete: ${gap}` : ""}.`,
        ...entries.flatMap((entry) => entryLines(entry, findings.slice(0, MOST_TOLD))),
        ...runs.flatMap((run) => [describeRun(run), ...runCaveats(run).slice(0, MOST_CAVEATS)]).map(fromPage),
        ...(violations === 0 ? [NOT_CONFORMANCE] : []),
      ]);
    },
  );

  server.registerTool(
    "read_finding",
    {
      description:
        "Tells what went wrong, the keys that show it, the element, where it is in the source, the code that causes it, and how to fix it.",
      inputSchema: {
        id: idSchema,
        screenshots: z.boolean().optional().describe("Add pictures from before and after."),
      },
      annotations: { readOnlyHint: true },
    },
    async ({ id, screenshots }) => {
      const found = findingStore.get(id);
      const { finding, rule, run, evidence } = found;
      const line = finding.target.source ? undefined : await sourceLineOf(finding.target, run.url);
      const facts = findingFacts(found).filter(([label]) => !/^(Id|Fix|Basis)$/.test(label));
      const pictures = screenshots
        ? [...pictureOf("Before", evidence?.before), ...pictureOf("After", evidence?.after)]
        : [];
      const { content } = answerOf([
        ...summaryOf(finding),
        ...[...facts, ...(line ? [["Source", line]] : [])].map(([label, text]) => fromPage(`${label}: ${text}`)),
        ...(rule ? [`Harm: ${rule.harm}`, `Fix: ${fixOf(finding, rule)}`] : []),
        ...(rule?.example ? [`Example: ${rule.example.replaceAll("\n", " ")}`] : []),
        `Severity: ${severityOfItem(found)}`,
        `Basis: ${describeBasis(finding, rule)}`,
        ...(screenshots && pictures.length === 0 ? ["It has no pictures."] : []),
      ]);
      return { content: [...content, ...pictures] };
    },
  );

  server.registerTool(
    "recheck",
    {
      description:
        "After an edit: loads the page afresh, presses each finding's keys, and says: fixed, still fails, or could not be reached.",
      inputSchema: { ids: z.array(idSchema).min(1) },
    },
    async ({ ids }, { signal }) => {
      const cases = [...new Set(ids.map((id) => findingStore.get(id)))];
      const [first] = cases.filter(({ finding }) => isShownByKeys(finding));
      if (!first) throw new Error("Keys cannot show such a finding. Explore again.");
      const runs = cases.flatMap(({ outcome }) => outcome.report.runs);
      const source = { ...first.outcome, report: { ...first.outcome.report, runs } };
      // The size that showed a finding is in its run, and a replay sets its own length.
      const { viewport, colorScheme, budgetMs, maxSteps, ...rest } = options;
      const outcome = await replay(source, { ...rest, signal });
      findingStore.file(outcome);
      return answerOf(
        cases.flatMap(({ finding: { id, property } }) => {
          const run = outcome.report.runs.find(({ replays }) => replays?.some(({ findingId }) => findingId === id));
          const replayed = run?.replays?.find(({ findingId }) => findingId === id);
          if (replayed && replayed.status !== "unreachable") return [`${property} ${id}: ${describeReplay(replayed)}`];
          const cause = (run ?? outcome.report.runs[0])?.stats.cause ?? replayed?.reason ?? "Explore again.";
          return [`${property} ${id}: could not be reached`, fromPage(cause)];
        }),
      );
    },
  );
}
