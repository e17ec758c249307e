/** After the keyboard search: goes back to the states that it found, and checks them under conditions. */

import { layerInUse, sceneOf } from "../../core/model/conditions.ts";
import { isAtRest } from "../../core/model/layers.ts";
import type { Frontier, Visit } from "../../core/protocol/frontier.ts";
import { type Condition, LONG_MOTION_MS } from "../../core/trace/conditions.ts";
import { plural } from "../../core/trace/plural.ts";
import { isOutOfTime } from "../driver/run-end.ts";
import { SEARCH } from "../session/policy.ts";
import type { Session } from "../session/session.ts";
import { Actor, canUse } from "./actor.ts";
import type { Confirmer } from "./confirm.ts";
import { tryNarrowLayout } from "./narrow-layout.ts";
import { followByKeys } from "./replay-plan.ts";
import { mark, Priority } from "./trial.ts";

/** The visits get this share of the time that the run took before them. Replays of what they find come on top. */
const TIME_SHARE = 1 / 3;
/** A small page is searched in less time than its visits need. */
const LEAST_MS = 8_000;
/** No visit begins with less of the budget left. */
const LAST_START_MS = 750;

const CONDITIONS_OF: Record<Visit["check"], Condition[]> = {
  layout: ["spacing", "zoom"],
  narrow: ["zoom"],
  indicator: ["focus-contrast", "forced-colors"],
  // Forced colours keep an outline.
  outline: ["focus-contrast"],
  hover: ["hover"],
  motion: ["motion"],
};

export class ConditionSearch {
  readonly #session: Session;
  readonly #frontier: Frontier;
  readonly #actor: Actor;
  readonly #confirmer: Confirmer;
  /** The conditions of visits whose state could not be reached again. */
  readonly #missed = new Set<Condition>();

  constructor(session: Session, frontier: Frontier, confirmer: Confirmer) {
    this.#session = session;
    this.#frontier = frontier;
    this.#actor = new Actor(session, frontier);
    this.#confirmer = confirmer;
  }

  /** Running out of time here does not make the keyboard search incomplete. */
  async run(): Promise<void> {
    const { recorder, context } = this.#session;
    try {
      await this.#visitAll();
    } catch (error) {
      if (!isOutOfTime(error, context.signal)) throw error;
    }
    const left = this.#due.length;
    const limit =
      this.#session.remainingMs > LAST_START_MS ? "a third of the search's time" : "what is left of the budget";
    if (left > 0) recorder.warn(`Conditions get ${limit}, which left out ${plural(left, "check")}.`);
  }

  /** The conditions under which it has made every visit. */
  get finished(): Condition[] {
    const owed = new Set(this.#due.flatMap((visit) => this.#conditionsOf(visit))).union(this.#missed);
    return this.#wanted.filter((name) => !owed.has(name));
  }

  get #wanted(): Condition[] {
    return [...new Set(this.#session.recorder.properties.flatMap(({ condition }) => condition ?? []))];
  }

  get #due(): Visit[] {
    return this.#frontier.visits
      .filter((visit) => this.#conditionsOf(visit).length > 0)
      .sort((a, b) => a.rank - b.rank);
  }

  #conditionsOf({ check }: Visit): Condition[] {
    return CONDITIONS_OF[check].filter((name) => this.#wanted.includes(name));
  }

  async #visitAll(): Promise<void> {
    const session = this.#session;
    const { recorder } = session;
    let leftMs = Math.max(recorder.elapsedMs * TIME_SHARE, LEAST_MS);
    // Those of a negative rank are made on any machine, however slow.
    const hasTime = ({ rank }: Visit): boolean => (rank < 0 || leftMs > 0) && session.remainingMs > LAST_START_MS;
    for (let [visit] = this.#due; visit && hasTime(visit); [visit] = this.#due) {
      const began = recorder.elapsedMs;
      recorder.activity = `Checking ${this.#conditionsOf(visit).join(" and ")}`;
      if (!(await this.#make(visit))) for (const name of this.#conditionsOf(visit)) this.#missed.add(name);
      this.#frontier.visits.splice(this.#frontier.visits.indexOf(visit), 1);
      // Watching motion is a wait that WCAG sets.
      if (visit.check !== "motion") leftMs -= recorder.elapsedMs - began;
      while (session.remainingMs > LAST_START_MS && (await this.#confirmer.workBefore(Priority.instance)));
    }
  }

  /** Resolves to whether it got to the visit's state. */
  async #make(visit: Visit): Promise<boolean> {
    const [session, actor] = [this.#session, this.#actor];
    const { check, at } = visit;
    if (check === "motion") return this.#watchMotion(visit);
    if (!(await this.#getTo(visit))) return false;
    if (check === "narrow")
      await tryNarrowLayout(actor, () => session.load(SEARCH).then(() => actor.travel(visit.route)));
    if (check === "narrow") return true;
    if (check === "layout") await this.#noteMotion(visit);
    if (at && check !== "hover" && !(await this.#focusOn(at))) return false;
    for (const condition of this.#conditionsOf(visit)) {
      await this.#restoreDisplay();
      session.beginTask();
      await actor.act({ condition, target: check === "hover" ? at : undefined });
    }
    return true;
  }

  /** A page may show its indicator only once it has seen a key. */
  async #focusOn(at: NonNullable<Visit["at"]>): Promise<boolean> {
    const session = this.#session;
    if (!session.trail.some(({ step }) => "key" in step.action)) await session.press("Tab", { repeats: true });
    return this.#actor.goTo(at);
  }

  async #restoreDisplay(): Promise<void> {
    if (this.#session.state.condition) await this.#session.act({ condition: "none" });
  }

  /** A scene is measured as a load and its route leave it. A control is checked wherever it is at hand. */
  async #getTo({ at, layer, route }: Visit): Promise<boolean> {
    const [session, actor] = [this.#session, this.#actor];
    const isThere = (): boolean => (at ? canUse(session.state, at) : !layer || layerInUse(session.state) !== undefined);
    const isUntouched = session.trail.every(({ step: { action } }) => "load" in action || "condition" in action);
    const mayGoOn = (at ?? layer) !== undefined || isUntouched;
    if (mayGoOn && !session.needsReload && session.policy === SEARCH) {
      await this.#restoreDisplay();
      if (at && isThere()) return true;
      if (!isAtRest(session.state)) await actor.closeLayer();
      if (isAtRest(session.state) && (await actor.travel(route)) && isThere()) return true;
    }
    await session.load(SEARCH, { repeats: true });
    return (await actor.travel(route)) && isThere();
  }

  async #noteMotion({ route, layer, rank }: Visit): Promise<void> {
    const { link, state } = this.#session;
    const scene = sceneOf(state);
    const moves = scene && (await link.portOf(scene.id)?.call("hasLongMotion", scene.id));
    if (moves && mark(this.#frontier, `visit motion ${layer ?? ""}`))
      this.#frontier.visits.push({ check: "motion", route, layer, rank: Math.max(rank, 0) + 1 });
  }

  /** It takes too long to do twice, so it is done once with a replay's care. */
  async #watchMotion({ route }: Visit): Promise<boolean> {
    const session = this.#session;
    if (session.remainingMs < LONG_MOTION_MS + LAST_START_MS) return false;
    await session.load({ mode: "check", navigation: "hold" }, { repeats: true });
    const isThere = await followByKeys(session, route, () => false, this.#frontier);
    if (isThere) await session.act({ condition: "motion" });
    return isThere;
  }
}
