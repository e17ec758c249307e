import { always, forEach, next, or } from "../../ltl/formula.ts";
import { describe } from "../../trace/describe.ts";
import { labelOf } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isDisabled, nodesAt } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { changesUrl, mayBeAnnounced } from "../words/feedback.ts";
import { pageKey } from "../words/keys.ts";
import { isModal } from "../words/layers.ts";
import { activeOption, highlightedOption, type OpenList, openListOf } from "../words/lists.ts";
import { outcomeAtom, stepDomain } from "../words/vocabulary.ts";

const entersOnOptions = stepDomain("entersOnOptions", (step) => {
  const list = pageKey(step) === "Enter" ? openListOf(step.before) : undefined;
  const option = list && (activeOption(step.before) ?? highlightedOption(step.before, list));
  return list && option && !isDisabled(step.before, option.id) && !option.states.expanded ? [{ list, option }] : [];
});

const showsOption = outcomeAtom(
  "showsOption",
  ({ after, altered, gained, closed }, { field, popup }: OpenList, option: NodeFacts) => {
    const holders = nodesAt(after, [field.id, popup.invoker?.node.id ?? field.id]);
    const label = labelOf(option);
    if (holders.some((node) => [node.field?.value, node.text, node.name].some((text) => text?.includes(label))))
      return true;
    // Any new value will do, since a label may be shortened to a code.
    const changes = altered.some(
      ({ from, to }) =>
        from.field?.version !== to.field?.version ||
        from.name !== to.name ||
        (to.id === option.id &&
          (from.states.selected !== to.states.selected || from.states.checked !== to.states.checked)),
    );
    if (changes || gained.length > 0) return true;
    // What the field held from the start is not recorded, and may be this very option.
    return closed.length > 0 && holders.some((node) => node.field?.filled && node.field.value === undefined)
      ? undefined
      : false;
  },
);

const runsCommand = outcomeAtom(
  "runsCommand",
  (step) =>
    changesUrl(step) ||
    step.opened.length + step.shown.length + step.observation.effects.length > 0 ||
    step.closed.some(isModal) ||
    mayBeAnnounced(step),
);

export const comboboxCommits = property({
  id: "combobox-commits",
  paperId: "L2-07",
  tier: "violation",
  basis: "apg",
  wcag: ["2.1.1", "4.1.2"],
  pattern: "combobox",
  title: "Enter chooses a combobox's active option",
  harm: "The user finds the option that they want, and cannot choose it without a mouse.",
  fix: "On Enter, do what a click on the active option does.",
  example: "if (event.key === 'Enter' && active) choose(active);",
  formula: always(forEach(entersOnOptions, ({ list, option }) => next(or(showsOption(list, option), runsCommand())))),
  target: ({ list }) => list.field,
  explain: ({ list, option }) =>
    `Enter on ${describe(option)} left ${describe(list.field)} as it was, instead of choosing that option.`,
});
