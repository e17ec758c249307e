import type { z } from "zod";
import { CONDITION_KEYS, type Condition } from "./conditions.ts";
import { plural } from "./plural.ts";
import type { actionSchema, locatorSchema, witnessActionSchema } from "./schema/step.ts";

export type Locator = z.infer<typeof locatorSchema>;
export type WitnessAction = z.infer<typeof witnessActionSchema>;
export type Action = z.infer<typeof actionSchema>;
export type Probe = Extract<Action, { probe: object }>["probe"];
export type ProbeKind = Probe["kind"];

export const keyOf = (action: Action): string | undefined => ("key" in action ? action.key : undefined);

export const isTab = (action: Action): boolean => keyOf(action) === "Tab" || keyOf(action) === "Shift+Tab";

/** It does nothing but move focus. */
export const movesFocus = (action: Action): boolean => isTab(action) || "focus" in action;

export const isArrow = (action: Action): boolean => keyOf(action)?.startsWith("Arrow") ?? false;

export const isActivation = (action: Action): boolean =>
  keyOf(action) === "Enter" || keyOf(action) === "Space" || ("pointer" in action && action.pointer === "keyless");

export const isTyping = (action: Action): boolean =>
  "text" in action || "typed" in action || [...(keyOf(action) ?? "")].length === 1;

/** While idle, timers up to this long are run early. A longer one, such as a session's time limit, is left alone. */
export const LONGEST_TIMER_MS = 60_000;

export const isIdle = (action: Action): action is Extract<Action, { idle: number }> => "idle" in action;

export const probeOf = (action: Action, kind: ProbeKind): Probe | undefined =>
  "probe" in action && action.probe.kind === kind ? action.probe : undefined;

export const conditionOf = (action: Action): Condition | "none" | undefined =>
  "condition" in action ? action.condition : undefined;

/** The element that a probe, a hover or a click is aimed at. */
export function aimOf(action: Action): Locator | undefined {
  if ("probe" in action) return action.probe.target;
  return "pointer" in action || "condition" in action ? action.target : undefined;
}

/** The action in a few words, as reports and the panel show it. */
export function describeAction(action: Action): string {
  if ("key" in action) return action.key;
  if ("text" in action) return `type "${action.text}"`;
  if ("typed" in action) return `typed ${plural(action.typed, "character")}`;
  if ("back" in action) return "Back";
  if ("condition" in action) return CONDITION_KEYS[action.condition];
  if ("idle" in action) return `wait up to ${action.idle / 1000} s`;
  if ("probe" in action) return action.probe.kind === "focus-pixels" ? "compare pixels" : action.probe.kind;
  if ("pointer" in action) return action.pointer === "click" ? "click" : "activate without a key";
  if ("load" in action) return "load";
  return "focus" in action ? "set focus" : "wait";
}
