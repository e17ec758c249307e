/**
 * A held write costs a verdict only if the page waits on its answer to do something that a user would notice. To learn
 * that, the write is given a made-up success, on the copy, and the page is watched.
 */
import { receiverOf } from "../../core/guard/risk-of-action.ts";
import { needsAnswer } from "../../core/model/effect.ts";
import { type Action, isIdle, isTab, probeOf } from "../../core/trace/action.ts";
import type { NodeId } from "../../core/trace/node.ts";
import { extend, type Observation, type SideEffect } from "../../core/trace/observation.ts";
import type { State, Transition } from "../../core/trace/state.ts";
import type { Driver } from "../driver/driver.ts";
import type { Policy } from "./policy.ts";

/** What the page did with a made-up answer. One that it only `read` might have shown something had it been real. */
type Use = "ignored" | "read" | "shown";

const isHeldWrite = (effect: SideEffect): effect is SideEffect & { kind: "blocked-write" } =>
  effect.kind === "blocked-write";

const endpointsOf = ({ effects }: Observation): string =>
  effects
    .flatMap((effect) => (effect.kind === "blocked-write" ? effect.endpoint : []))
    .join()
    .replace(/\d+/g, "");

/** Scrolling does not count: its events come a frame late, so they are mostly of what the key itself did. */
const shows = (before: Observation, after: Observation): boolean =>
  after.keyframe === true ||
  after.effects.length > 0 ||
  after.focus?.node !== before.focus?.node ||
  after.page.url !== before.page.url ||
  after.events.some(({ type, background }) => type !== "scroll" && background !== "surely");

/** A write that comes with such an action is seldom the control's own: apps save their state a moment after it changes. */
const operatesNothing = (action: Action): boolean =>
  isTab(action) ||
  "focus" in action ||
  "wait" in action ||
  isIdle(action) ||
  probeOf(action, "focus-pixels") !== undefined;

/** Writes of one kind go to the same endpoints, from controls in the same place. */
const kindOf = (action: Action, state: State, observation: Observation): string =>
  `${operatesNothing(action) ? "" : receiverOf(action, state)?.place} ${endpointsOf(observation)}`;

export class AnswerTrials {
  /** The page shows what a made-up answer led to, and the trace does not. No key may go to it before a load. */
  isPageSpent = false;
  /** By kind of write. One whose answer the page has used stays pending from then on. */
  readonly #uses = new Map<string, Use>();
  /** The endpoints whose answers the page has read, and shown nothing of. */
  readonly #onlyRead = new Set<string>();
  /** The endpoints that the page talks to as focus moves, as an editor does over its socket. A load would not quiet it. */
  readonly #unprompted = new Set<string>();
  /** Layers that might have closed on a pending write's answer: a progress dialog, or a form that is being saved. */
  readonly #waitingLayers = new Map<NodeId, SideEffect>();
  readonly #tab: Driver;
  readonly #observe: () => Promise<Observation>;

  constructor(tab: Driver, observe: () => Promise<Observation>) {
    this.#tab = tab;
    this.#observe = observe;
  }

  /**
   * The observation, less its held writes if the page turns out not to wait on them. A search keeps the step as it was
   * before the answer. Any other mode gets nothing if the page has used the answer, and must take the step again.
   * With no mode, no answer is made up.
   */
  async sift(
    action: Action,
    state: State,
    observation: Observation,
    mode: Policy["mode"] | undefined,
  ): Promise<Observation | undefined> {
    if (!observation.effects.some(isHeldWrite)) {
      const waiting = "load" in action ? [] : state.layers.flatMap(({ node }) => this.#waitingLayers.get(node) ?? []);
      return waiting.length > 0 ? { ...observation, effects: [...observation.effects, ...waiting] } : observation;
    }
    if (mode === "confirm" && !needsAnswer({ action, observation })) return observation;
    const [kind, endpoints] = [kindOf(action, state, observation), endpointsOf(observation)];
    // A try costs a search nothing unless the answer shows. Elsewhere it costs a load.
    const known = this.#uses.get(kind) ?? (mode !== "search" && this.#onlyRead.has(endpoints) ? "read" : "ignored");
    if (!mode || known !== "ignored" || !this.#tab.canTryAnswers()) return observation;
    let [answered, isShown] = [observation, false];
    const isUsed = await this.#tab.tryAnswers(async () => {
      const after = await this.#observe();
      answered = { ...extend(observation, after), wait: observation.wait };
      isShown = shows(observation, after);
      return isShown;
    });
    this.#uses.set(kind, isShown ? "shown" : isUsed ? "read" : "ignored");
    if (!isUsed) {
      // A click keeps its write, which may be all that shows it to work.
      const effects = answered.effects.filter((effect) => !isHeldWrite(effect) || probeOf(action, "click"));
      return { ...answered, sentWrite: true, effects };
    }
    if (!isShown) this.#onlyRead.add(endpoints);
    if (mode !== "search") return undefined;
    this.isPageSpent = isShown;
    return isShown ? observation : answered;
  }

  /** Tells whether this committed step left the page waiting for an answer that it would show. */
  note({ action, before, after, observation, opened, closed }: Transition): boolean {
    if (observation.keyframe) this.#waitingLayers.clear();
    for (const { node } of closed) this.#waitingLayers.delete(node);
    const writes = observation.effects.filter(isHeldWrite);
    const [write] = writes;
    if (!write || observation.sentWrite) return false;
    const endpoints = endpointsOf(observation);
    for (const { endpoint } of operatesNothing(action) ? writes : []) this.#unprompted.add(endpoint);
    if (!needsAnswer({ action, observation })) return false;
    const use = this.#uses.get(kindOf(action, before, observation));
    const isChatter = writes.every(({ endpoint }) => this.#unprompted.has(endpoint));
    const waits = use ? use !== "read" : !this.#onlyRead.has(endpoints) && !isChatter;
    for (const { node } of waits || !operatesNothing(action) ? after.layers : opened)
      this.#waitingLayers.set(node, write);
    return waits;
  }
}
