import { next } from "../../ltl/formula.ts";
import { effectOf } from "../../model/effect.ts";
import { pageKey } from "../../model/keys.ts";
import { isModal } from "../../model/layers.ts";
import { activeOption, highlightedOption, listInUse, type OpenList } from "../../model/lists.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { areOfOneField } from "../../model/widgets.ts";
import { describe } from "../../trace/describe.ts";
import { labelOf, sameElement } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { focused, type State, type Transition } from "../../trace/state.ts";
import { contains, isDisabled, nodesAt } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** A list that is always on show holds commands, whose effect may be anything or nothing. */
const entersOnOptions = stepDomain("entersOnOptions", (step) => {
  const list = pageKey(step) === "Enter" ? listInUse(step.before) : undefined;
  if (!list?.popup) return [];
  const option = activeOption(step.before) ?? highlightedOption(step.before, list);
  return option && !isDisabled(step.before, option.id) && !option.states.expanded ? [{ list, option }] : [];
});

const holdersOf = (state: State, { field, popup }: OpenList): NodeFacts[] =>
  nodesAt(state, [field.id, popup?.invoker?.node.id ?? field.id]);

const reads = ({ field, text, name }: NodeFacts, option: NodeFacts): boolean =>
  [field?.value, text, name].some((words) => words?.includes(labelOf(option)));

/** The field showed the option already, in full or as a code. */
function wasChosen({ after, closed }: Transition, list: OpenList, option: NodeFacts): boolean {
  if (list.popup?.chosen?.includes(option.id)) return true;
  const isBlank = holdersOf(after, list).every(({ field }) => field && !field.filled);
  return closed.length > 0 && !isBlank && list.popup?.preselected.includes(option.name) === true;
}

const selectionOf = ({ states }: NodeFacts): string => `${states.selected} ${states.checked}`;

function togglesOption({ after, altered }: Transition, option: NodeFacts): boolean {
  const now = activeOption(after);
  if (now && sameElement(after, option, now) && selectionOf(now) !== selectionOf(option)) return true;
  return altered.some(({ from, to }) => contains(after, option.id, to.id) && selectionOf(from) !== selectionOf(to));
}

/** Any new value will do, since a label may be shortened to a code. A token may come, or go. */
function changesValue(step: Transition): boolean {
  const { altered, gained, lost, closed } = step;
  const changesText = gained.length > 0 || (lost.length > 0 && closed.length === 0);
  return changesText || effectOf(step).value !== false || altered.some(({ from, to }) => from.name !== to.name);
}

/** The list closed and this option's text is still on show, so it is now drawn beside the field. */
function staysOnShow({ closed, lost }: Transition, { options }: OpenList, option: NodeFacts): boolean {
  const hasGone = (each: NodeFacts): boolean => lost.some(({ text }) => labelOf(each).includes(text));
  return closed.length > 0 && options.some(hasGone) && !hasGone(option);
}

const showsOption = outcomeAtom(
  "showsOption",
  (step, list: OpenList, option: NodeFacts) =>
    holdersOf(step.after, list).some((holder) => reads(holder, option)) ||
    changesValue(step) ||
    staysOnShow(step, list, option) ||
    togglesOption(step, option) ||
    wasChosen(step, list, option),
);

function sendsFocusAway({ after }: Transition, list: OpenList): boolean {
  const focus = focused(after);
  if (!focus || contains(after, list.root, focus.id)) return false;
  return !holdersOf(after, list).some((holder) => holder.id === focus.id || areOfOneField(after, holder, focus));
}

function runsCommand(step: Transition, list: OpenList): boolean {
  const { address, speech } = effectOf(step);
  const showsSomething = step.opened.length + step.shown.length + step.observation.effects.length > 0;
  return address || speech !== false || showsSomething || step.closed.some(isModal) || sendsFocusAway(step, list);
}

export const comboboxCommits = property({
  id: "combobox-commits",
  paperId: "L2-07",
  tier: "violation",
  basis: "apg",
  wcag: ["2.1.1", "4.1.2"],
  pattern: "combobox",
  title: "Enter chooses a combobox's active option",
  problem: "Enter does not choose the active option",
  severity: "critical",
  causes: ["key-listener", "click-listener"],
  harm: "The user finds the option that they want, and cannot choose it without a mouse.",
  fix: "On Enter, do what a click on the active option does.",
  example: "if (event.key === 'Enter' && active) choose(active);",
  appliesTo: entersOnOptions,
  expects: ({ list, option }) => next(showsOption(list, option)),
  exceptions: {
    command: {
      reason: "The option is a command: it went somewhere, showed or announced something, or moved focus away.",
      applies: ({ list }, step) => runsCommand(step, list),
    },
  },
  target: ({ list }) => list.field,
  explain: ({ list, option }) =>
    `Enter on ${describe(option)} left ${describe(list.field)} as it was, instead of choosing that option.`,
});
