/** Puts text into the field that has focus. */

import { hasPseudonyms } from "../../core/privacy/pseudonyms.ts";
import { holdsSecret } from "../../core/privacy/secret-field.ts";
import { keyOf } from "../../core/trace/action.ts";
import { describe } from "../../core/trace/describe.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { hasInnerStops, isField } from "../../core/trace/roles.ts";
import { redactor } from "../session/secret-effects.ts";
import type { Session } from "../session/session.ts";
import { selectAll } from "./select-all.ts";
import { Stuck } from "./stuck.ts";

/** A date with a time has up to this many parts, with the button of its picker. */
const MOST_PARTS = 9;

/** The fields that the observer never reads. */
export const isSecretField = ({ field }: NodeFacts): boolean => field !== undefined && holdsSecret(field);

/** Letters do nothing in the other fields, and a space works them. */
export const takesLetters = (node: NodeFacts): boolean =>
  isField(node) && !["checkbox", "radio", "switch", "slider", "button"].includes(node.role);

/** What is typed next replaces what the field holds. */
export async function prepareToReplace(session: Session, field: NodeFacts): Promise<void> {
  if (!hasInnerStops(field)) {
    if (field.field?.filled || isSecretField(field)) await selectAll(session);
    return;
  }
  // Only Tab enters a date or a time at its first part.
  const last = session.trail.findLast(({ step }) => !("wait" in step.action))?.step;
  if (last && keyOf(last.action) === "Tab" && last.before.focus?.node !== field.id) return;
  const isInField = (): boolean => session.state.focus?.node === field.id;
  for (let part = 0; part < MOST_PARTS && isInField(); part++) await session.press("Shift+Tab");
  await session.press("Tab");
  if (!isInField()) throw new Stuck("blocked", `Tab does not lead back into ${describe(field)}.`);
}

/** A date's parts are typed in the order on screen, so one that is written year first may have become another. */
export function checkDate(field: NodeFacts | undefined, text: string): void {
  const { type, filled, value = text } = field?.field ?? {};
  const isAsTyped = filled && (value === text || hasPseudonyms(value));
  if (type !== "date" || !/^\d{4}-\d\d-\d\d$/.test(text) || isAsTyped) return;
  throw new Stuck(
    "astray",
    "The field took it for another date. Write its digits in the order that the browser shows them.",
  );
}

/** Of a text that is a secret, or has one in it, only the length is recorded. */
export async function typeText(session: Session, text: string, isSecret = false): Promise<void> {
  if (isSecret || redactor(session.secrets)(text) !== text)
    await session.act({ typed: [...text].length }, { secret: text });
  else await session.act({ text });
}
