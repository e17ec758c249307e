import browser from "webextension-polyfill";
import type { Evidence, TimelineEntry } from "../core/findings/evidence.ts";
import type { RunResult } from "../core/findings/result.ts";
import { emptyResult } from "../core/findings/result.ts";
import { isRedacted } from "../core/privacy/marks.ts";
import type { RunRecord, WorkerEvent } from "../core/protocol/commands.ts";
import { settingsToResume, taskToResume } from "../core/protocol/resume.ts";
import { MAX_STORED_STEPS } from "../core/protocol/store-limits.ts";
import type { Task } from "../core/protocol/task.ts";
import type { Settings } from "../core/settings/settings.ts";
import { RunEnd } from "../engine/driver/run-end.ts";
import { noteGone } from "../engine/driver/waiting.ts";
import { siteOf } from "../extension/preferences.ts";
import { refusalOf } from "../extension/refusal.ts";
import { loadPreferences } from "../extension/stored-preferences.ts";
import { LiveRun, type RunPlan } from "./live-run.ts";
import { forgetWatch, recover, rememberWatch } from "./recover.ts";
import { RunStore } from "./store/run-store.ts";
import { TabSecrets } from "./tab-secrets.ts";

const NO_DEBUGGER =
  "This needs real key presses, and Firefox gives extensions no way to send them. Turn on Watch and press the keys yourself, or use Chrome or Edge.";

const newRecord = (tabId: number, kind: RunRecord["kind"], settings: Settings, result: RunResult): RunRecord => ({
  id: crypto.randomUUID(),
  tabId,
  kind,
  startedAt: new Date().toISOString(),
  status: "running",
  settings,
  result,
});

function failImport(cause: Error | undefined): never {
  if (cause?.name !== "QuotaExceededError") throw cause;
  throw new Error("The browser's storage is full. Clear past runs, and import it again.", { cause });
}

/** A run is often stopped in order to fence something off, or to take back an endpoint. */
async function withCurrentFences({ settings, result }: RunRecord): Promise<Settings> {
  const { exclude, redact, allowRequests } = (await loadPreferences(siteOf(result.url))).settings;
  return {
    ...settings,
    exclude: [...new Set([...settings.exclude, ...exclude])],
    redact: [...new Set([...settings.redact, ...redact])],
    allowRequests,
  };
}

/** Every run that the worker knows of, under way or past. */
export class Runs {
  readonly #store = new RunStore();
  /** Those under way, and those that ended and could not be stored in full. */
  readonly #live = new Map<string, LiveRun>();
  /** By tab. It resolves when the run has let go of the tab and clients have been told. */
  readonly #holding = new Map<number, { run: LiveRun; done: Promise<void> }>();
  readonly #broadcast: (event: WorkerEvent) => void;

  constructor(broadcast: (event: WorkerEvent) => void) {
    this.#broadcast = broadcast;
  }

  async recover(): Promise<void> {
    const { watches, interrupted } = await recover(this.#store);
    for (const record of interrupted) this.#broadcast({ runId: record.id, tabId: record.tabId, type: "ended", record });
    for (const { record, timelineLength } of watches) {
      const secrets = await TabSecrets.load(record.tabId);
      this.#begin({ record, secrets, task: { kind: "watch" }, storedSteps: timelineLength });
    }
  }

  async start(
    tabId: number,
    url: string | undefined,
    task: Task,
    settings: Settings,
    clientSecrets: string[],
  ): Promise<RunRecord> {
    const secrets = await TabSecrets.load(tabId, clientSecrets);
    const startUrl = await this.#admit(tabId, url && secrets.wholeAddress(url), task);
    return this.#begin({ record: newRecord(tabId, task.kind, settings, emptyResult(startUrl)), task, secrets });
  }

  async resume(runId: string, tabId: number): Promise<RunRecord> {
    const stored = await this.#store.get(runId);
    if (!stored) throw new Error(`No run with the id "${runId}" is stored.`);
    const task = taskToResume(stored);
    stored.record.settings = await withCurrentFences(stored.record);
    const secrets = await TabSecrets.load(tabId);
    const url = secrets.wholeAddress(stored.record.result.url);
    const isWatch = task.kind === "watch";
    await this.#admit(tabId, isWatch || stored.record.settings.fromHere ? undefined : url, task);
    if (this.#live.get(runId)?.record.status === "running") throw new Error("That run is still under way.");
    const { result: earlier } = stored.record;
    const stats = { ...earlier.stats, stoppedBecause: "complete", cause: undefined } as const;
    return this.#begin({
      record: {
        ...stored.record,
        tabId,
        status: "running",
        isResumed: true,
        result: isWatch ? { ...earlier, stats } : emptyResult(url),
      },
      task,
      secrets,
      settings: settingsToResume(stored, task),
      earlier: isWatch ? undefined : earlier,
      storedSteps: stored.timelineLength,
    });
  }

  /** Resolves once the tab is free for another run. */
  async stop(runId: string): Promise<void> {
    const held = [...this.#holding.values()].find(({ run }) => run.record.id === runId);
    held?.run.end(new RunEnd("stopped", "Stopped on request."));
    await held?.done;
  }

  advance(runId: string, answer: unknown): void {
    this.#live.get(runId)?.advance(answer);
  }

  async import(
    result: RunResult,
    evidence: Evidence[],
    timeline: TimelineEntry[],
    settings: Settings,
    ofReport: Pick<RunRecord, "setup" | "leftOut">,
  ): Promise<RunRecord> {
    const record: RunRecord = { ...newRecord(-1, "imported", settings, result), status: "ended", ...ofReport };
    const steps = timeline.slice(0, MAX_STORED_STEPS);
    await this.#store.write({ run: { record, timelineLength: steps.length }, evidence, steps }).catch(failImport);
    await this.#trim();
    return record;
  }

  async importEvidence(runId: string, evidence: Evidence): Promise<void> {
    const run = await this.#store.get(runId);
    if (run?.record.kind !== "imported") throw new Error(`No imported run with the id "${runId}" is stored.`);
    await this.#store.write({ run, evidence: [evidence], steps: [] }).catch(failImport);
  }

  /** Newest first. */
  async list(): Promise<RunRecord[]> {
    const live = [...this.#live.values()];
    const stored = (await this.#store.list().catch(noteGone)) ?? [];
    const records = new Map([...stored, ...live].map(({ record }) => [record.id, record]));
    return [...records.values()].sort((a, b) => Date.parse(a.startedAt) - Date.parse(b.startedAt)).reverse();
  }

  async get(runId: string): Promise<RunRecord | undefined> {
    return (this.#live.get(runId) ?? (await this.#store.get(runId)))?.record;
  }

  evidence(runId: string, findingId: string): Promise<Evidence | undefined> {
    return this.#live.get(runId)?.writer.evidence(findingId) ?? this.#store.evidence(runId, findingId);
  }

  timeline(runId: string): Promise<TimelineEntry[]> {
    return this.#live.get(runId)?.writer.timeline() ?? this.#store.timeline(runId);
  }

  async clear(): Promise<void> {
    for (const [id, { record }] of this.#live) if (record.status !== "running") this.#live.delete(id);
    await this.#trim(0);
  }

  /** The runs under way. */
  get running(): RunRecord[] {
    return [...this.#holding.values()].map(({ run }) => run.record);
  }

  #trim(keep?: number): Promise<void> {
    return this.#store.trim((id) => this.#live.has(id), keep);
  }

  /** The URL that a run in this tab would start on. Throws, with the reason, if there can be no such run. */
  async #admit(tabId: number, url: string | undefined, task: Task): Promise<string> {
    if (task.kind !== "watch" && !chrome.debugger) throw new Error(NO_DEBUGGER);
    const tab = await browser.tabs.get(tabId).catch(noteGone);
    if (!tab) throw new Error("The tab was closed.");
    const startUrl = url ?? tab.url ?? "";
    if (url !== tab.url && isRedacted(url ?? ""))
      throw new Error(`A secret was taken out of ${url}. Open the whole address, and start from the page as it is.`);
    const refusal = await refusalOf(startUrl);
    if (refusal) throw new Error(refusal);
    return startUrl;
  }

  #begin(plan: RunPlan): RunRecord {
    const { id, tabId } = plan.record;
    const holder = this.#holding.get(tabId)?.run.record.kind;
    if (holder === "watch") throw new Error("Watch is on in this tab. Turn it off first.");
    if (holder) throw new Error("Another run holds this tab. Stop it, or wait for it to end.");
    const run = new LiveRun(plan, this.#store, this.#broadcast);
    this.#live.set(id, run);
    // Clients hear of the start before the task can tell them anything.
    this.#holding.set(tabId, { run, done: Promise.resolve().then(() => this.#seeThrough(run)) });
    this.#broadcast({ runId: id, tabId, type: "started", record: run.record });
    return run.record;
  }

  async #seeThrough(run: LiveRun): Promise<void> {
    const { id, tabId, kind } = run.record;
    if (kind === "watch") await rememberWatch(id).catch(noteGone);
    void run.writer.write().then(() => this.#trim().catch(noteGone));
    await run.perform();
    if (kind === "watch") await forgetWatch(id).catch(noteGone);
    if (await run.writer.write()) this.#live.delete(id);
    this.#holding.delete(tabId);
    this.#broadcast({ runId: id, tabId, type: "ended", record: run.record });
  }
}
