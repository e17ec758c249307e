import { always, forEach, next } from "../../ltl/formula.ts";
import { isTyping } from "../../trace/action.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { isInside, isPopup, type OpenLayer } from "../../trace/layers.ts";
import { labelOf } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isField } from "../../trace/roles.ts";
import type { Transition } from "../../trace/state.ts";
import { allNodes, isShown, nodeAt, nodesAt } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { focusMoved } from "../words/focus.ts";
import { activationOf, isProbe } from "../words/keys.ts";
import { isTooltip } from "../words/layers.ts";
import { describeRegion, type Toggled, toggledBeside } from "../words/regions.ts";
import { stateAtom, stepDomain } from "../words/vocabulary.ts";

interface Toggle {
  control: NodeFacts;
  region: Toggled;
}

/** What became of the regions that the control names, if anything did. */
function declaredToggle(step: Transition, control: NodeFacts): Toggled | undefined {
  const { before, after, observation } = step;
  const regions = control.controls ?? [];
  const [was, is] = [regions.some((id) => isShown(before, id)), regions.some((id) => isShown(after, id))];
  const text = labelOf(nodesAt(is ? after : before, regions)[0] ?? { ...control, name: "", text: "" });
  const claimsOpen = control.states.expanded === "true" && nodeAt(before, control.id)?.states.expanded !== "true";
  // A combobox with no matches may hide its list and stay expanded.
  if (!is && claimsOpen && control.role !== "combobox") return { text, open: false };
  if (observation.keyframe || !before.nodes.has(control.id)) return undefined;
  if (was === is || (!is && control.role === "combobox" && isTyping(step.action))) return undefined;
  // The region may be an empty frame that is always there, or come for another reason, such as a wider layout.
  const hasContent = [...step.shown, ...step.hidden].some(({ text, controls }) => text !== "" || controls > 0);
  return hasContent ? { text, open: is } : undefined;
}

function seenToggles(step: Transition): Toggle[] {
  const { before, after, opened, closed } = step;
  const ofPopup = (layer: OpenLayer, open: boolean): Toggle[] => {
    const control = nodeAt(after, layer.invoker?.node.id);
    return control && isPopup(layer) && !isTooltip(layer)
      ? [{ control, region: { text: labelOf(layer.facts), open } }]
      : [];
  };
  if (opened.some((layer) => !isTooltip(layer))) {
    const isFromFocus = (layer: OpenLayer): boolean =>
      layer.invoker?.node.id === before.focus?.node &&
      (isInside(after, layer, after.focus?.node) || !focusMoved(step) || after.focus?.node === before.focus?.node);
    return closed.every(isTooltip) ? opened.filter(isFromFocus).flatMap((layer) => ofPopup(layer, true)) : [];
  }
  if (closed.some((layer) => !isTooltip(layer)))
    return isTyping(step.action) ? [] : closed.flatMap((layer) => ofPopup(layer, false));
  const pressed = activationOf(step)?.control;
  const control = nodeAt(after, pressed?.id);
  if (!control || isField(control) || control.role === "treeitem" || (step.viewReplaced && control.role === "link"))
    return [];
  const region = toggledBeside(step, control);
  // Collapsing may show a summary in place of the details, so a state that flipped is believed.
  const flipped = control.states.expanded !== pressed?.states.expanded;
  return region
    ? [{ control, region: flipped ? { ...region, open: control.states.expanded === "true" } : region }]
    : [];
}

const toggles = stepDomain("toggles", (step) => {
  const { after, shown, hidden, altered, observation } = step;
  if (isProbe(step) || (shown.length + hidden.length + altered.length === 0 && !observation.keyframe)) return [];
  const declared = allNodes(after).flatMap((control) => {
    const region =
      control.controls && control.states.expanded && isShown(after, control.id)
        ? declaredToggle(step, control)
        : undefined;
    return region ? [{ control, region }] : [];
  });
  const seen = seenToggles(step).filter(
    ({ control }) => control.states.expanded && !declared.some((each) => each.control.id === control.id),
  );
  return [...declared, ...seen];
});

const expandedMatches = stateAtom(
  "expandedMatches",
  (_, control: NodeFacts, region: Toggled) => (control.states.expanded === "true") === region.open,
);

export const expandedMatchesRegion = property({
  id: "expanded-matches-region",
  paperId: "L2-15",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.2"],
  pattern: "disclosure",
  title: "aria-expanded agrees with what is shown",
  harm: 'A screen reader says "collapsed" of something that is open, or sends its user looking for content that is not there.',
  fix: "Set aria-expanded in the same place as the code that shows and hides the region.",
  example: "panel.hidden = !open;\nbutton.ariaExpanded = String(open);",
  formula: always(forEach(toggles, ({ control, region }) => next(expandedMatches(control, region)))),
  target: ({ control }) => control,
  explain: ({ control, region }) =>
    `${capitalise(describe(control))} has aria-expanded="${control.states.expanded}" while ${describeRegion(region)} is ${region.open ? "shown" : "hidden"}, where it should be "${region.open}".`,
});
