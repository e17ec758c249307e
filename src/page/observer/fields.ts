/** Follows the content of fields without recording it. */

import type { FieldFacts } from "../../core/trace/node.ts";
import { matches } from "./builtin.ts";
import { redactedChoiceOf } from "./choices.ts";
import { deepActiveElement, flatElements } from "./flat-tree.ts";
import { tidy, unlessPrivate } from "./name.ts";
import { isPassword, type Privacy, textIn } from "./privacy.ts";
import { isEditingHost, roleOf } from "./role.ts";
import { isCheckInput } from "./states.ts";

type FormField = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const isFormField = (element: Element): element is FormField =>
  matches(element, "textarea,select,input:not([type=button],[type=submit],[type=reset],[type=image])");

export const TYPED_FIELDS =
  "textarea,input:not([type=checkbox],[type=radio],[type=range],[type=hidden],[type=file],[type=submit],[type=button],[type=reset])";

export const takesTyping = (element: Element | null): element is Element =>
  element !== null && (isEditingHost(element) || matches(element, TYPED_FIELDS));

/** Enough of an editor's text to see that it changed. */
const RICH_TEXT_SAMPLE = 10_000;

/** Text this long is a sentence, and no label. */
const SENTENCE_LENGTH = 40;

const isSentence = (element: Element): boolean =>
  matches(element, "p,div,span,small") &&
  element.querySelector("input,select,textarea,button") === null &&
  tidy(element.textContent ?? "").length >= SENTENCE_LENGTH;

/** Text that stands before the field among the other things of the page introduces the page, and not the field. */
function isIntroduced(field: Element): boolean {
  const start = field.closest("label") ?? field;
  if (!start.parentElement || matches(start.parentElement, "body,main")) return false;
  const previous = start.previousElementSibling;
  const text = previous?.matches("label") ? previous.previousElementSibling : previous;
  return text !== null && isSentence(text);
}

function contentOf(element: Element): string {
  if (isPassword(element)) return "";
  if (isCheckInput(element)) return `${element.checked} ${element.indeterminate}`;
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join(", ");
  return isFormField(element) ? element.value : (element.textContent ?? "").slice(0, RICH_TEXT_SAMPLE);
}

/** What the fields of a page that is in use hold. Any of it may be a person's own. */
export const textsInFields = (): string[] =>
  flatElements()
    .filter((element) => takesTyping(element) && !matches(element, "[readonly]"))
    .map(textIn);

interface Known {
  /** The last change was to more than white space. */
  reworded?: true;
  content: string;
  version: number;
  /** The latest content that no key put there: what the field came with, or what a script set or revealed. */
  foreign: string;
  /** There has been an `input` event since the content was last read. */
  edited?: boolean;
}

/** So many characters in common show that a key has edited a text, and not replaced it. */
const SHARED_LENGTH = 4;

const isLeftOf = (content: string, earlier: string): boolean =>
  earlier !== "" &&
  (earlier.includes(content) ||
    [earlier.slice(0, SHARED_LENGTH), earlier.slice(-SHARED_LENGTH)].some((end) => content.includes(end)));

const withoutSpace = (content: string): string => content.replace(/[\s\u200b]/g, "");

export class Fields {
  readonly #known = new WeakMap<Element, Known>();
  readonly #privacy: Privacy;
  readonly #byPerson: boolean;

  constructor(privacy: Privacy, byPerson: boolean) {
    this.#privacy = privacy;
    this.#byPerson = byPerson;
  }

  /** A script can set a value or a check mark with no mutation and no event. */
  hasChanged(element: Element): boolean {
    const known = this.#known.get(element);
    return known !== undefined && known.content !== contentOf(element);
  }

  edited(target: Element): void {
    // A closed shadow root hides the event's target.
    const element = this.#known.has(target) ? target : deepActiveElement();
    const known = element && this.#known.get(element);
    if (!known) return;
    // This is the only sign that a password has changed.
    if (isPassword(element)) known.version++;
    else known.edited = element === deepActiveElement();
  }

  /** All that the field holds was put there by the keys of this run. */
  isOurs(element: Element): boolean {
    const known = this.#known.get(element);
    if (!known || isPassword(element) || this.hasChanged(element)) return false;
    return this.#isChangedInRun(element, known) && !isLeftOf(known.content, known.foreign);
  }

  #isChangedInRun(element: Element, { version }: Known): boolean {
    return version > 0 && !this.#byPerson && !this.#privacy.typedIn.has(element) && !isCheckInput(element);
  }

  read(element: Element): FieldFacts | undefined {
    if (!isFormField(element) && !isEditingHost(element)) return undefined;
    const content = contentOf(element);
    const known: Known = this.#known.get(element) ?? { content, version: 0, foreign: content };
    if (known.content !== content) {
      known.reworded = withoutSpace(known.content) !== withoutSpace(content) || undefined;
      Object.assign(known, { content, version: known.version + 1, foreign: known.edited ? known.foreign : content });
    }
    known.edited = false;
    this.#known.set(element, known);

    const { version, reworded } = known;
    if (!isFormField(element)) return { type: "rich", version, reworded, filled: content.trim() !== "" };
    // A choice from a list, or a slider's position, is one that the page offers to anyone.
    const isChoice = !takesTyping(element) || roleOf(element) === "combobox";
    const isOurs = isChoice ? this.#isChangedInRun(element, known) : this.isOurs(element);
    const maxLength = Number(element.getAttribute("maxlength"));
    const placeholder = element.getAttribute("placeholder") ?? element.ariaPlaceholder ?? "";
    return {
      type: element instanceof HTMLInputElement ? element.type : element.localName,
      version,
      reworded: element instanceof HTMLTextAreaElement ? reworded : undefined,
      filled: isPassword(element) ? undefined : isCheckInput(element) ? element.checked : element.value !== "",
      value: isOurs
        ? this.#privacy.clean(unlessPrivate(redactedChoiceOf(element, this.#privacy) ?? element, tidy(content)))
        : undefined,
      placeholder: this.#privacy.clean(unlessPrivate(element, tidy(placeholder))) || undefined,
      refused: (element.willValidate && !element.validity.valid) || undefined,
      introduced:
        ((element instanceof HTMLSelectElement || isCheckInput(element)) && isIntroduced(element)) || undefined,
      autocomplete: element.autocomplete || undefined,
      maxLength: maxLength > 0 ? maxLength : undefined,
      min: element.getAttribute("min") ?? undefined,
    };
  }
}
