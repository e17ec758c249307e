import type { Checkpoint } from "./checkpoint.ts";
import { plural } from "./plural.ts";

/** Where to find an element again after a re-render or a reload. */
export interface Locator {
  signature: string;
  role: string;
  name: string;
  /** Its position among the elements that share its signature and name. */
  index: number;
  /** Its signature without the name, for an element that has none and may be given one. */
  place?: string;
}

/** `click` and `hover` use the real pointer; `focus-pixels` compares the screen with and without focus. */
export type ProbeKind = "click" | "hover" | "focus-pixels";

export interface Probe {
  kind: ProbeKind;
  target: Locator;
}

/** What a witness is made of. `key` is a KeyboardEvent.key name or "Space", after any "Shift+", "Control+" and so on. */
export type WitnessAction =
  | { key: string }
  | { text: string }
  | { back: true }
  | { probe: Probe }
  /** A person typed this many characters. What they typed is never recorded. */
  | { typed: number }
  /** A person's click, or the keyless activation that a screen reader sends in browse mode. */
  | { pointer: "click" | "keyless"; target?: Locator };

export type Action =
  | WitnessAction
  /** A new top document. Its observation is a keyframe. */
  | { load: string }
  /** The explorer's short cut: focus set by script. Never part of a witness. */
  | { focus: Locator }
  /** Time passed, and whatever changed has no known cause. A journey has its checkpoints judged at such a step. */
  | { wait: true; checkpoints?: Checkpoint[] };

export const keyOf = (action: Action): string | undefined => ("key" in action ? action.key : undefined);

export const isTab = (action: Action): boolean => keyOf(action) === "Tab" || keyOf(action) === "Shift+Tab";

export const isArrow = (action: Action): boolean => keyOf(action)?.startsWith("Arrow") ?? false;

export const isActivation = (action: Action): boolean =>
  keyOf(action) === "Enter" || keyOf(action) === "Space" || ("pointer" in action && action.pointer === "keyless");

export const isTyping = (action: Action): boolean =>
  "text" in action || "typed" in action || [...(keyOf(action) ?? "")].length === 1;

export const probeOf = (action: Action, kind: ProbeKind): Probe | undefined =>
  "probe" in action && action.probe.kind === kind ? action.probe : undefined;

/** The element that a probe or a click is aimed at. */
export function aimOf(action: Action): Locator | undefined {
  if ("probe" in action) return action.probe.target;
  return "pointer" in action ? action.target : undefined;
}

/** The action in a few words, as reports and the panel show it. */
export function describeAction(action: Action): string {
  if ("key" in action) return action.key;
  if ("text" in action) return `type "${action.text}"`;
  if ("typed" in action) return `typed ${plural(action.typed, "character")}`;
  if ("back" in action) return "Back";
  if ("probe" in action) return action.probe.kind === "focus-pixels" ? "compare pixels" : action.probe.kind;
  if ("pointer" in action) return action.pointer === "click" ? "click" : "activate without a key";
  if ("load" in action) return "load";
  return "focus" in action ? "set focus" : "wait";
}
