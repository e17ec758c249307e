/** Fills forms, wrongly and plausibly. The values are reserved for examples, so they belong to nobody. */

import { areOfOneField, enclosing } from "../../core/model/widgets.ts";
import type { Action, Locator } from "../../core/trace/action.ts";
import { locate } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { hasInnerStops, isDialog, isField, isLandmark, takesText } from "../../core/trace/roles.ts";
import type { State } from "../../core/trace/state.ts";
import { closest, isExposed, subtree } from "../../core/trace/tree.ts";
import type { Actor } from "./actor.ts";

const BY_TYPE: Readonly<Record<string, string>> = {
  email: "test@example.com",
  url: "https://example.com",
  tel: "2025550123",
  password: "Example-pass-12",
  date: "01012030",
  "datetime-local": "01012030",
  time: "1030A",
  search: "a",
};

const BY_PURPOSE: readonly [RegExp, string][] = [
  [/e-?mail/i, "test@example.com"],
  [/tel|phone|mobile/i, "2025550123"],
  [/postal|post ?code|zip/i, "12345"],
  [/cc-number|card number/i, "4111111111111111"],
  [/cc-exp|expir/i, "12/30"],
  [/cc-csc|cv[cv]|security code/i, "123"],
  [/bday-year|year/i, "1990"],
  [/bday|day|month|age\b|amount|quantity/i, "12"],
];

export function plausibleValue({ field, name }: NodeFacts): string {
  const byPurpose = BY_PURPOSE.find(([purpose]) => purpose.test(`${field?.autocomplete ?? ""} ${name}`))?.[1];
  const value = field?.type === "number" ? (field.min ?? "1") : (BY_TYPE[field?.type ?? ""] ?? byPurpose ?? "Test");
  return value.slice(0, field?.maxLength);
}

const MOST_FIELDS = 25;

/** The fields that the button would submit. */
export function fieldsOf(state: State, button: NodeFacts): NodeFacts[] {
  const form = closest(state, button.id, ({ tag }) => tag === "form");
  if (form && !button.submits && subtree(state, form.id).some(({ submits }) => submits)) return [];
  // With no `<form>`, it is the nearest box that holds the button and fields, up to the button's dialog.
  const boxes = [enclosing(state, button), closest(state, button.id, isDialog) ?? []].flat();
  for (const holder of form ? [form] : boxes) {
    if (isLandmark(holder) && !/^(form|search|region)$/.test(holder.role)) break;
    const nodes = subtree(state, holder.id).filter(({ id }) => isExposed(state, id));
    const fields = nodes.filter((node) => isField(node) && node.tabbable && !node.states.readonly && !node.fencedOut);
    const isItsButton =
      form !== undefined || nodes.findLast(({ role, tabbable }) => role === "button" && tabbable)?.id === button.id;
    if (fields.length > 0)
      return (isItsButton && !areOfOneField(state, button, fields[0] as NodeFacts)) || button.submits
        ? fields.slice(0, MOST_FIELDS)
        : [];
  }
  return [];
}

function editOf(field: NodeFacts, plausibly: boolean): Action | undefined {
  const { states, role } = field;
  if (takesText(field) && role !== "combobox") return { text: plausibly ? plausibleValue(field) : "x" };
  if (!plausibly) return undefined;
  if (hasInnerStops(field)) return { text: plausibleValue(field) };
  if (field.tag === "select") return { key: "ArrowDown" };
  const isUnticked =
    states.checked === "false" &&
    (role === "checkbox" || (role === "radio" && (field.field?.refused || !field.native || states.required)));
  return isUnticked ? { key: "Space" } : undefined;
}

const isFilledByPage = ({ field }: NodeFacts): boolean => field?.filled === true && field.value === undefined;

/** To fill such a form is more than to press its button. */
export const hasFieldToFill = (fields: NodeFacts[], plausibly: boolean): boolean =>
  fields.some(
    (field) =>
      !isFilledByPage(field) && (editOf(field, plausibly) !== undefined || (!plausibly && field.states.required)),
  );

export async function fill(actor: Actor, fields: Locator[], plausibly: boolean): Promise<void> {
  for (const locator of fields) {
    const field = locate(actor.state, locator);
    const edit = field && !field.field?.filled && editOf(field, plausibly);
    if (edit && (await actor.goTo(locator))) await actor.act(edit);
  }
}
