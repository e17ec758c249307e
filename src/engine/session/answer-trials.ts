/**
 * A held write costs a verdict only if the page waits on its answer to do something that a user would notice. To learn
 * that, the write is given a made-up success, on the copy, and the page is watched.
 */
import { receiverOf } from "../../core/guard/risk-of-action.ts";
import type { Action } from "../../core/trace/action.ts";
import type { NodeId } from "../../core/trace/node.ts";
import { extend, type Observation, type SideEffect } from "../../core/trace/observation.ts";
import type { State, Transition } from "../../core/trace/state.ts";
import type { Driver } from "../driver/driver.ts";

const isHeldWrite = ({ kind }: SideEffect): boolean => kind === "blocked-write";

const shows = (before: Observation, after: Observation): boolean =>
  after.keyframe === true ||
  after.effects.length > 0 ||
  after.focus?.node !== before.focus?.node ||
  after.page.url !== before.page.url ||
  after.events.some(({ type, background }) => type !== "key" && background !== "surely");

export class AnswerTrials {
  /** By the place of their control and their endpoints, writes whose answers the page has used. These stay pending. */
  readonly #awaited = new Set<string>();
  /** Layers that opened with a write pending, as a progress dialog does. They might have closed on its answer. */
  readonly #waitingLayers = new Map<NodeId, SideEffect>();
  readonly #tab: Driver;
  readonly #observe: () => Promise<Observation>;

  constructor(tab: Driver, observe: () => Promise<Observation>) {
    this.#tab = tab;
    this.#observe = observe;
  }

  /**
   * The observation, less its held writes if the page turns out not to wait on them. Nothing if it has acted on a
   * made-up answer: no verdict may then be taken from that document.
   */
  async sift(
    action: Action,
    state: State,
    observation: Observation,
    mayTry: boolean,
  ): Promise<Observation | undefined> {
    if (!observation.effects.some(isHeldWrite)) {
      const waiting = "load" in action ? [] : state.layers.flatMap(({ node }) => this.#waitingLayers.get(node) ?? []);
      return waiting.length > 0 ? { ...observation, effects: [...observation.effects, ...waiting] } : observation;
    }
    const endpoints = observation.effects.flatMap((effect) => (effect.kind === "blocked-write" ? effect.endpoint : []));
    const kind = `${receiverOf(action, state)?.place} ${endpoints.join().replace(/\d+/g, "")}`;
    if (!mayTry || this.#awaited.has(kind) || !this.#tab.canTryAnswers()) return observation;
    const effects = observation.effects.filter((effect) => !isHeldWrite(effect));
    let sifted: Observation = { ...observation, effects };
    const isUsed = await this.#tab.tryAnswers(async () => {
      const after = await this.#observe();
      sifted = { ...extend(sifted, after), wait: observation.wait };
      return shows(observation, after);
    });
    if (isUsed) this.#awaited.add(kind);
    return isUsed ? undefined : sifted;
  }

  /** Tells whether the page was left waiting by this committed step. */
  note({ observation, opened }: Transition): boolean {
    if (observation.keyframe) this.#waitingLayers.clear();
    const write = observation.effects.find(isHeldWrite);
    if (write) for (const { node } of opened) this.#waitingLayers.set(node, write);
    return write !== undefined;
  }
}
