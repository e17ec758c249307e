import { next } from "../../ltl/formula.ts";
import { hasSubstance } from "../../model/effect.ts";
import { activationOf, counterpartOf, editsText, isProbe } from "../../model/keys.ts";
import { isInvokersOwn, isTooltip, opensOrClosesLayer } from "../../model/layers.ts";
import { describeRegion, type Toggled, toggledBeside } from "../../model/regions.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { compositeOf } from "../../trace/composite.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { isInside, isPopup, type OpenLayer } from "../../trace/layers.ts";
import { labelOf } from "../../trace/locate.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import { isField } from "../../trace/roles.ts";
import type { State, Transition } from "../../trace/state.ts";
import { allNodes, contains, isExposed, isShown, nodeAt, nodesAt } from "../../trace/tree.ts";
import { property } from "../property.ts";

interface Toggle {
  control: NodeFacts;
  region: Toggled;
}

const isExpanded = (node: NodeFacts | undefined): boolean => node?.states.expanded === "true";

/** The buttons of many rows may share one menu, which is open for only one of them. */
const isOpenForAnother = (state: State, control: NodeFacts): boolean =>
  !isExpanded(control) &&
  allNodes(state).some((other) => isExpanded(other) && other.controls?.some((id) => control.controls?.includes(id)));

/** It has begun to say that it is open, and nothing at all has come into sight. */
const claimsToOpen = ({ before, shown, observation }: Transition, control: NodeFacts): boolean =>
  isExpanded(control) &&
  (observation.keyframe || !isExpanded(nodeAt(before, control.id))) &&
  control.role !== "combobox" &&
  !shown.some(hasSubstance);

/** The region is still exposed, and visible content has come in its place. A virtual list keeps such a copy for screen readers. */
function becomesUnseenCopy({ before, after, shown }: Transition, regions: NodeId[]): boolean {
  const places = nodesAt(before, regions).map(({ parent }) => parent);
  return (
    regions.some((id) => isExposed(after, id)) &&
    shown.some((event) => hasSubstance(event) && places.includes(nodeAt(after, event.node)?.parent))
  );
}

/** What became of the regions that the control names, if anything did. */
function declaredToggle(step: Transition, control: NodeFacts): Toggled | undefined {
  const { before, after, observation } = step;
  const regions = control.controls ?? [];
  // A closed list may be kept out of sight under aria-hidden. Under a popup that hides the page, the control is too.
  const isOpenIn = (state: State): boolean =>
    regions.some((id) => isShown(state, id) && (isExposed(state, id) || !isExposed(state, control.id)));
  const [was, is] = [isOpenIn(before), isOpenIn(after)];
  // A dialog that hides the page, or gives it back, changes the exposure of a closed list and does not open it.
  const isPageHiddenOrBack =
    before.nodes.has(control.id) && isExposed(before, control.id) !== isExposed(after, control.id);
  if (isPageHiddenOrBack && regions.every((id) => isShown(before, id) === isShown(after, id))) return undefined;
  const [region] = nodesAt(is ? after : before, regions);
  const text = region ? labelOf(region) : "";
  if (!is && claimsToOpen(step, control)) return { text, open: false };
  if (was === is || observation.keyframe || !before.nodes.has(control.id)) return undefined;
  if (is && isOpenForAnother(after, control)) return undefined;
  // A combobox with no matches may hide its list and stay expanded.
  if (!is && control.role === "combobox" && editsText(step)) return undefined;
  if (!is && becomesUnseenCopy(step, regions)) return undefined;
  // The region may be an empty frame, such as that of a list with nothing to offer.
  return [...step.shown, ...step.hidden].some(hasSubstance) ? { text, open: is } : undefined;
}

const declaredToggles = (step: Transition): Toggle[] =>
  allNodes(step.after)
    .filter(({ id, controls, states }) => controls && states.expanded && isShown(step.after, id))
    .flatMap((control) => {
      const region = declaredToggle(step, control);
      return region ? [{ control, region }] : [];
    });

const invokerOf = (layer: OpenLayer): NodeId | undefined => layer.invoker?.node.id;

/** The control's state is about its children or a region that it names, and not about the popup. */
function expandsSomethingElse({ before }: Transition, control: NodeFacts, popup: OpenLayer): boolean {
  if (!isInvokersOwn(popup)) return true;
  if (control.states.haspopup || isField(control)) return false;
  const regions = control.tag === "summary" ? [control.parent] : (control.controls ?? []);
  const isOtherRegion = (id: NodeId | undefined): boolean =>
    isShown(before, id) &&
    before.nodes.has(popup.node) &&
    !contains(before, id, popup.node) &&
    !isInside(before, popup, id);
  return control.role === "treeitem" || control.role === "row" || regions.some(isOtherRegion);
}

function popupToggles(step: Transition): Toggle[] {
  const { before, after } = step;
  const opened = step.opened.filter((layer) => !isTooltip(layer));
  const closed = step.closed.filter((layer) => !isTooltip(layer));
  const isOwnedByFocus = (layer: OpenLayer): boolean =>
    invokerOf(layer) === before.focus?.node &&
    (after.focus?.node === before.focus?.node || isInside(after, layer, after.focus?.node));
  const isSuggestions = (layer: OpenLayer): boolean => !editsText(step) || layer.kind !== "other";
  const wasItsLast = (layer: OpenLayer): boolean =>
    !after.layers.some((other) => !isTooltip(other) && invokerOf(other) === invokerOf(layer));
  const open = closed.length === 0;
  // Where one layer gives way to another, it is not known whose the new one is.
  if (!open && (opened.length > 0 || editsText(step))) return [];
  const layers = open ? opened.filter(isOwnedByFocus).filter(isSuggestions) : closed.filter(wasItsLast);
  return layers.filter(isPopup).flatMap((layer) => {
    const control = nodeAt(after, invokerOf(layer));
    return control && !expandsSomethingElse(step, control, layer)
      ? [{ control, region: { text: labelOf(layer.facts), open } }]
      : [];
  });
}

/** A row expands into more rows of its grid. What it opens elsewhere, such as a pane of details, is not its region. */
function actsOutsideGrid({ after, shown, hidden }: Transition, control: NodeFacts): boolean {
  const grid = control.role === "row" ? compositeOf(after, control.id) : undefined;
  const changed = [...shown.map(({ node }) => node), ...hidden.map(({ parent }) => parent)];
  return grid !== undefined && !changed.some((id) => contains(after, grid.id, id));
}

function togglesBeside(step: Transition): Toggle[] {
  const pressed = activationOf(step)?.control;
  const control = pressed && counterpartOf(step, pressed);
  if (!pressed || !control || isField(control) || control.role === "treeitem" || actsOutsideGrid(step, control))
    return [];
  // A Back button hands focus to the toggle that takes its place, and was no toggle itself.
  if (control.id !== pressed.id && !pressed.states.expanded) return [];
  const region = step.viewReplaced && control.role === "link" ? undefined : toggledBeside(step, pressed);
  if (!region) return [];
  // Collapsing may show a summary in place of the details, so a state that flipped is believed.
  const hasFlipped = isExpanded(control) !== isExpanded(pressed);
  return [{ control, region: hasFlipped ? { ...region, open: isExpanded(control) } : region }];
}

const toggles = stepDomain("toggles", (step) => {
  const { shown, hidden, altered, observation } = step;
  const isUneventful = shown.length + hidden.length + altered.length === 0 && !observation.keyframe;
  if (isProbe(step) || isUneventful) return [];
  const declared = declaredToggles(step);
  const seen = opensOrClosesLayer(step) ? popupToggles(step) : togglesBeside(step);
  const isUndeclared = ({ control }: Toggle): boolean => !declared.some((each) => each.control.id === control.id);
  return [...declared, ...seen.filter(({ control }) => control.states.expanded).filter(isUndeclared)];
});

const expandedMatches = stateAtom(
  "expandedMatches",
  (_, control: NodeFacts, region: Toggled) => isExpanded(control) === region.open,
);

export const expandedMatchesRegion = property({
  id: "expanded-matches-region",
  paperId: "L2-15",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.2"],
  pattern: "disclosure",
  title: "aria-expanded agrees with what is shown",
  problem: "aria-expanded contradicts what is shown",
  severity: "moderate",
  causes: ["handler", "change"],
  harm: 'A screen reader says "collapsed" of something that is open, or sends its user looking for content that is not there.',
  fix: "Set aria-expanded in the same place as the code that shows and hides the region.",
  example: "panel.hidden = !open;\nbutton.ariaExpanded = String(open);",
  appliesTo: toggles,
  expects: ({ control, region }) => next(expandedMatches(control, region)),
  target: ({ control }) => control,
  explain: ({ control, region }) =>
    `${capitalise(describe(control))} has aria-expanded="${control.states.expanded}" while ${describeRegion(region)} is ${region.open ? "shown" : "hidden"}, where it should be "${region.open}".`,
});
