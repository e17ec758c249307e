/** A finding's cause in words, and the advice that follows from it. */
import type { Cause } from "../findings/cause.ts";
import type { Finding, Rule } from "../findings/finding.ts";

const LISTENERS = { element: "on the element", ancestor: "on an ancestor", document: "on the document" };

const listenerOf = ({ event = "key", listensOn }: Cause): string =>
  `A ${event} listener${listensOn ? ` ${LISTENERS[listensOn]}` : ""}`;

const DEEDS: Record<Cause["kind"], (cause: Cause) => string> = {
  "cancelled-key": (cause) => `${listenerOf(cause)} cancels the key`,
  "stopped-key": (cause) => `${listenerOf(cause)} stops the key`,
  "moved-focus": () => "This code moves focus",
  "failed-focus": () => "This code calls focus() on an element that cannot take it",
  "dropped-focus": () => "This code drops focus with blur()",
  "removed-focused": () => "This code removes the focused element",
  "disabled-focused": () => "This code disables the focused element",
  "hid-focused": () => "This code hides the focused element",
  changed: () => "This code shows or changes the element",
  listener: ({ event }) => (event ? `This code runs on the ${event} event` : "This code answers the action"),
  component: () => "This custom element renders it",
};

/** "src/menu.js:12:5", which editors and terminals can open. */
export const positionOf = ({ file, line, column }: Cause): string => `${file}:${line}:${column}`;

export const describeDeed = (cause: Cause): string =>
  `${DEEDS[cause.kind](cause)}${cause.function ? `, in ${cause.function}()` : ""}.`;

export const describeCause = (cause: Cause): string => `${positionOf(cause)}: ${describeDeed(cause)}`;

/** Advice that takes the place of the rule's, which is for a fault that no script causes. */
function adviceOn({ kind, event = "", listensOn }: Cause): string | undefined {
  if (kind === "failed-focus")
    return 'Call focus() once its element is in the page, displayed and enabled. Give it tabindex="-1" if it is no control.';
  if (kind === "dropped-focus") return "Remove that blur(), or call focus() on where the user should go next.";
  if (kind === "disabled-focused") return "Set aria-disabled in the place of disabled, or move focus on first.";
  if (!kind.endsWith("-key") || !event.startsWith("key")) return undefined;
  const call = kind === "cancelled-key" ? "preventDefault()" : "stopPropagation()";
  return listensOn === "element"
    ? `Do not call ${call} for this key there, unless that listener does what the key should.`
    : `Have that listener call ${call} only for the keys and the elements that it handles, and only while it needs to.`;
}

/** How to fix one finding. */
export function fixOf({ cause }: Finding, rule: Rule | undefined): string {
  const advice = (cause && adviceOn(cause)) ?? rule?.fix ?? "";
  return cause?.library ? `${advice} The code is a dependency's: look for a newer release or an option first.` : advice;
}
