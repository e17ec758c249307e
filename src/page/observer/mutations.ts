/** Collects where the page has changed since the last look, and what may have caused it. */

import type { Background } from "../../core/trace/observation.ts";
import { ask } from "../hook/channel.ts";
import { matches } from "./builtin.ts";
import { deepActiveElement, flatClosest, flatContains, flatParent, OVERLAY_TAG } from "./flat-tree.ts";
import { NATIVE_STOPS } from "./role.ts";
import { nextFrame, QUIET_FRAMES } from "./settle.ts";

export interface PendingChanges {
  background?: Background;
  /** Their children or text changed. */
  filled: Set<Element>;
  /** With each attribute's value before its first change. */
  restyled: Map<Element, Map<string, string | null>>;
  /** Their role or states changed with no attribute. */
  restated: Set<Element>;
  /** Those of `restyled` on which the page has only noted that there was input. */
  marked: Set<Element>;
  /** What the action has changed. A look round background changes must not take it for one of them. */
  deferred?: Set<Element>;
}

export type MutationListener = (
  records: MutationRecord[],
  backgroundOf: (element: Element) => Background | undefined,
) => void;

const clean = (background?: Background): PendingChanges => ({
  background,
  filled: new Set(),
  restyled: new Map(),
  restated: new Set(),
  marked: new Set(),
});

const elementsOf = ({ filled, restyled, restated }: PendingChanges): Set<Element> =>
  new Set([...filled, ...restyled.keys(), ...restated]);

const OPTIONS = { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true };

export function elementOf({ target }: MutationRecord): Element | null {
  if (target instanceof Element) return target;
  if (target instanceof ShadowRoot) return target.host;
  return target instanceof Document ? target.documentElement : flatParent(target);
}

const isOurs = (node: Node): boolean => node instanceof Element && node.localName === OVERLAY_TAG;

const concernsOverlay = ({ target, type, addedNodes, removedNodes }: MutationRecord): boolean =>
  isOurs(target) || (type === "childList" && [...addedNodes, ...removedNodes].every(isOurs));

/**
 * Many pages note on their root whether keys or the pointer are in use, or what has focus. A change in a `click` event is
 * no such note: it may switch the theme.
 */
const notesInput = (element: Element): boolean =>
  matches(element, "html,body") && /^(key|pointer|mouse|touch|focus|blur)/.test(window.event?.type ?? "");

export class Mutations {
  /** Goes up with each change that is not background. */
  count = 0;
  /** Elements seen to change with no key pressed. */
  readonly selfUpdating = new Set<Element>();
  readonly #observer = new MutationObserver((records) => this.#hear(records));
  readonly #listener: MutationListener;
  #pending = { surely: clean("surely"), maybe: clean("maybe"), own: clean() };
  /** Elements whose inline style the page has set by itself. */
  readonly #selfAnimated = new WeakSet<Element>();

  constructor(listener: MutationListener) {
    this.#listener = listener;
    this.watch(document);
  }

  watch(root: Node): void {
    this.#observer.observe(root, OPTIONS);
  }

  stop(): void {
    this.#observer.disconnect();
  }

  /** Its `ElementInternals` have changed. */
  noteInternals(element: Element): void {
    const pending = this.#pending[this.#backgrounds()(element) ?? "own"];
    if (!pending.background) this.count++;
    pending.restated.add(element);
  }

  isSelfUpdating(element: Element): boolean {
    return this.selfUpdating.size > 0 && flatClosest(element, (each) => this.selfUpdating.has(each)) !== null;
  }

  /** The action has set the inline style of a box with controls in it, away from focus, as a scripted fade does. */
  get movesControls(): boolean {
    const focus = deepActiveElement();
    return [...this.#pending.own.restyled].some(
      ([element, attributes]) =>
        attributes.has("style") && element.querySelector(NATIVE_STOPS) !== null && !flatContains(element, focus),
    );
  }

  /** Background first, so that a wide look for the action's effects does not find it. */
  take(): PendingChanges[] {
    this.#hear(this.#observer.takeRecords());
    const { surely, maybe, own } = this.#pending;
    this.#pending = { surely: clean("surely"), maybe: clean("maybe"), own: clean() };
    for (const element of own.filled) maybe.filled.delete(element);
    for (const element of own.restyled.keys()) maybe.restyled.delete(element);
    const background = [surely, maybe].filter((each) => elementsOf(each).size > 0);
    if (background.length === 0) return [own];
    const acted = elementsOf(own).difference(own.marked.difference(own.filled));
    return [...background.map((each) => ({ ...each, deferred: acted.difference(each.filled) })), own];
  }

  /** For changes that have just been made. */
  #backgrounds(): (element: Element) => Background | undefined {
    const afterOldTimer = ask("work")?.inBackground ?? false;
    return (element) => {
      const selfUpdating = this.isSelfUpdating(element);
      return selfUpdating && afterOldTimer ? "surely" : selfUpdating || afterOldTimer ? "maybe" : undefined;
    };
  }

  /** A library may draw all its animations in one loop, which is older than the key that asks for one. */
  async #followAnimation(elements: Element[]): Promise<void> {
    if (!elements.some((each) => this.#selfAnimated.has(each)) && ask("adopt")?.adopted) {
      const { count } = this;
      for (let frames = 0; frames < QUIET_FRAMES && this.count === count; frames++) await nextFrame();
      if (this.count !== count) return;
      ask("release");
    }
    for (const element of elements) this.#selfAnimated.add(element);
  }

  #hear(all: MutationRecord[]): void {
    const records = all.filter((record) => !concernsOverlay(record));
    if (records.length === 0) return;
    const backgroundOf = this.#backgrounds();
    const animated = new Set<Element>();
    for (const record of records) {
      const element = elementOf(record);
      if (!element) continue;
      const pending = this.#pending[backgroundOf(element) ?? "own"];
      if (!pending.background) this.count++;
      else if (record.attributeName === "style") animated.add(element);
      if (record.attributeName === null) {
        pending.filled.add(element);
        continue;
      }
      if (!notesInput(element)) pending.marked.delete(element);
      else if (!pending.restyled.has(element)) pending.marked.add(element);
      const earlier = pending.restyled.get(element) ?? new Map<string, string | null>();
      if (!earlier.has(record.attributeName)) earlier.set(record.attributeName, record.oldValue);
      pending.restyled.set(element, earlier);
    }
    if (animated.size > 0) void this.#followAnimation([...animated]);
    this.#listener(records, backgroundOf);
  }
}
