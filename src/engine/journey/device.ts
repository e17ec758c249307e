import type { JourneyStep } from "../../core/journey/format.ts";
import type { Action } from "../../core/trace/action.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { isAllowed } from "../explore/caution.ts";
import type { Session } from "../session/session.ts";
import { Stuck } from "./stuck.ts";

/** A step's number, from 1, and its terms for getting to a control. */
export type Leg = Pick<JourneyStep, "keyBudget" | "backwards"> & { step: number };

/** What a user works the page with. Each method throws `Stuck` where they could not go on. */
export interface Device {
  /** Gets to the control without using it. */
  goTo(control: NodeFacts, leg: Leg): Promise<void>;
  activate(control: NodeFacts, leg: Leg): Promise<void>;
  /** Puts the caret in a field. */
  enter(field: NodeFacts, leg: Leg): Promise<void>;
  /** Shows the list or menu of a control. */
  open(control: NodeFacts, leg: Leg): Promise<void>;
  /** Picks an item of the list that was just opened or entered. */
  pick(item: NodeFacts, leg: Leg): Promise<void>;
  press(key: string): Promise<void>;
}

/** A journey may come from someone else, so naming a control is no consent to delete, pay or send. */
export function checkConsent({ state, context: { settings } }: Session, action: Action): void {
  if (settings.allowDestructive || isAllowed(action, state, { ...settings, allowTyping: true })) return;
  throw new Stuck(
    "astray",
    "The control may delete, pay, send or log out, or is outside the run's scope. To use it, give --allow-writes and --allow-destructive.",
  );
}
