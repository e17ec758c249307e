/** A suspicion stands only if it recurs from a fresh load, by real keys, in real time. */

import { isAxeRule } from "../../core/findings/gate/modes.ts";
import { tabStops } from "../../core/model/focus.ts";
import type { Frontier, Plan } from "../../core/protocol/frontier.ts";
import { describeAction } from "../../core/trace/action.ts";
import { locate } from "../../core/trace/locate.ts";
import { NO_PAGE } from "../../core/trace/state.ts";
import { compareOrder } from "../../core/trace/tree.ts";
import { isOutOfTime } from "../driver/run-end.ts";
import type { Suspicion } from "../session/finding-log.ts";
import type { Session } from "../session/session.ts";
import { witnessOf } from "../session/witness.ts";
import { essentialSteps, plansFor } from "./fault-plans.ts";
import { hasOperation } from "./plan.ts";
import { MOST_STOPS } from "./reach.ts";
import { canGoOn, replayPlan } from "./replay-plan.ts";
import { mayBeginLater, type Shrinking, shrinking } from "./shrink.ts";
import { MeanTime } from "./time-left.ts";
import { Priority } from "./trial.ts";

/** So many plans are tried early. Longer ones seldom show more: they come last, and not at all for a review finding. */
const SHORT_PLANS = 2;
/** On a small page, replays never have to wait for the search. */
const FREE_STEPS = 50;
/** So many keys take about as long as a whole short replay. */
const KEYS_PER_ROUND = 100;

/** Faults with the same cause are likely to come of one component. */
function causeOf({ fault: { property, tier, target, age }, trail }: Suspicion): string {
  if (isAxeRule(property)) return `${property} ${tier}`;
  const trigger = trail.at(-1 - age)?.step.action;
  return `${property} ${tier} ${target.role} ${target.tag} ${trigger && describeAction(trigger)}`;
}

/** No replay can settle what axe-core is unsure of, so one replay for each rule is enough. */
const isAxeDoubt = ({ fault }: Suspicion): boolean => isAxeRule(fault.property) && fault.tier === "review";

/** One cause may show in several parts of a page. */
const siteOf = (suspicion: Suspicion): string => `${causeOf(suspicion)} ${suspicion.fault.target.place}`;

interface Attempts {
  plans: Plan[];
  tried: number;
  /** Replays of one priority go in this order. */
  order: number;
  /** About how many keys its shortest replay takes. It is counted when time runs out. */
  keys?: number;
  /** It did not recur after another's replay, so it gets loads of its own. */
  needsOwnLoad?: true;
}

/**
 * Plans that operate nothing go in Tab order, so that each can go on from the one before. The others follow, the
 * longest first, since it may pass shorter ones on its way.
 */
function orderOf({ trail }: Suspicion, plan: Plan): number {
  const loaded = trail[0]?.step.after ?? NO_PAGE;
  const first = plan[0]?.at && locate(loaded, plan[0].at);
  if (plan.some(hasOperation)) return 2 * MOST_STOPS - plan.flatMap(({ actions }) => actions).length;
  return first ? tabStops(loaded).filter(({ id }) => compareOrder(loaded, id, first.id) < 0).length : MOST_STOPS;
}

/** Decides when each suspicion is replayed, one plan at a time. */
export class Confirmer {
  readonly replayTime = new MeanTime();
  readonly #session: Session;
  readonly #frontier: Frontier | undefined;
  readonly #attempts = new WeakMap<Suspicion, Attempts>();
  /** The properties and causes that have had a replay. */
  readonly #replayed = new Set<string>();
  /** Of the faults that were confirmed by a plan that may have more in it than they need, the quickest to replay first. */
  readonly #shrinkings: { tries: Shrinking; keys: number }[] = [];

  constructor(session: Session, frontier?: Frontier) {
    this.#session = session;
    this.#frontier = frontier;
  }

  get open(): Suspicion[] {
    const { findingLog } = this.#session;
    return findingLog.all.filter((each) => each.status === "suspected" && !findingLog.isExplained(each));
  }

  get violations(): Suspicion[] {
    return this.open.filter(({ fault }) => fault.tier === "violation");
  }

  /** No replay that is left could show a violation of a cause that has none yet. */
  get hasEveryCause(): boolean {
    const reported = this.#reported;
    return this.violations.every((each) => reported.has(causeOf(each)));
  }

  /** The causes and sites of the confirmed findings. One that yields to another finding is in no report. */
  get #reported(): Set<string> {
    const { findingLog } = this.#session;
    const listed = findingLog.all.filter((each) => each.status === "confirmed" && !findingLog.isExplained(each));
    return new Set(listed.flatMap((each) => [causeOf(each), siteOf(each)]));
  }

  /**
   * Does one replay or one try at a shorter witness, if any comes before this priority. Resolves to whether it did. While a load
   * `isOwed`, the first replay of any cause is cheap enough to come first.
   */
  async workBefore(priority: number, isOwed = false): Promise<boolean> {
    if (priority <= Priority.now) return false;
    const { context, findingLog } = this.#session;
    const reported = this.#reported;
    for (const each of this.open) if (isAxeDoubt(each) && reported.has(causeOf(each))) this.#reportSeenOnce(each);
    const open = this.open.sort((a, b) => this.#attemptsOf(a).order - this.#attemptsOf(b).order);
    const [first] = open.toSorted((a, b) => this.#priorityOf(a, reported) - this.#priorityOf(b, reported));
    // While controls wait for their main keys, replays get no more steps than the search.
    const mustWait = priority < Priority.again && context.result.stats.steps > 2 * findingLog.searchSteps + FREE_STEPS;
    const untidy = Priority.shrink < priority ? this.#shrinkings[0] : undefined;
    const limit = untidy ? Priority.shrink : priority;
    // One that lies further along the last replay needs no load, so it need not wait its turn.
    const next =
      open.find((each) => this.#isOnWay(each)) ??
      (first && this.#priorityOf(first, reported) < limit && !mustWait ? first : undefined) ??
      (isOwed && first && this.#isUntriedViolation(first, reported) ? first : undefined);
    if (next) await this.#replay(next);
    else if (untidy && (await untidy.tries.next()).done) this.#shrinkings.shift();
    return Boolean(next ?? untidy);
  }

  /** Does all that is left, or as much as the time allows. The search is no less complete for what it leaves. */
  async tidyUp(): Promise<void> {
    try {
      while (await this.workBefore(Infinity));
    } catch (error) {
      if (!isOutOfTime(error, this.#session.context.signal)) throw error;
    }
  }

  /** As time runs out, does one replay that may turn a suspicion into a violation, a short one first. Resolves to whether there was one. */
  async confirmViolation(): Promise<boolean> {
    const reported = this.#reported;
    const rank = (each: Suspicion): number => {
      const attempts = this.#attemptsOf(each);
      attempts.keys ??= witnessOf(essentialSteps(each, this.#session.findingLog), each.fault).witness.length;
      const rounds = Math.floor(attempts.keys / KEYS_PER_ROUND);
      return attempts.tried * Priority.shrink + this.#priorityOf(each, reported) + rounds;
    };
    const open = this.violations.sort((a, b) => rank(a) - rank(b));
    const next = open.find((each) => this.#isOnWay(each)) ?? open[0];
    if (next) await this.#replay(next);
    return next !== undefined;
  }

  /** Reports what is still in doubt when the run ends. */
  giveUp(): void {
    for (const suspicion of this.open) this.#reportSeenOnce(suspicion);
  }

  #attemptsOf(suspicion: Suspicion): Attempts {
    const known = this.#attempts.get(suspicion);
    if (known) return known;
    const all = plansFor(suspicion, this.#session.findingLog);
    const plans = suspicion.fault.tier === "review" ? all.slice(0, SHORT_PLANS) : all;
    const attempts = { plans, tried: 0, order: orderOf(suspicion, plans[0] ?? []) };
    this.#attempts.set(suspicion, attempts);
    return attempts;
  }

  /** Breadth first: each property once, then each cause, and only then further instances and longer plans. */
  #priorityOf(suspicion: Suspicion, reported: Set<string>): number {
    const { property, tier } = suspicion.fault;
    const { tried } = this.#attemptsOf(suspicion);
    const isNewSite = tried === 0 && !isAxeRule(property) && !reported.has(siteOf(suspicion));
    const hasCause = reported.has(causeOf(suspicion));
    if (tier === "review") return hasCause ? Priority.reviewInstance : Priority.review;
    if (hasCause) return isNewSite ? Priority.site : Priority.instance;
    if (tried >= SHORT_PLANS) return Priority.last;
    if (isAxeRule(property)) return tried > 0 ? Priority.last : Priority.thorough;
    const { findings } = this.#session.context.result;
    const isKnown = findings.some((finding) => finding.property === property && finding.tier === tier);
    if (tried > 0) return isKnown ? Priority.last : Priority.again;
    if (this.#replayed.has(causeOf(suspicion))) return Priority.again;
    return isKnown || this.#replayed.has(property) ? Priority.control : Priority.soon;
  }

  #isUntriedViolation(suspicion: Suspicion, reported: Set<string>): boolean {
    const { tier, property } = suspicion.fault;
    const isFirst = this.#attemptsOf(suspicion).tried === 0 && !reported.has(causeOf(suspicion));
    return tier === "violation" && !isAxeRule(property) && isFirst;
  }

  #isOnWay(suspicion: Suspicion): boolean {
    const { plans, tried, needsOwnLoad } = this.#attemptsOf(suspicion);
    if (tried > 0 || needsOwnLoad || isAxeRule(suspicion.fault.property)) return false;
    return canGoOn(this.#session, plans[0] ?? []) && !this.#session.findingLog.hasEnoughLike(suspicion.fault);
  }

  async #replay(suspicion: Suspicion): Promise<void> {
    const session = this.#session;
    const attempts = this.#attemptsOf(suspicion);
    const plan = attempts.plans[attempts.tried] ?? [];
    const goesOn = !attempts.needsOwnLoad && canGoOn(session, plan);
    session.recorder.activity = `Confirming ${suspicion.fault.property}`;
    const result = await this.replayTime.of(() => replayPlan(session, suspicion, plan, this.#frontier, goesOn));
    if (goesOn && result === "absent") attempts.needsOwnLoad = true;
    else attempts.tried++;
    this.#replayed.add(suspicion.fault.property).add(causeOf(suspicion));
    if (result === "recurred" && (attempts.tried > 1 || mayBeginLater(suspicion, plan))) {
      this.#shrinkings.push({ tries: shrinking(session, suspicion, plan, this.#frontier), keys: session.trail.length });
      this.#shrinkings.sort((a, b) => a.keys - b.keys);
    }
    if (result === "cleared") session.findingLog.withdraw(suspicion);
    if (suspicion.status === "suspected" && attempts.tried >= attempts.plans.length) this.#reportSeenOnce(suspicion);
  }

  #reportSeenOnce(suspicion: Suspicion): void {
    const { findingLog } = this.#session;
    findingLog.reportSeenOnce(suspicion, essentialSteps(suspicion, findingLog));
  }
}
