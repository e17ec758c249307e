/** Turns what a person did under Watch into a journey. */
import { Document } from "yaml";
import type { ElementView, TimelineEntry } from "../findings/evidence.ts";
import { REDACTED } from "../privacy/marks.ts";
import { CONTROL_ROLES, TEXT_ROLES } from "../trace/roles.ts";
import { CLICKABLE } from "./control.ts";
import { JOURNEY_VERSION, type JourneyInput } from "./format.ts";

type Step = JourneyInput["steps"][number];
/** `notes` say what was left out, or may need the writer's hand. */
export type RecordedJourney = JourneyInput & { notes: string[] };
type Named = Pick<ElementView, "role" | "name">;

/** Inside these, arrows only move, and the runner finds its own way to the item that is used. */
const ITEM_ROLES = /^(tab|option|treeitem|menuitem.*|radio)$/;
const EDITING_KEYS = /^((Shift|Control|Meta|Alt)\+)*(Backspace|Delete|ArrowLeft|ArrowRight|Home|End|Space|.)$/u;

const LIST_ROLES = /^(combobox|listbox)$/;

/** What a person typed is redacted in names too, so such a name is known only by its beginning. */
const knownPartOf = (name: string): string => (name.includes(REDACTED) ? `${name.split(REDACTED)[0]}*` : name);

function controlOf({ role, name }: Named): string {
  if (CONTROL_ROLES.has(role) || LIST_ROLES.test(role)) return `${role} "${knownPartOf(name)}"`;
  return knownPartOf(name) || `${CLICKABLE} ""`;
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
  /** What the steps do not say, or may not say exactly. */
  readonly notes: string[] = [];
  /** The control that the steps so far leave focus on. */
  #at: string | undefined;
  /** The list or combobox that is being worked, and how many steps there were before. One choice replaces the rest. */
  #list: { control: string; from: number } | undefined;
  /** The last input became a step, which explains a page that loads after it. */
  #explainsLoad = true;
  /** By field. A variable has a prefix, so that a field called "Home" or "User" is not given the shell's. */
  readonly #variables = new Map<string, string>();

  add(entry: TimelineEntry, before: ElementView | undefined): void {
    const { action, clicked, chosen, focus, announcements } = entry;
    const last = this.steps.at(-1);
    const subject = clicked ?? before;
    const isInList = subject !== undefined && (LIST_ROLES.test(subject.role) || subject.role === "option");
    if (!isInList && action !== "wait") this.#list = undefined;
    else if (subject && LIST_ROLES.test(subject.role) && this.#list?.control !== controlOf(subject))
      this.#list = { control: controlOf(subject), from: this.steps.length };

    if (!(chosen && isInList)) this.#addInput(entry, before);
    if (chosen) this.#choose(controlOf(chosen), chosen.options, chosen.role === "listbox");
    const isStep = this.steps.at(-1) !== last;
    if (action === "load" && !this.#explainsLoad) this.#note("what led to another page was not seen, and is left out");
    if (isStep || !/^(wait|load)$/.test(action)) this.#explainsLoad = isStep || action === "Enter";
    if (!isStep) return;
    if ([subject?.name, ...(chosen?.options ?? [])].some((name) => name?.includes(REDACTED)))
      this.#note("a name is redacted, and ends in *. If that fits several, say which with near or nth");
    this.#at = focus && controlOf(focus);
    const heard = announcements.filter((text) => !text.includes(REDACTED));
    if (heard.length > 0 && !this.steps.at(-1)?.type) this.steps.push({ hear: heard });
  }

  #addInput(entry: TimelineEntry, before: ElementView | undefined): void {
    const { action, focus } = entry;
    const isText = before !== undefined && TEXT_ROLES.has(before.role);
    if (/^(click|activate without a key)$/.test(action)) {
      this.#click(entry);
    } else if (/^(load|wait|Back|(Shift\+)?Tab)$/.test(action)) {
      this.#at = undefined;
    } else if (before && isText && action.startsWith("typed ")) {
      this.#type(before);
    } else if (/^(Enter|Space)$/.test(action) && before && !isText && (before.name || CONTROL_ROLES.has(before.role))) {
      if (this.steps.at(-1)?.choose !== before.name) this.steps.push({ activate: controlOf(before) });
    } else if (action.startsWith("Arrow") && focus && ITEM_ROLES.test(focus.role)) {
      this.#arrive(focus, before);
    } else if (!action.startsWith("typed ") && !(isText && EDITING_KEYS.test(action))) {
      this.#press(action, before);
    }
  }

  #click({ clicked = { role: "generic", name: "" }, acted, changes }: TimelineEntry): void {
    this.#at = undefined;
    if (TEXT_ROLES.has(clicked.role)) return;
    if (clicked.role === "option" && this.#list) {
      this.#choose(this.#list.control, [clicked.name]);
    } else if (clicked.name || CONTROL_ROLES.has(clicked.role)) {
      this.steps.push({ activate: controlOf(clicked) });
      if (clicked.role === "slider") this.#note(`where ${controlOf(clicked)} was dragged to is left out`);
    } else if (
      acted &&
      changes.length > 0 &&
      changes.every(({ attribute, to }) => /^(open|aria-expanded)$/.test(attribute) && to === "false")
    ) {
      this.steps.push({ press: "Escape" });
      this.#note("a click on something with no name closed a popup or a dialog, and is written as Escape");
    } else if (acted) {
      this.steps.push({ activate: controlOf(clicked) });
      this.#note("what was clicked has no name. If the page has several such things, say which with near or nth");
    }
  }

  /** `options` are all that is selected now. */
  #choose(from: string, options: readonly string[], isListBox = false): void {
    if (this.#list?.control === from) this.steps.length = this.#list.from;
    // Clicks on a list box's options never pass through the list itself.
    else if (isListBox && this.steps.at(-1)?.from === from) this.steps.pop();
    const names = options.filter(Boolean).map(knownPartOf);
    // A name by itself would be added to an earlier choice.
    const isList = names.length > 1 || (isListBox && this.steps.some((step) => step.from === from));
    if (names.length > 0) this.steps.push({ choose: isList ? names : names[0], from });
    if (names.length < options.length) this.#note(`a choice in ${from} has no name, and is left out`);
    if (options.length === 0) this.#note(`${from} was emptied, which is left out`);
  }

  #note(text: string): void {
    this.notes.push(`At step ${Math.max(this.steps.length, 1)}, ${text}.`);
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
): RecordedJourney {
  const recording = new Recording();
  for (const [i, entry] of timeline.entries()) recording.add(entry, timeline[i - 1]?.focus);
  return { formatVersion: JOURNEY_VERSION, ...about, steps: recording.steps, notes: [...new Set(recording.notes)] };
}

/** As a YAML file, with the notes as comments at its top. */
export function printJourney({ notes, ...journey }: RecordedJourney): string {
  const document = new Document(journey);
  document.commentBefore = notes.map((note) => ` ${note.replace(/\s+/g, " ")}`).join("\n");
  return document.toString({ lineWidth: 0 });
}
