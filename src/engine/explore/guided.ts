/** The guided strategy. It has no randomness and never looks at the clock, so a run cut short is a prefix of a whole one. */

import { isAxeRule } from "../../core/findings/gate/modes.ts";
import { isAtRest } from "../../core/model/layers.ts";
import type { State } from "../../core/trace/state.ts";
import type { Suspicion } from "../session/finding-log.ts";
import { SEARCH } from "../session/policy.ts";
import type { Session } from "../session/session.ts";
import { Actor, canUse } from "./actor.ts";
import { confirm, shrink } from "./confirm.ts";
import { layerKey, layerToExplore } from "./layer-tasks.ts";
import { Survey } from "./survey.ts";
import { Priority, type Queued } from "./trial.ts";

/** After this many steps the page is loaded afresh, which bounds the trail and what has piled up in the page. */
const STEPS_PER_LOAD = 400;
const ESCAPES = 3;

function isReady(state: State, { at, layer, route }: Queued): boolean {
  const top = layerToExplore(state);
  // A layer's tasks begin with focus where opening it put it.
  if (layer)
    return (
      top !== undefined &&
      layerKey(top) === layer &&
      (state.via?.opened.some((each) => layerKey(each) === layer) ?? false)
    );
  if (at) return canUse(state, at);
  return route.length === 0 && isAtRest(state) && (state.via?.observation.keyframe ?? false);
}

export class Guided {
  readonly survey: Survey;
  readonly #session: Session;
  readonly #actor: Actor;

  constructor(session: Session) {
    this.#session = session;
    this.#actor = new Actor(session);
    this.survey = new Survey(session);
  }

  async run(): Promise<void> {
    const session = this.#session;
    session.onStep((judged) => this.survey.look(judged));
    for (const judged of session.trail.slice(-1)) this.survey.look(judged);
    await this.#actor.followUps.pursue();
    for (;;) {
      await this.#confirmSuspicions();
      const task = this.#takeNext();
      if (!task) return;
      session.recorder.activity = task.activity;
      const isThere = task.anywhere === true || (await this.#getTo(task));
      session.beginTask();
      const done = isThere && (await task.run(this.#actor)) !== false;
      if (task.exercises && task.at)
        this.survey.record(task.at, done ? "exercised" : { reason: "it could not be reached again" });
    }
  }

  /** The most promising task, and of those, one that can be done without leaving. */
  #takeNext(): Queued | undefined {
    const { queue } = this.survey;
    const { state, needsReload } = this.#session;
    const best = queue.reduce((lowest, { priority }) => Math.min(lowest, priority), Infinity);
    const due = queue.filter(({ priority }) => priority === best);
    const task = (needsReload ? undefined : due.find((each) => !each.fresh && isReady(state, each))) ?? due[0];
    if (task) queue.splice(queue.indexOf(task), 1);
    return task;
  }

  /** By undoing where that works, and otherwise by a fresh load. */
  async #getTo(task: Queued): Promise<boolean> {
    const [session, actor] = [this.#session, this.#actor];
    const isUntouched = session.trail.length === 1;
    const isWorn =
      session.needsReload || session.trail.length > STEPS_PER_LOAD || (task.fresh === true && !isUntouched);
    if (!isWorn || !session.canReload) {
      if (isReady(session.state, task)) return true;
      const canBegin = (): boolean =>
        task.route.some(({ at }) => at && canUse(session.state, at)) || isReady(session.state, task);
      for (let i = 0; i < ESCAPES && !canBegin() && layerToExplore(session.state); i++) {
        session.beginTask();
        if ((await actor.press("Escape"))?.step.closed.length === 0) break;
      }
      if (isReady(session.state, task) || (!session.canReload && !task.at && !task.layer)) return true;
      if (canBegin() && (await actor.travel(task.route)) && isReady(session.state, task)) return true;
    }
    if (!session.canReload) return false;
    await session.load(SEARCH);
    return (await actor.travel(task.route)) && (isReady(session.state, task) || (!task.at && !task.layer));
  }

  /** Violations are confirmed at once. The rest wait their turn, as do those that a later key may yet clear. */
  async #confirmSuspicions(): Promise<void> {
    const { findingLog } = this.#session;
    const isOpen = (suspicion: Suspicion): boolean =>
      suspicion.status === "suspected" && !findingLog.isExplained(suspicion);
    // The latest first, since a replay of the longest trail passes the others on its way.
    for (const suspicion of findingLog.all.filter(isOpen).reverse()) {
      const { fault } = suspicion;
      const run = async (): Promise<void> => {
        const plan = isOpen(suspicion) ? await confirm(this.#session, suspicion) : undefined;
        if (plan) this.#later(`shrink ${fault.id}`, Priority.last, () => shrink(this.#session, suspicion, plan));
      };
      const isReview = fault.tier === "review";
      if (isAxeRule(fault.property)) this.#later(`confirm ${fault.id}`, isReview ? Priority.last : Priority.more, run);
      else if (isReview) this.#later(`confirm ${fault.id}`, Priority.thorough, run);
      else if (findingLog.propertyOf(fault)?.withdrawnIfReached) this.#later(`confirm ${fault.id}`, Priority.soon, run);
      else await run();
    }
  }

  #later(key: string, priority: number, run: () => Promise<void>): void {
    this.survey.add({ key, priority, activity: "Confirming", anywhere: true, run }, () => []);
  }
}
