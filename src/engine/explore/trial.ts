import type { Frontier, Trial } from "../../core/protocol/frontier.ts";
import { hash } from "../../core/trace/hash.ts";

/** Trials and replays are done in this order, so that a short budget goes to the most promising. */
export const Priority = {
  /** The first keys in a layer, and the first Tabs of a view. */
  now: 0,
  /** The first replay of each cause of a violation. */
  soon: 0.5,
  /** The main key of buttons, and of controls that have a state or open something. */
  widget: 1,
  /** The main key of other controls. */
  control: 2,
  /** Second plans. Every kind of control has had its main key by now. */
  again: 2.9,
  /** Second keys, probes and further instances of a template. */
  more: 3,
  /** The first replay of a confirmed cause in another part of the page, which may need a fix of its own. */
  site: 3.5,
  thorough: 4,
  last: 5,
  /** From here on come the replays that a complete search can do without. No trial waits for them. */
  review: 6,
  /** Other replays of a confirmed violation's cause. No visit under a condition waits for these or the later ones. */
  instance: 6.5,
  /** These two come after the conditions. */
  shrink: 7,
  reviewInstance: 8,
} as const;

/** A trial whose route has yet to be worked out. One with the same `key` is never queued again. */
export type Draft = Omit<Trial, "route"> & { key: string };

export const isMarked = ({ marks }: Frontier, key: string): boolean => hash(key) in marks;

/** Returns whether this is the first time in the run that the key is marked. */
export function mark(frontier: Frontier, key: string): boolean {
  const isFirst = !isMarked(frontier, key);
  frontier.marks[hash(key)] = true;
  return isFirst;
}
