/** When axe-core runs, on what, and for how long. */

import { ruleIdOf } from "../../core/findings/axe-rules.ts";
import { ALL_AXE_RULES, isAxeRule } from "../../core/findings/gate/modes.ts";
import type { Settings } from "../../core/settings/settings.ts";
import { plural } from "../../core/trace/plural.ts";
import type { State } from "../../core/trace/state.ts";
import { subtree } from "../../core/trace/tree.ts";
import type { RunContext } from "../driver/context.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";
import { Filing } from "./filing.ts";
import { type Region, regionsOf } from "./regions.ts";
import { scanRegions } from "./scanner.ts";

/** Of the budget: all that looking for new failures may take, and of that, what is kept for the loaded page. */
const BUDGET_SHARE = 0.2;
const PAGE_SHARE = 0.6;
/** A scan overruns its time by whatever it was in the middle of, so it is given this much of what is left. */
const SCAN_SHARE = 0.75;
/** The loaded page waits for the first keyboard tasks, but past this share of the budget any reload serves. */
const LATEST_START = 1 / 3;
/** Regions of one shape are scanned with this many different texts. */
const TEXTS_PER_SHAPE = 3;
const NAMED_RULES = 5;

export const isAxeOn = ({ axe, disabled }: Settings): boolean => axe && !disabled.includes(ALL_AXE_RULES);

/** The result lists every property that is on, but an axe rule only once it has failed. */
export const isRuleOn = ({ settings, result }: RunContext, property: string): boolean =>
  isAxeRule(property)
    ? isAxeOn(settings) && !settings.disabled.includes(property)
    : result.rules.some(({ id }) => id === property);

export class Audit {
  readonly #session: Session;
  readonly #filing: Filing;
  /** By shape: the texts that were scanned. */
  readonly #seen = new Map<string, string[]>();
  readonly #cut = new Set<string>();
  #page: "waiting" | "due" | "scanned" = "due";
  #spentMs = 0;
  #quickestMs: number | undefined;
  #skippedStates = 0;

  constructor(session: Session) {
    this.#session = session;
    this.#filing = new Filing(session);
    session.inspectSteps((judged) => this.#inspect(judged));
  }

  /** Puts off the scan of the loaded page until `scanPage`, so that the first keys come first. */
  postponePage(isOwed: boolean): void {
    this.#page = isOwed ? "waiting" : "scanned";
  }

  /** Loads the page afresh and scans it, unless an earlier load has served. */
  async scanPage(): Promise<void> {
    if (this.#page === "scanned") return;
    this.#page = "due";
    await this.#session.load(this.#session.policy);
  }

  /** Says what was left out. */
  finish(): void {
    const { recorder, context } = this.#session;
    const cut = [...this.#cut].sort();
    const more = cut.length > NAMED_RULES ? ` and ${cut.length - NAMED_RULES} more rules` : "";
    const gaps = [
      cut.length > 0 && `it did not finish ${cut.slice(0, NAMED_RULES).join(", ")}${more}`,
      this.#skippedStates > 0 && `it left out ${plural(this.#skippedStates, "state")}`,
    ].filter(Boolean);
    if (gaps.length > 0) recorder.warn(`axe-core gets a fifth of the budget, and in that time ${gaps.join(", and ")}.`);
    if (gaps.length > 0 || this.#page === "waiting") context.result.stats.axeCutShort = true;
    if (this.#page === "waiting") recorder.warn("The run ended before axe-core had scanned the loaded page.");
  }

  async #inspect(judged: JudgedStep): Promise<void> {
    const { needsReload, policy } = this.#session;
    const { mode, sought } = policy;
    const { action, observation } = judged.step;
    if (judged.faults.length > 0) this.#filing.yieldToProperties();
    const isLoad = "load" in action;
    // A witness has only keys, so what the pointer or the clock brought cannot be shown again.
    if ("probe" in action || "wait" in action || "idle" in action) return;
    // Under a condition, axe-core would judge colours and sizes that are not the page's own.
    if ("condition" in action || judged.step.after.condition) return;
    if (mode === "search" && !isLoad && (needsReload || observation.keyframe)) return;
    if (sought) return isAxeRule(sought) ? this.#lookAgain(judged, regionsOf(judged.step), [sought]) : undefined;
    if (isLoad && this.#isPageDue()) return this.#scanPage(judged);
    if (mode === "confirm") return this.#confirm(judged);
    if (!isLoad) await this.#scanNews(judged);
  }

  #isPageDue(): boolean {
    const { recorder, context } = this.#session;
    const isLate = recorder.elapsedMs > context.settings.budgetMs * LATEST_START;
    return this.#page === "due" || (this.#page === "waiting" && isLate);
  }

  get #allowanceMs(): number {
    return this.#session.context.settings.budgetMs * BUDGET_SHARE;
  }

  async #scanPage(judged: JudgedStep): Promise<void> {
    const regions = regionsOf(judged.step);
    this.#page = "scanned";
    await this.#search(judged, regions, Math.min(this.#allowanceMs * PAGE_SHARE, this.#allowanceMs - this.#spentMs));
  }

  async #scanNews(judged: JudgedStep): Promise<void> {
    const regions = regionsOf(judged.step).filter(({ shape, text }) => {
      const texts = this.#seen.get(shape) ?? [];
      return texts.length < TEXTS_PER_SHAPE && !texts.includes(text) && this.#seen.set(shape, [...texts, text]);
    });
    if (regions.length === 0) return;
    const leftMs = this.#allowanceMs * (this.#page === "scanned" ? 1 : 1 - PAGE_SHARE) - this.#spentMs;
    // Each scan begins by reading the whole document.
    if (leftMs > (this.#quickestMs ?? 0)) await this.#search(judged, regions, leftMs);
    else this.#skippedStates++;
  }

  async #search(judged: JudgedStep, regions: Region[], leftMs: number): Promise<void> {
    const began = performance.now();
    const timeMs = Math.min(leftMs, this.#session.remainingMs) * SCAN_SHARE;
    for (const rule of await this.#scan(judged, regions, timeMs)) this.#cut.add(rule);
    const tookMs = performance.now() - began;
    this.#spentMs += tookMs;
    this.#quickestMs = Math.min(this.#quickestMs ?? tookMs, tookMs);
  }

  /** A replay pays only for the rules that are in question, and only where their elements are. */
  async #confirm(judged: JudgedStep): Promise<void> {
    const { unconfirmed } = this.#filing;
    // What the loaded page has is known from its own scan.
    if (unconfirmed.length === 0 || "load" in judged.step.action) return;
    const rules = new Set<string>();
    const regions = regionsOf(judged.step).filter((region) => {
      const signatures = signaturesIn(judged.step.after, region);
      const due = unconfirmed.filter(({ locator }) => signatures.has(locator.signature));
      for (const { fault } of due) rules.add(fault.property);
      return due.length > 0;
    });
    await this.#lookAgain(judged, regions, [...rules]);
  }

  async #lookAgain(judged: JudgedStep, regions: Region[], properties: string[]): Promise<void> {
    // A scan that was cut short would pass for a repair, so only the end of the run may cut this one.
    const { budgetMs } = this.#session.context.settings;
    if (regions.length > 0) await this.#scan(judged, regions, budgetMs, properties.map(ruleIdOf));
  }

  /** Resolves to the rules that were cut short. */
  async #scan(judged: JudgedStep, regions: Region[], timeMs: number, only?: string[]): Promise<string[]> {
    const session = this.#session;
    const disabled = session.context.settings.disabled.filter(isAxeRule).map(ruleIdOf);
    const scan = await session.stopwatch.time("axe", () => scanRegions(session, regions, { only, disabled, timeMs }));
    await this.#filing.file(judged, scan);
    return scan.cut;
  }
}

const signaturesIn = (state: State, { root }: Region): Set<string> =>
  new Set(subtree(state, root.id).map(({ signature }) => signature));
