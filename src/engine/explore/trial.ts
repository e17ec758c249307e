import type { Locator } from "../../core/trace/action.ts";
import type { Actor } from "./actor.ts";
import type { Plan } from "./plan.ts";

/** Tasks are done in this order, so that a short budget goes to the most promising. */
export const Priority = {
  /** Open obligations of a layer, and the first Tabs of a view. */
  now: 0,
  /** Confirming what those tasks might yet have cleared. */
  soon: 0.5,
  /** The first of each kind of control that has a state or opens something. */
  widget: 1,
  /** The first of each other kind of control. */
  control: 2,
  /** Second keys, forms, probes and further instances. */
  more: 3,
  thorough: 4,
  last: 5,
} as const;

export interface Trial {
  /** A task with the same key is never added again. */
  key: string;
  priority: number;
  /** What it does, in a few words. */
  activity: string;
  /** The element that must be in use for it to run. */
  at?: Locator;
  /** The signature of the layer that must be on top. */
  layer?: string;
  /** It needs the page as its route leaves it after a load. */
  fresh?: true;
  /** It finds its own way, from a load of its own. */
  anywhere?: true;
  /** It exercises the control `at`. */
  exercises?: true;
  run(actor: Actor): Promise<unknown>;
}

export interface Queued extends Trial {
  route: Plan;
}
