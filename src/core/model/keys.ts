/** What an action was, and what it was aimed at. */
import { isActivation, isTyping, keyOf, type ProbeKind, probeOf } from "../trace/action.ts";
import { activeItem } from "../trace/composite.ts";
import { locate, remember, sameElement, successor } from "../trace/locate.ts";
import type { NodeFacts } from "../trace/node.ts";
import { takesText } from "../trace/roles.ts";
import { focused, type Transition } from "../trace/state.ts";
import { stepAtom } from "./vocabulary.ts";

/** The key, unless the browser's own picker took it. */
export const pageKey = ({ action, before }: Transition): string | undefined =>
  before.focus?.pickerOpen ? undefined : keyOf(action);

export const isProbe = ({ action }: Transition): boolean => "probe" in action;

export const editsText = ({ action }: Transition): boolean =>
  isTyping(action) || keyOf(action) === "Backspace" || keyOf(action) === "Delete";

export interface Activation {
  control: NodeFacts;
  key: string;
}

/** Enter or Space on a control. Space in a text field, and Enter in a text area, only write. */
export function activationOf(step: Transition): Activation | undefined {
  const { action, before } = step;
  if (!isActivation(action) || before.focus?.pickerOpen) return undefined;
  const key = keyOf(action) ?? "Enter";
  const clicked = "pointer" in action && action.target ? locate(before, action.target) : undefined;
  const control = "pointer" in action ? clicked : activeItem(before, before.focus?.node);
  const holder = focused(before);
  if (!control || (holder && takesText(holder) && key === "Space")) return undefined;
  return control.field?.type === "textarea" || control.field?.type === "rich" ? undefined : { control, key };
}

export const activationsIn = (step: Transition): Activation[] => [activationOf(step) ?? []].flat();

/** Unknown after any other action, because the key was then not tried. */
export const presses = stepAtom("presses", (step, key: string) => keyOf(step.action) === key || undefined);

export const pressesEscape = stepAtom("pressesEscape", (step) => keyOf(step.action) === "Escape" || undefined);

export const pressesTab = stepAtom("pressesTab", (step) => keyOf(step.action) === "Tab" || undefined);

/** The control after the step. */
export const counterpartOf = ({ before, after }: Transition, control: NodeFacts): NodeFacts | undefined =>
  successor(after, remember(before, control));

export function activates(step: Transition, control: NodeFacts): boolean {
  const pressed = activationOf(step)?.control;
  return pressed !== undefined && sameElement(step.before, control, pressed);
}

export const activatesAgain = stepAtom(
  "activatesAgain",
  (step, control: NodeFacts) => activates(step, control) || undefined,
);

/** The probe ran, on this element, and could tell. */
export const probed = (step: Transition, kind: ProbeKind, { signature }: NodeFacts): boolean =>
  probeOf(step.action, kind)?.target.signature === signature && step.observation.probe !== undefined;

/** For an experiment that presses these keys in order. */
export const inTurn = (done: number, ...keys: string[]): { key: string } | undefined => {
  const key = keys[done];
  return key === undefined ? undefined : { key };
};
