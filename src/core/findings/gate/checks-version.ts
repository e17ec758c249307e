import { AMID_MOTION } from "../../model/indicator.ts";
import { OWN_JOBS } from "../../model/item-controls.ts";
import { RIVALS_IN_DOUBT, RIVALS_RULED_OUT } from "../../model/rivals.ts";
import { isActivation } from "../../trace/action.ts";
import { hash } from "../../trace/hash.ts";
import { RENDERED_AGAIN } from "../../trace/rerender.ts";
import type { Finding } from "../finding.ts";

/**
 * An upgrade turns no gate red: a baseline or a history says nothing of a check that is newer than it is. Raise this
 * number in a release that adds to `WIDENED`.
 */
export const CHECKS_VERSION = 9;

interface Widening {
  since: number;
  /** Tells the new cases from the old, where a finding shows which it is. The old ones then still fail the gate. */
  where?(finding: Finding): boolean;
}

/** A layer with no role and no whole backdrop. */
const WITHOUT_ROLE: Widening = { since: 2, where: ({ target }) => target.role === "generic" };

/** A button's popup that lies in the page's flow, or whose button is rendered again as it opens. */
const IN_FLOW: Widening = { since: 4, where: ({ target }) => target.role === "button" };

/** A section that keeps its padding when it is folded. */
const PADDED: Widening = { since: 5 };

/** A drawer over sparse text, a centred window that is not fixed, or a tour's box that dims the page by a shadow. */
const BARE_PANEL: Widening = { since: 6, where: ({ target }) => target.role === "generic" };
const OF_BARE_PANEL: Widening = { since: 6, where: ({ message }) => /^(Dialog|The dialog|Popup) /.test(message) };

/** A stop that keeps focus, though each key replaces its node. */
const RENDERS_AGAIN: Widening = { since: 6, where: ({ message }) => message.includes(RENDERED_AGAIN) };

/** A fault of any property in content that is rendered as the page is scrolled. One property has PageDown among its own keys. */
const SCROLLED_TO: Widening = {
  since: 8,
  where: ({ witness, property }) =>
    property !== "popup-can-be-scrolled" && witness.some((action) => "key" in action && action.key === "PageDown"),
};

/** The element is unnamed, yet a name went into its signature. */
const hasUnusedName = ({ target: { locator } }: Finding): boolean =>
  locator?.place !== undefined && ![locator.place, hash(`${locator.place} `)].includes(locator.signature);

const followsActivation = ({ witness }: Finding): boolean =>
  witness.some((action) => "key" in action && isActivation(action));

/**
 * The version in which a property or an `axe/<rule>` began to report faults that it had passed over. A new property
 * needs no entry, since a baseline lists the properties that it was made with. A new axe rule does.
 */
const WIDENED: Readonly<Record<string, Widening | Widening[]>> = {
  // A click that sends a write.
  "activation-key-works": { since: 2, where: ({ writes = [], witness }) => writes.includes(witness.length - 1) },
  "axe/target-size": { since: 2 },
  "change-announced": [
    // A filter or a choice, also one that is rendered again with its results.
    { since: 6, where: ({ message }) => /^Typing in|with no announcement\./.test(message) },
    { ...PADDED, where: ({ message }) => message.includes(" showed ") },
  ],
  // Popups that are a list which `clip` hides, or a calendar or a panel with no role.
  "combobox-active-option": { since: 2 },
  "combobox-arrows": { since: 2 },
  "combobox-commits": { since: 2 },
  // The way into a menu, and a popup that is opened again.
  "composite-arrows": [
    { since: 3, where: ({ message }) => message.includes("going into its open") },
    { since: 4, where: ({ witness }) => witness.filter(isActivation).length > 1 },
  ],
  // Version 3: what an activation shows.
  "control-reachable": [{ since: 2 }, { since: 3, where: followsActivation }],
  "dialog-closes-on-escape": WITHOUT_ROLE,
  "dialog-contains-focus": WITHOUT_ROLE,
  "dialog-has-role": [{ since: 2 }, BARE_PANEL],
  "dialog-takes-focus": BARE_PANEL,
  "disclosure-exposes-state": [
    { since: 2, where: ({ message }) => message.includes("list of suggestions") },
    { ...PADDED, where: ({ message }) => message.includes("shows and hides") },
  ],
  "escape-closes-one-layer": IN_FLOW,
  "expanded-matches-region": PADDED,
  // Version 3: what a control has collapsed.
  "focus-never-hidden": [{ since: 3, where: followsActivation }, PADDED],
  "focus-not-obscured": { since: 3, where: ({ tier }) => tier === "review" },
  "focus-survives-activation": { since: 2, where: ({ message }) => message.startsWith("After Escape") },
  // A refresh that also rewrites the query.
  "focus-survives-refresh": { since: 9 },
  "focus-visible": [
    // In a layer that closes when focus leaves it.
    { since: 6, where: ({ target }) => target.opener !== undefined },
    { since: 8, where: ({ message }) => message.includes(AMID_MOTION) },
  ],
  // The glyphs and ligatures of an icon font, and a name that Chromium does not use.
  "has-name": [
    { since: 2, where: ({ target }) => target.name.includes("_") },
    { since: 6, where: (finding) => finding.message.includes("ligature") || hasUnusedName(finding) },
  ],
  // Words that passed for the wanted ones: a button's own name, "not checked", a chat's own message, a part of a number.
  "journey-completion-heard": { since: 5 },
  "journey-heard": { since: 5 },
  "journey-reply-fits": { since: 5 },
  // Content that spinners crowded out.
  "motion-can-be-paused": { since: 6 },
  "no-keyboard-trap": RENDERS_AGAIN,
  "pointer-only-control": [
    // A click that changes only a look, an icon that is transparent until it is hovered, a row that holds a switch
    // or a delete button, and the content of a drawer.
    {
      since: 6,
      where: ({ message, target }) =>
        /how the page looks|it is transparent/.test(message) ||
        message.includes(OWN_JOBS) ||
        target.opener !== undefined,
    },
    { since: 7, where: ({ message }) => [RIVALS_RULED_OUT, RIVALS_IN_DOUBT].some((words) => message.includes(words)) },
  ],
  // Version 5: a tooltip whose role is on an unseen copy of its text.
  "popup-closes-on-escape": [
    { since: 2 },
    IN_FLOW,
    { since: 5, where: ({ basis }) => basis === "wcag" },
    OF_BARE_PANEL,
  ],
  "popup-returns-focus": [{ since: 2 }, IN_FLOW, OF_BARE_PANEL],
  "response-connected": { since: 2 },
  "tab-makes-progress": RENDERS_AGAIN,
  // A notice that an interval counts down.
  "timed-control-stays": { since: 9 },
  "typing-reaches-field": { since: 6, where: ({ message }) => message.includes('"Space"') },
  "view-change-orients": { since: 2, where: ({ tier }) => tier === "review" },
  "visible-control-exposed": { since: 2 },
};

/** Files that name no version are of version 1. */
export function isNewerThan(finding: Finding, version = 1): boolean {
  return [SCROLLED_TO, WIDENED[finding.property] ?? []]
    .flat()
    .some(({ since, where }) => since > version && (where?.(finding) ?? true));
}
