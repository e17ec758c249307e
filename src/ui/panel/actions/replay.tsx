import type { Finding } from "../../../core/findings/finding.ts";
import { isAxeRule } from "../../../core/findings/gate/modes.ts";
import { captionOf, outlineOf } from "../../../core/protocol/drawing.ts";
import { replaySettings } from "../../../core/report/bundle/manifest.ts";
import { siteOf } from "../../../extension/preferences.ts";
import { loadPreferences } from "../../../extension/stored-preferences.ts";
import { ReplayDialog, type ReplayStart } from "../dialogs/replay-dialog.tsx";
import { drawInPage } from "../page/overlay.ts";
import { findUnsavedWork } from "../page/unsaved-work.ts";
import { say } from "../state/messages.ts";
import { activeRun, client } from "../state/records.ts";
import { chosenFindingId, chosenRunId, listedRuns, openDialog } from "../state/shown.ts";
import { type Standing, startOf } from "../state/standing.ts";
import { site } from "../state/tab.ts";
import { canPressKeys, drive } from "./runs.ts";

/** A person sets the pace of a slow replay, or watches it, so the site's budget for exploring does not apply. */
const ATTENDED_BUDGET_MS = 30 * 60_000;
/** A site's budget may be a few seconds, and a long witness is replayed several times while it is shrunk. */
const UNATTENDED_BUDGET_MS = 2 * 60_000;

const MANNERS = {
  Replay: { pace: "watchable", shrink: false },
  "Step through": { pace: "step", shrink: false },
  "Re-check": { pace: "fast", shrink: false },
  Confirm: { pace: "fast", shrink: true },
} as const;

export type Manner = keyof typeof MANNERS;

/** A probe or a condition measures pixels and layout, and must not meet ours. */
const measures = ({ witness }: Finding): boolean =>
  witness.some((action) => "probe" in action || "condition" in action);

/** Shows each key and its speech in the page, and at the end the element at fault. Only stepping leaves time to say it aloud. */
function narrate(runId: string, finding: Finding, aloud: boolean): void {
  const unsubscribe = client.subscribe((event) => {
    if (event.runId !== runId) return;
    if (event.type === "step") {
      const caption = captionOf(event.entry);
      if (!measures(finding)) void drawInPage({ path: true, caption });
      if (aloud && caption?.key) say(`${caption.key}: ${caption.lines.join("; ") || "silence"}`);
    }
    if (event.type === "finding") void drawInPage({ outline: outlineOf(event.finding, event.rule) });
    if (event.type === "ended") unsubscribe();
  });
}

async function start(item: Standing, manner: Manner, { url, witness }: ReplayStart): Promise<void> {
  // An endpoint that is safe on the site that is open may not be on the one that the replay loads.
  const { settings } = await loadPreferences(url === undefined ? site.value : siteOf(url));
  const attended = MANNERS[manner].pace !== "fast";
  const secrets = witness.flatMap((action, index) =>
    "text" in action && "typed" in (item.finding.witness[index] ?? {}) ? action.text : [],
  );
  const { id } = await drive({
    url,
    task: {
      kind: "replay",
      findings: [{ ...item.finding, witness, url: undefined }],
      otherIds: item.run.result.findings.map(({ id }) => id),
      secrets,
      ...MANNERS[manner],
    },
    settings: {
      // Not today's scope and properties: with its element fenced out or its property off, a fault would seem fixed.
      ...replaySettings(item.run.settings),
      redact: [...item.run.settings.redact, ...settings.redact],
      allowRequests: settings.allowRequests,
      axe: isAxeRule(item.finding.property),
      fromHere: url === undefined,
      allowTyping: true,
      budgetMs: attended ? ATTENDED_BUDGET_MS : UNATTENDED_BUDGET_MS,
      screenshots: manner === "Confirm" && settings.screenshots,
    },
  });
  if (attended) narrate(id, item.finding, manner === "Step through");
}

/** A replay outlasts DevTools. When that is opened again, this shows the finding, with the button that goes on. */
export function rejoinReplay(): void {
  const replaying = activeRun.value;
  const [outcome] = (replaying?.kind === "replay" && replaying.result.replays) || [];
  if (!replaying || !outcome) return;
  const isReplayed = ({ id }: Finding): boolean => id === outcome.findingId;
  const holders = listedRuns.value.filter(({ result }) => result.findings.some(isReplayed));
  const run = holders.find(({ result }) => siteOf(result.url) === site.value) ?? holders[0];
  const finding = run?.result.findings.find(isReplayed);
  chosenRunId.value = run?.id;
  chosenFindingId.value = finding?.id;
  if (replaying.pause && finding) narrate(replaying.id, finding, true);
}

/** Asks first if the witness is partial or from elsewhere, or if the reload might lose something. */
export async function replay(item: Standing, manner: Manner): Promise<void> {
  const { finding, run } = item;
  const url = startOf(item);
  const unsaved = await findUnsavedWork();
  const foreign = run.kind === "imported" || siteOf(url) !== site.value;
  const partial = finding.prerequisites?.length || finding.witness.some((action) => "typed" in action);
  if (!canPressKeys() || (!unsaved && !foreign && !partial))
    return start(item, manner, { url, witness: finding.witness });
  const onStart = (chosen: ReplayStart): Promise<void> => start(item, manner, chosen);
  openDialog(<ReplayDialog manner={manner} finding={finding} url={url} unsaved={unsaved} onStart={onStart} />);
}
