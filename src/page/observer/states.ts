/** An element's states, from ARIA and from HTML. */

import { type NodeFacts, STATE_NAMES, type States } from "../../core/trace/node.ts";
import { matches } from "./builtin.ts";
import { ariaOf, internalAttributes } from "./internals.ts";
import { tidy } from "./name.ts";

const ARIA_STATES = new Set<string>(STATE_NAMES.map((name) => `aria-${name}`));
const FREE_TEXT = new Set(["valuetext", "keyshortcuts"]);

/** "false" means the same as no attribute for these. */
const OFF_BY_DEFAULT = new Set(["current", "disabled", "readonly", "required", "invalid", "busy", "haspopup", "modal"]);

const checkedOf = (input: HTMLInputElement): string =>
  input.type === "checkbox" && input.indeterminate ? "mixed" : String(input.checked);

export const isCheckInput = (element: Element): element is HTMLInputElement =>
  element instanceof HTMLInputElement && (element.type === "checkbox" || element.type === "radio");

const isRangeInput = (element: Element): element is HTMLInputElement =>
  element instanceof HTMLInputElement && (element.type === "range" || element.type === "number");

export function popoverTargetOf(element: Element): Element | undefined {
  const { popoverTargetElement, commandForElement } = element as {
    popoverTargetElement?: Element;
    commandForElement?: Element;
  };
  return popoverTargetElement ?? (commandForElement?.hasAttribute("popover") ? commandForElement : undefined);
}

function nativeStates(element: Element): States {
  const states: States = {};
  const level = /^h([1-6])$/.exec(element.localName)?.[1];
  if (level && !element.hasAttribute("aria-level")) states.level = level;
  if (matches(element, ":disabled")) states.disabled = "true";
  if (isCheckInput(element)) states.checked = checkedOf(element);
  if (element instanceof HTMLOptionElement) states.selected = String(element.selected);
  if (matches(element, "input,textarea,select")) {
    if (element.hasAttribute("required")) states.required = "true";
    if (element.hasAttribute("readonly")) states.readonly = "true";
  }
  if (element instanceof HTMLInputElement && element.type === "range") {
    Object.assign(states, { valuenow: element.value, valuemin: element.min || "0", valuemax: element.max || "100" });
  }
  if (matches(element, "details>summary")) states.expanded = String(element.parentElement?.hasAttribute("open"));
  const popover = matches(element, "button,input") ? popoverTargetOf(element) : undefined;
  if (popover && !element.hasAttribute("aria-expanded")) states.expanded = String(matches(popover, ":popover-open"));
  return states;
}

export function statesOf(element: Element): States {
  const states: Record<string, string> = {};
  for (const attribute of [...element.getAttributeNames(), ...internalAttributes(element)]) {
    if (!ARIA_STATES.has(attribute)) continue;
    const name = attribute.slice("aria-".length);
    const text = tidy(ariaOf(element, attribute) ?? "");
    const value = FREE_TEXT.has(name) ? text : text.toLowerCase();
    if (value === "" || value === "undefined" || (value === "false" && OFF_BY_DEFAULT.has(name))) continue;
    states[name] = name === "invalid" ? "true" : value;
  }
  return { ...states, ...nativeStates(element) };
}

export function doubledOf(element: Element): NodeFacts["doubled"] {
  const pair = (state: "checked" | "selected" | "valuenow", native: string): NodeFacts["doubled"] => {
    const aria = element.getAttribute(`aria-${state}`)?.trim().toLowerCase();
    return aria && aria !== "undefined" && native !== "" ? { state, aria, native } : undefined;
  };
  if (isCheckInput(element)) return pair("checked", checkedOf(element));
  if (element instanceof HTMLOptionElement) return pair("selected", String(element.selected));
  return isRangeInput(element) ? pair("valuenow", element.value) : undefined;
}
