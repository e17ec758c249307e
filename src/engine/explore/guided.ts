/** The guided strategy. It has no randomness, and looks at the clock only to decide how to spend the end of its time. */

import { type Frontier, identityOf, originOf, type Trial } from "../../core/protocol/frontier.ts";
import type { ExploreTask } from "../../core/protocol/task.ts";
import type { Audit } from "../axe/audit.ts";
import { isOutOfTime } from "../driver/run-end.ts";
import { SEARCH } from "../session/policy.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";
import { Actor } from "./actor.ts";
import { awaitArrivals, awaitControl } from "./arrivals.ts";
import { Confirmer } from "./confirm.ts";
import { isDue, progressOf } from "./coverage.ts";
import { afterVanishing, LostControls, withStandIn } from "./lost-controls.ts";
import { canBegin, isAtEndOfRoute, isAtHand, isReady, nextTrial } from "./next-trial.ts";
import { planToReturn } from "./routes.ts";
import { Sampling } from "./sampling.ts";
import { runScript } from "./scripts.ts";
import { Survey } from "./survey.ts";
import { isTimeToConfirm, MeanTime } from "./time-left.ts";
import { Priority } from "./trial.ts";
import { isWalked } from "./walks.ts";

/** After this many steps the page is loaded afresh, which bounds the trail and what has piled up in the page. */
const STEPS_PER_LOAD = 400;
/** So many layers are closed, at most, to get back without a load. */
const LAYERS_CLOSED = 3;
/** A search is given up only if its trials would not fit in the time left even at this pace. */
const QUICK_TRIAL_MS = 100;
/** A worker that is killed loses the trials of this long at most. */
const SAVE_EVERY_MS = 2_000;

const AXE_TRIAL = {
  key: "axe",
  priority: Priority.control - 0.1,
  activity: "Running axe-core",
  script: { kind: "axe" },
} as const;

export class Guided {
  readonly confirmer: Confirmer;
  readonly #session: Session;
  readonly #frontier: Frontier;
  readonly #audit: Audit | undefined;
  readonly #isGated: boolean;
  readonly #actor: Actor;
  readonly #sampling: Sampling;
  readonly #survey: Survey;
  readonly #trialTime = new MeanTime();
  /** By finding id: the trial that first showed the fault. */
  readonly #sources = new Map<string, Trial>();
  /** Routes that failed from a fresh load. */
  readonly #deadEnds = new Set<string>();
  readonly #lost = new LostControls();
  #current: Trial | undefined;
  #savedAtMs = -Infinity;
  /** Until a control fails to come: the page then shows other controls on each load. */
  #isWorthWaiting = true;

  /** It keeps `frontier` current. */
  constructor(session: Session, frontier: Frontier, { lessons = [], known }: ExploreTask, audit?: Audit) {
    this.#isGated = known.length > 0;
    this.#session = session;
    this.#frontier = frontier;
    this.#audit = audit;
    this.#actor = new Actor(session, frontier);
    this.#sampling = new Sampling(frontier, lessons);
    this.#survey = new Survey(session, frontier, this.#sampling, this.#lost);
    session.recorder.controls = progressOf(frontier);
    this.confirmer = new Confirmer(session, frontier);
    if (audit && session.canReload) {
      this.#survey.add(AXE_TRIAL);
      audit.postponePage(frontier.queue.some(({ script }) => script.kind === "axe"));
    }
  }

  /**
   * Begins on a page that has just been loaded. Resolves to whether it got to its end before it had to stop. It leaves
   * `reserveMs` of the budget unused, unless that is enough to get there. It shortens no witness.
   */
  async run(reserveMs = 0): Promise<boolean> {
    const session = this.#session;
    if (session.canReload) session.continueAs({ ...SEARCH, returnTo: (trail) => this.#returnTo(trail) });
    const stopListening = session.onStep((judged) => this.#hear(judged));
    try {
      this.#hear(session.trail[0] as JudgedStep);
      await this.#actor.followUps.pursue();
      return await this.#work(reserveMs);
    } catch (error) {
      if (isOutOfTime(error, session.context.signal) && this.#isAtEnd) return true;
      throw error;
    } finally {
      stopListening();
      this.#save();
    }
  }

  get #due(): Trial[] {
    return this.#frontier.queue.filter((trial) => isDue(this.#frontier, trial));
  }

  /** Every trial is done and every cause confirmed. A gate tells instances apart, so it needs each of them. */
  get #isAtEnd(): boolean {
    const confirmer = this.confirmer;
    return this.#due.length === 0 && (this.#isGated ? confirmer.violations.length === 0 : confirmer.hasEveryCause);
  }

  async #work(reserveMs: number): Promise<boolean> {
    const session = this.#session;
    for (let hasReplayed = false; ; ) {
      session.recorder.controls = progressOf(this.#frontier);
      if (session.recorder.elapsedMs - this.#savedAtMs >= SAVE_EVERY_MS) this.#save();
      this.#frontier.queue.unshift(...this.#lost.takeNear(session));
      const isLate = session.remainingMs < reserveMs;
      if (isLate && this.#isAtEnd) return true;
      if (this.#mustConfirm(reserveMs) && (await this.confirmer.confirmViolation())) continue;
      const trial = nextTrial(session, this.#due);
      // The page is as good as new after most replays, so a load that is owed anyway serves one of them first.
      const isLoadOwed: boolean = trial !== undefined && !trial.fresh && !isAtHand(session, trial) && !hasReplayed;
      hasReplayed = await this.confirmer.workBefore(trial?.priority ?? Priority.shrink, isLoadOwed);
      if (hasReplayed) continue;
      if (!trial) return true;
      if (isLate && this.#due.length * QUICK_TRIAL_MS > session.remainingMs) return false;
      await this.#trialTime.of(() => this.#perform(trial));
    }
  }

  #mustConfirm(reserveMs: number): boolean {
    const { remainingMs, context } = this.#session;
    const { violations, replayTime } = this.confirmer;
    return isTimeToConfirm({
      budgetMs: context.settings.budgetMs,
      leftMs: remainingMs - reserveMs,
      trialsMs: this.#due.length * this.#trialTime.meanMs,
      replaysMs: violations.length * replayTime.meanMs,
    });
  }

  #hear(judged: JudgedStep): void {
    this.#survey.look(judged);
    const trial = this.#current;
    if (!trial || judged.faults.length === 0 || "load" in judged.step.action) return;
    for (const { id } of judged.faults) if (!this.#sources.has(id)) this.#sources.set(id, trial);
    const identity = originOf(trial) ?? "";
    const origin = this.#frontier.controls[identity];
    if (origin) origin.faulty = true;
    if (origin?.region) this.#sampling.noteFault(origin.region, identity);
  }

  /** A suspicion's trail is not kept, so the trial that raised it is queued again. */
  #save(): void {
    const { context, recorder } = this.#session;
    const unsettled = this.confirmer.open.flatMap(({ fault }) => this.#sources.get(fault.id) ?? []);
    const queue = [...new Set([...unsettled, ...this.#frontier.queue])];
    context.emit({ type: "frontier", frontier: structuredClone({ ...this.#frontier, queue }) });
    this.#savedAtMs = recorder.elapsedMs;
  }

  /** The trial stays in the queue until it is over, so that a run that ends in the middle of it does it again. */
  async #perform(trial: Trial): Promise<void> {
    const [session, { script, at, isDetour }] = [this.#session, trial];
    const control = script.kind === "control" && at ? this.#frontier.controls[identityOf(at)] : undefined;
    const isNeedless =
      script.kind === "walk" ? isWalked(this.#frontier, script.view) : isDetour && control?.fate === "exercised";
    session.recorder.activity = trial.activity;
    this.#current = trial;
    if (script.kind === "axe") await this.#audit?.scanPage();
    else if (!isNeedless) {
      const isThere = await (isDetour ? this.#takeDetour(trial) : this.#getTo(trial));
      const from = session.trail.length;
      session.beginTask();
      const done = isThere ? trial : control && !session.needsReload ? withStandIn(session.state, trial) : undefined;
      const isDone = done !== undefined && (await runScript(this.#actor, done)) !== false;
      if (at && control && control.fate !== "exercised") {
        const steps = session.trail.slice(from);
        if (isDone) control.fate = isThere ? "exercised" : "sampled";
        else control.fate = { reason: this.#lost.whyNotReached(session, trial, at, steps) };
        const detour = done ? afterVanishing(trial, steps) : this.#lost.lose(trial);
        if (detour && !isDone && session.canReload) this.#frontier.queue.push(detour);
        const key = steps.find(({ step }) => step.before.pressed !== step.after.pressed);
        if (key && control.template) this.#sampling.noteEffect(control.template, key.step);
      }
    }
    this.#current = undefined;
    this.#frontier.queue.splice(this.#frontier.queue.indexOf(trial), 1);
  }

  /** A detour that fails is not taken for the other controls that were seen with this one. */
  async #takeDetour(trial: Trial): Promise<boolean> {
    const session = this.#session;
    const way = JSON.stringify(trial.route);
    if (this.#deadEnds.has(way)) return false;
    await session.load(session.policy);
    await this.#actor.travelWhole(trial.route, trial.at);
    if (!isReady(session.state, trial)) this.#deadEnds.add(way);
    return !this.#deadEnds.has(way);
  }

  async #returnTo(trail: JudgedStep[]): Promise<boolean> {
    const plan = planToReturn(trail);
    const last = plan.pop()?.at;
    return (await this.#actor.travel(plan, last ?? undefined)) && (!last || (await this.#actor.goTo(last)));
  }

  /** By closing layers and following the route where that works, and otherwise by a fresh load. */
  async #getTo(trial: Trial): Promise<boolean> {
    const [session, actor] = [this.#session, this.#actor];
    const { at, layer, route, fresh } = trial;
    const isUntouched = session.trail.length === 1;
    const isWorn = session.needsReload || session.trail.length > STEPS_PER_LOAD || fresh === true;
    if (!session.canReload || !(isWorn || isUntouched)) {
      for (let i = 0; i < LAYERS_CLOSED && !canBegin(session.state, trial); i++) if (!(await actor.closeLayer())) break;
      if (isReady(session.state, trial) || (!session.canReload && !at && !layer)) return true;
      const hasFollowed = canBegin(session.state, trial) && (await actor.travel(route, at));
      // What an earlier trial left may have made the route send a write.
      if (hasFollowed && isAtEndOfRoute(session.state, trial) && !session.isPageSpent) return true;
    }
    const way = JSON.stringify([route, at, layer]);
    if (!session.canReload || this.#deadEnds.has(way)) return false;
    if (!isUntouched) await session.load(session.policy);
    const first = route[0]?.at ?? at;
    await awaitArrivals(session, this.#frontier, first);
    if (first && this.#isWorthWaiting) this.#isWorthWaiting = await awaitControl(session, first);
    const hasTravelled = isReady(session.state, trial) || (await actor.travel(route, at));
    if (hasTravelled && at) await awaitArrivals(session, this.#frontier, at);
    // A control may be transparent until it is scrolled to, which focus does.
    const isThere =
      hasTravelled && (isAtEndOfRoute(session.state, { ...trial, showsOnFocus: true }) || (!at && !layer));
    if (!isThere) this.#deadEnds.add(way);
    return isThere;
  }
}
