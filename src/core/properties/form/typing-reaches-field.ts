import { and, next, not, or, until } from "../../ltl/formula.ts";
import { causedChanges, changesUrl } from "../../model/effect.ts";
import { focusMoved } from "../../model/focus.ts";
import { opensOrClosesLayer } from "../../model/layers.ts";
import { characterKeyOf, plainStops } from "../../model/shortcuts.ts";
import { outcomeAtom, stepAtom, stepDomain } from "../../model/vocabulary.ts";
import { areOfOneField } from "../../model/widgets.ts";
import { movesFocus } from "../../trace/action.ts";
import { describe, quote } from "../../trace/describe.ts";
import { isPopup, layerOf } from "../../trace/layers.ts";
import { locatorOf } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isField, takesText } from "../../trace/roles.ts";
import { focused, type Transition } from "../../trace/state.ts";
import { contains, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** What an action touched outside the field. Elements go by their place, since a shortcut may move on to the next row. */
function touchedBy(step: Transition, field: NodeFacts): string[] {
  const { before, after, observation } = step;
  const placeOf = (id: number | undefined): string[] =>
    contains(after, field.id, id) ? [] : [(nodeAt(after, id) ?? nodeAt(before, id))?.place ?? []].flat();
  const events = observation.events.filter(({ background }) => !background);
  return [
    ...events.flatMap((event) => ("node" in event ? placeOf(event.node) : event.type === "media" ? [event.type] : [])),
    ...observation.effects.map(({ kind }) => kind),
    ...(changesUrl(step) ? ["address"] : []),
  ];
}

const leavesField = (step: Transition, field: NodeFacts): boolean =>
  focusMoved(step) && !contains(step.after, field.id, step.after.focus?.node);

/** The buttons outside the field that the step renamed, pressed or released. */
const buttonsChanged = ({ after, altered }: Transition, field: NodeFacts): number[] =>
  altered
    .filter(
      ({ from, to }) => to.role === "button" && (from.name !== to.name || from.states.pressed !== to.states.pressed),
    )
    .flatMap(({ to }) => (areOfOneField(after, field, to) ? [] : to.id));

/** A page may leave Space alone on every Tab stop, so the buttons that it works from the field are the only evidence. */
function buttonsWorkedBySpace(step: Transition, field: NodeFacts): number[] {
  if (characterKeyOf(step) !== "Space" || field.role === "combobox" || opensOrClosesLayer(step)) return [];
  const worked = causedChanges(step).map(({ to }) => to.id);
  return buttonsChanged(step, field).filter((id) => worked.includes(id));
}

/** A person's characters are not recorded, so no experiment can repeat them, and only a loss of focus is judged. */
const charactersInFields = stepDomain("charactersInFields", (step) => {
  const [field, key] = [focused(step.before), characterKeyOf(step)];
  if (!field || !takesText(field) || field.states.readonly || !step.after.nodes.has(field.id)) return [];
  const isJudged = key !== undefined || ("typed" in step.action && leavesField(step, field));
  return isJudged ? [{ field, key, touched: touchedBy(step, field), buttons: buttonsWorkedBySpace(step, field) }] : [];
});

const isEdited = ({ after }: Transition, { id, field }: NodeFacts): boolean =>
  nodeAt(after, id)?.field?.version !== field?.version;

const keepsFocus = outcomeAtom("keepsFocus", (step, field: NodeFacts) => !leavesField(step, field));

const typed = outcomeAtom("typed", isEdited);

const worksButton = outcomeAtom(
  "worksButton",
  (step, field: NodeFacts) => buttonsWorkedBySpace(step, field).length > 0,
);

/**
 * A field may refuse spaces while any key renames a button. So a letter must leave the button alone, and another Space
 * must work it again. These two atoms are unknown after any other action.
 */
const typesLetterOnly = stepAtom("typesLetterOnly", (step, { id }: NodeFacts, buttons: number[]) => {
  const field = focused(step.before);
  if (field?.id !== id || !/^[\p{L}\d]$/u.test(characterKeyOf(step) ?? "")) return undefined;
  if (!isEdited(step, field) || leavesField(step, field)) return undefined;
  const followers = buttonsChanged(step, field);
  return buttons.some((button) => !followers.includes(button));
});

const takesSpace = stepAtom("takesSpace", (step, { id }: NodeFacts) => {
  const field = focused(step.before);
  if (field?.id !== id || characterKeyOf(step) !== "Space") return undefined;
  return !isEdited(step, field) && buttonsWorkedBySpace(step, field).length > 0;
});

const isPressedElsewhere = (step: Transition, key: string | undefined): boolean =>
  key !== undefined &&
  characterKeyOf(step) === key &&
  plainStops(step.before).some(({ id }) => id === step.before.focus?.node);

const pressesElsewhere = stepAtom("pressesElsewhere", isPressedElsewhere);

/** Unknown after any other action, because the experiment was then given up. */
const travels = stepAtom("travels", (step, key: string | undefined) =>
  isPressedElsewhere(step, key) ? false : movesFocus(step.action) || undefined,
);

/** The key did outside the field what it did inside, or its job is to focus this very field. */
const actsAlike = outcomeAtom(
  "actsAlike",
  (step, field: NodeFacts, touched: string[]) =>
    step.after.focus?.node === field.id || touchedBy(step, field).some((each) => touched.includes(each)),
);

/** No box of a code, a date or a card number holds more characters. */
const BOX_LENGTH = 6;

function advances(step: Transition, field: NodeFacts): boolean {
  const to = focused(step.after);
  if (!to || !leavesField(step, field)) return false;
  const isBox = (field.field?.maxLength ?? Infinity) <= BOX_LENGTH;
  const isEditorBlock = field.field?.type === "rich" && to.place === field.place;
  const isOwnPart = !isField(to) && areOfOneField(step.after, field, to);
  const deletesBack = "typed" in step.action && (to.place === field.place || isOwnPart);
  return isBox || isEditorBlock || deletesBack || (isEdited(step, field) && step.opened.length === 0);
}

function opensOwnPopup(step: Transition, field: NodeFacts): boolean {
  const { after, opened } = step;
  const [to, layer] = [focused(after), layerOf(after, after.focus?.node)];
  if (!layer || layer.invoker?.node.id !== field.id) return false;
  // Space opens a picker, as it does from the browser's own date field.
  if (characterKeyOf(step) === "Space" && (field.tag === "input" || field.states.haspopup)) return true;
  const carriesText = field.tag === "input" && to?.field?.filled === true && opened.includes(layer);
  return carriesText || (isPopup(layer) && layer.kind !== "dialog") || (field.field?.type === "rich" && isPopup(layer));
}

export const typingReachesField = property({
  id: "typing-reaches-field",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.1.1"],
  title: "A shortcut's character can be typed in a field",
  problem: "Shortcut takes a character from a field",
  severity: "critical",
  causes: ["key", "focus"],
  harm: "The user cannot write some words or addresses at all, and sets off a command each time that they try.",
  fix: "Let a single-key shortcut rest while focus is in an input, a text area or an editable element, in a shadow root too.",
  example:
    "const [target] = event.composedPath();\nif (target.isContentEditable || target.matches('input, textarea')) return;",
  appliesTo: charactersInFields,
  expects: ({ field, key, touched, buttons }) =>
    next(
      and(
        keepsFocus(field),
        or(
          typed(field),
          and(
            not(and(worksButton(field), typesLetterOnly(field, buttons), next(takesSpace(field)))),
            or(
              worksButton(field),
              not(until(travels(key), and(pressesElsewhere(key), next(actsAlike(field, touched))))),
            ),
          ),
        ),
      ),
    ),
  exceptions: {
    restricted: {
      reason: "The field is full or filters its content, and no handler took the key.",
      applies: ({ field }, step) => !step.prevented && !leavesField(step, field),
    },
    ownPopup: {
      reason:
        "Focus went into the field's own list or menu, into a picker that Space opens, or into a search dialog that took the text with it.",
      applies: ({ field }, step) => opensOwnPopup(step, field),
    },
    advances: {
      reason: "The field was complete and passed focus on, as the boxes of a code do.",
      applies: ({ field }, step) => advances(step, field),
    },
  },
  experiment: {
    next({ key, buttons }, state, done) {
      const needsLetter = buttons.length > 0;
      // The keys that follow a typed word are meant for its field, so focus must stay there.
      const isInText = done === 0 && state.via !== undefined && "text" in state.via.action;
      if (isInText && (needsLetter || /[\p{L}\d]/u.test(key ?? ""))) return undefined;
      if (needsLetter) return [{ key: "a" }, { key: "Space" }][done];
      // Space would press any other control.
      const stop = plainStops(state).find(({ role }) => key !== "Space" || role === "link");
      return stop && key ? [{ focus: locatorOf(state, stop) }, { key }][done] : undefined;
    },
    sample: ({ field, key }) => `${field.signature} ${key}`,
  },
  target: ({ field }) => field,
  explain({ field, key }, { before, after }) {
    const character = key ? `The key ${quote(key)}` : "A character";
    return before.focus?.node === field.id && !contains(after, field.id, after.focus?.node)
      ? `${character} took focus from ${describe(field)} to ${describe(focused(after))}, where it should only have been typed.`
      : `${character} cannot be typed in ${describe(field)}, because the page takes it as a shortcut there too.`;
  },
  yieldsTo: ["input-keeps-context"],
});
