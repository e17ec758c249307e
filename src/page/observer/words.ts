/** An element's name, text and values, as far as they may leave the page. */

import { REDACTED } from "../../core/privacy/marks.ts";
import { hasPseudonyms } from "../../core/privacy/pseudonyms.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { SLIDER_LIMITS } from "../../core/trace/range.ts";
import { matches } from "./builtin.ts";
import { flatParent } from "./flat-tree.ts";
import { descriptionOf, nameOf, namesOf, spokenText } from "./name.ts";
import { isEdited, type Privacy } from "./privacy.ts";
import { roleOf } from "./role.ts";
import { doubledOf, statesOf } from "./states.ts";

/** A longer text of a clickable element is content, and does not identify it. */
const LONGEST_IDENTITY = 40;

interface Wanted {
  mayHaveName: boolean;
  isClickCandidate: boolean;
  /** Whether an element with this name goes by its text too. */
  readsText(name: string): boolean;
  /** It suggests a drag. With no words of its own, it goes by the row that it is in. */
  isHandle: boolean;
}

interface Label {
  label: string;
  /** What its signature is made from. */
  identity: string;
  description: string;
  isIcon: boolean;
}

export interface Words {
  name: string;
  text: string;
  description: string;
  /** Some of its words are redacted. */
  isConcealed: boolean;
  /** With marks for redacted text, for what is stored as a hash. */
  marked: Label;
  /** With redacted text as it is, for a judgement that needs the meaning. */
  plain: Label;
}

/** An editor's own label is the page's, and what is inside it a person's. */
const ownText = (element: Element, privacy: Privacy, text: string): string =>
  text && isEdited(element) && !matches(element, "[contenteditable]")
    ? REDACTED
    : privacy.clean(privacy.unlessRedacted(element, text));

function read(element: Element, privacy: Privacy, wanted: Wanted): Label & Pick<Words, "name" | "text"> {
  const names = wanted.mayHaveName ? namesOf(element) : undefined;
  const name = ownText(element, privacy, names?.spoken ?? "");
  const text = wanted.readsText(name) ? ownText(element, privacy, spokenText(element)) : "";
  const identity =
    ownText(element, privacy, names?.computed ?? "") ||
    (wanted.isClickCandidate && text.length < LONGEST_IDENTITY ? text : "");
  const isTitled = wanted.isClickCandidate && !text;
  const described = wanted.mayHaveName ? descriptionOf(element) : isTitled ? nameOf(element) : "";
  const description = ownText(element, privacy, described);
  return { name, text, description, label: name || text, identity, isIcon: names?.isIcon === true };
}

export function wordsOf(element: Element, privacy: Privacy, wanted: Wanted): Words {
  const own = read(element, privacy, wanted);
  const isConcealed =
    hasPseudonyms(own.name + own.text + own.identity + own.description) || privacy.isRedacted(element);
  const inForm = (form: "mark" | "plain"): Label =>
    isConcealed ? privacy.inForm(form, () => read(element, privacy, wanted)) : own;
  const row = wanted.isHandle && !own.label ? spokenText(element) || spokenText(flatParent(element) ?? element) : "";
  return {
    name: own.name,
    text: own.text || ownText(element, privacy, row),
    description: own.description,
    isConcealed,
    marked: inForm("mark"),
    plain: inForm("plain"),
  };
}

/** A redacted range's numbers still show when they are equal, however they are written. */
export function valuesOf(element: Element, privacy: Privacy): Pick<NodeFacts, "states" | "doubled"> {
  const { valuetext, ...others } = statesOf(element);
  const states = valuetext ? { ...others, valuetext: ownText(element, privacy, valuetext) } : others;
  const isTypedIn = privacy.typedIn.has(element);
  if (isTypedIn) delete states.valuenow;
  const doubled = isTypedIn ? undefined : doubledOf(element);
  if (!privacy.isRedacted(element)) return { states, doubled };
  const hide = (value: string): string =>
    privacy.unlessRedacted(element, Number.isNaN(Number(value)) ? value : String(Number(value)));
  if (states.valuenow && roleOf(element) === "slider") {
    states.valuemin ??= SLIDER_LIMITS.valuemin;
    states.valuemax ??= SLIDER_LIMITS.valuemax;
  }
  for (const name of ["valuenow", "valuemin", "valuemax"] as const) states[name] &&= hide(states[name]);
  const isNumber = doubled?.state === "valuenow";
  return {
    states,
    doubled: isNumber ? { ...doubled, aria: hide(doubled.aria), native: hide(doubled.native) } : doubled,
  };
}
