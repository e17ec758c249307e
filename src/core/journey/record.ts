/** Turns what a person did under Watch into a journey. */
import { stringify } from "yaml";
import type { ElementView, TimelineEntry } from "../findings/evidence.ts";
import { REDACTED } from "../privacy/marks.ts";
import { CONTROL_ROLES } from "../trace/roles.ts";
import { JOURNEY_VERSION, type JourneyInput } from "./format.ts";

type Step = JourneyInput["steps"][number];
type Named = Pick<ElementView, "role" | "name">;

const TEXT_ROLES = new Set(["textbox", "searchbox", "combobox", "spinbutton"]);
/** Inside these, arrows only move, and the runner finds its own way to the item that is used. */
const ITEM_ROLES = /^(tab|option|treeitem|menuitem.*|radio)$/;
const EDITING_KEYS = /^((Shift|Control|Meta|Alt)\+)*(Backspace|Delete|ArrowLeft|ArrowRight|Home|End|Space|.)$/u;

/** What a person typed is redacted in names too, so such a name is known only by its beginning. */
function controlOf({ role, name }: Named): string {
  const [beginning] = name.split(REDACTED);
  const known = beginning === name ? name : `${beginning}*`;
  return CONTROL_ROLES.has(role) ? `${role} "${known}"` : known;
}

const variableFor = ({ name }: Named): string =>
  name
    .normalize("NFKD")
    .toUpperCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^A-Z\d]+/g, "_")
    .replace(/^[\d_]+|_$/g, "");

class Recording {
  readonly steps: Step[] = [];
  /** The control that the steps so far leave focus on. */
  #at: string | undefined;
  /** By field. A variable has a prefix, so that a field called "Home" or "User" is not given the shell's. */
  readonly #variables = new Map<string, string>();

  add({ action, clicked, focus, announcements }: TimelineEntry, before: ElementView | undefined): void {
    const count = this.steps.length;
    const isText = before !== undefined && TEXT_ROLES.has(before.role);
    if (clicked) {
      if (!TEXT_ROLES.has(clicked.role) && controlOf(clicked)) this.steps.push({ activate: controlOf(clicked) });
    } else if (/^(load|wait|click|Back|activate without a key|(Shift\+)?Tab)$/.test(action)) {
      this.#at = undefined;
    } else if (before && isText && action.startsWith("typed ")) {
      this.#type(before);
    } else if (/^(Enter|Space)$/.test(action) && before && !isText && controlOf(before)) {
      if (this.steps.at(-1)?.choose !== before.name) this.steps.push({ activate: controlOf(before) });
    } else if (action.startsWith("Arrow") && focus && ITEM_ROLES.test(focus.role)) {
      this.#arrive(focus, before);
    } else if (!action.startsWith("typed ") && !(isText && EDITING_KEYS.test(action))) {
      this.#press(action, before);
    }
    if (this.steps.length === count) return;
    this.#at = focus && controlOf(focus);
    const heard = announcements.filter((text) => !text.includes(REDACTED));
    if (heard.length > 0 && !this.steps.at(-1)?.type) this.steps.push({ hear: heard });
  }

  #type(field: ElementView): void {
    const into = controlOf(field);
    if (this.steps.at(-1)?.into === into) return;
    const name = `TYPED_${variableFor(field) || "TEXT"}`;
    const isTaken = [...this.#variables.values()].includes(name);
    const env = this.#variables.get(into) ?? (isTaken ? `${name}_${this.#variables.size + 1}` : name);
    this.#variables.set(into, env);
    this.steps.push({ type: { env }, into });
  }

  /** Where selection follows focus, the last arrow is the choice. */
  #arrive(item: ElementView, before: ElementView | undefined): void {
    if (item.states.checked !== "true" && item.states.selected !== "true") return;
    if (!/^(radio|tab)$/.test(item.role)) return;
    if (before && this.steps.at(-1)?.choose === before.name) this.steps.pop();
    this.steps.push({ choose: item.name });
  }

  #press(key: string, before: ElementView | undefined): void {
    const here = before && CONTROL_ROLES.has(before.role) ? controlOf(before) : undefined;
    if (here && here !== this.#at) this.steps.push({ goTo: here });
    const last = this.steps.at(-1);
    if (typeof last?.press === "string") last.press += ` ${key}`;
    else this.steps.push({ press: key });
  }
}

/** Tabs are left out, since a run finds its own way. Typed text was never recorded, so each field gets a variable. */
export function journeyFromTimeline(
  timeline: readonly TimelineEntry[],
  about: { name: string; url: string },
): JourneyInput {
  const recording = new Recording();
  for (const [i, entry] of timeline.entries()) recording.add(entry, timeline[i - 1]?.focus);
  return { formatVersion: JOURNEY_VERSION, ...about, steps: recording.steps };
}

/** As a YAML file. */
export const printJourney = (journey: JourneyInput): string => stringify(journey, { lineWidth: 0 });
