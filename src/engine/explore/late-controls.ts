/** Decides which controls come late with each load, and has the Tab ring walked again with them. */

import type { Frontier } from "../../core/protocol/frontier.ts";
import { type Locator, movesFocus } from "../../core/trace/action.ts";
import { isInPage, locate, locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import type { State, Transition } from "../../core/trace/state.ts";
import type { Suspicion } from "../session/finding-log.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";
import { arrivalsIn, awaitControl, SLACK_MS, sinceLoadMs } from "./arrivals.ts";
import { operates, revealerOf } from "./prerequisites.ts";
import { type Draft, mark, Priority } from "./trial.ts";
import { markWalked, walksOfView } from "./walks.ts";

/** What comes later than this after a load is not waited for on other loads. */
const LATEST_ARRIVAL_MS = 15_000;
/** A feed may bring new kinds of control for ever. The Tab ring is walked again only this often. */
const LATE_WALKS = 3;

/** The control went as focus moved on. So focus had brought it, as it does a field's calendar, and the load had not. */
function leavesWithFocus({ action, before, after, viewReplaced }: Transition, at: Locator): boolean {
  return movesFocus(action) && !viewReplaced && isInPage(before, at) && !isInPage(after, at);
}

/** A wait runs the page's timers ahead. What they bring to an untouched page is waited for once, this long, in real time. */
const TIMER_CONTENT_MS = 6_000;

export function trialsOfTimers(step: Transition, trail: JudgedStep[]): Draft[] {
  const [first] = trail.some((each) => operates(each.step)) ? [] : arrivalsIn(step);
  if (!first) return [];
  return [
    {
      key: "timers' content",
      priority: Priority.more,
      activity: "Waiting for what the page's timers bring",
      script: { kind: "arrival", of: locatorOf(step.after, first) },
      fresh: true,
    },
  ];
}

export const awaitTimers = (session: Session, control: Locator): Promise<boolean> =>
  awaitControl(session, control, TIMER_CONTENT_MS);

/** How long earlier loads were watched. What they did not bring in that time does not come with the load. */
export class LoadWatch {
  #earlierMs = 0;
  #currentMs = 0;
  #hasLeftView = false;

  note({ action, viewReplaced }: Transition, afterMs: number): void {
    if ("load" in action) [this.#earlierMs, this.#hasLeftView] = [Math.max(this.#earlierMs, this.#currentMs), false];
    else this.#hasLeftView ||= viewReplaced;
    if (!this.#hasLeftView) this.#currentMs = afterMs;
  }

  mayComeWithLoad(afterMs: number): boolean {
    return afterMs <= LATEST_ARRIVAL_MS && afterMs + SLACK_MS > this.#earlierMs;
  }
}

export class LateControls {
  readonly #session: Session;
  readonly #frontier: Frontier;
  readonly #loadWatch = new LoadWatch();
  /** By view: the late controls that are the only reason to walk it. */
  readonly #walkedFor = new Map<string, Frontier["late"]>();
  #walks = 0;

  constructor(session: Session, frontier: Frontier) {
    this.#session = session;
    this.#frontier = frontier;
  }

  /** Call it for every step. */
  note(step: Transition): void {
    const frontier = this.#frontier;
    this.#loadWatch.note(step, sinceLoadMs(this.#session));
    const gone = frontier.late.filter(({ at }) => leavesWithFocus(step, at));
    frontier.late = frontier.late.filter((each) => !gone.includes(each));
    for (const [view, late] of this.#walkedFor) {
      if (late.every((each) => gone.includes(each))) markWalked(frontier, view);
    }
  }

  /** Controls that came late outdate what was found of the Tab order without them. Returns the walks that they call for. */
  welcome(state: State, arrivals: NodeFacts[]): Draft[] {
    const { findingLog, trail, canReload } = this.#session;
    const afterMs = sinceLoadMs(this.#session);
    const unknown = arrivals.filter(
      ({ id, signature }) => revealerOf(trail, state, id) <= 0 && mark(this.#frontier, `arrival of ${signature}`),
    );
    if (unknown.length === 0 || !this.#loadWatch.mayComeWithLoad(afterMs)) return [];
    const late = unknown.map((node) => ({ at: locatorOf(state, node), afterMs }));
    this.#frontier.late.push(...late);
    if (this.#walks++ >= LATE_WALKS || !canReload) return [];
    const outdated = findingLog.all.filter((suspicion) => this.#isOutdatedBy(late, suspicion));
    for (const suspicion of outdated) findingLog.forget(suspicion);
    const view = `page with ${unknown[0]?.signature}`;
    if (outdated.length === 0) this.#walkedFor.set(view, late);
    return walksOfView(trail[0]?.step.after ?? state, view, undefined).map((draft) => ({ ...draft, fresh: true }));
  }

  #isOutdatedBy(late: Frontier["late"], { fault, trail }: Suspicion): boolean {
    const seenIn = trail.at(-1)?.step.after;
    const isOfOrder = this.#session.findingLog.propertyOf(fault)?.experiment?.walk !== undefined;
    const isOfView = trail.every(({ step }) => !step.viewReplaced && step.after.layers.length === 0);
    return isOfOrder && isOfView && seenIn !== undefined && !late.every(({ at }) => locate(seenIn, at));
  }
}
