import { next } from "../../ltl/formula.ts";
import { changesUrl } from "../../model/effect.ts";
import { fellToFrame, hasExposedFocus } from "../../model/focus.ts";
import { activationOf, pageKey } from "../../model/keys.ts";
import { isAtRest, isModal, opensOrClosesLayer } from "../../model/layers.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { describeAction } from "../../trace/action.ts";
import { eventsOf } from "../../trace/change.ts";
import { describe } from "../../trace/describe.ts";
import { isLoadingOverlay, layerOf } from "../../trace/layers.ts";
import { locatorOf } from "../../trace/locate.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import { takesText } from "../../trace/roles.ts";
import { focused, type State, type Transition } from "../../trace/state.ts";
import { isDisabled, isExposed, isRendered, nodeAt } from "../../trace/tree.ts";
import { type Lead, property } from "../property.ts";

/** The control is a link to a part of the page, or the page clicked one, as a search field does with its result. */
function followsSamePageLink(step: Transition, { id, href, target }: NodeFacts): boolean {
  const { before, after, observation } = step;
  if (href?.includes("#") && (target !== undefined || after.nodes.has(id))) return true;
  const hasTarget = (node: NodeId | undefined): boolean =>
    [before, after].some((state) => nodeAt(state, node)?.target !== undefined);
  return changesUrl(step) && eventsOf(observation, "click").some(({ node }) => hasTarget(node));
}

const staysInView = (step: Transition, control: NodeFacts): boolean =>
  !step.viewReplaced && !step.opened.some(isModal) && !followsSamePageLink(step, control);

/** Focus is still on it, but it has been faded out, folded up or moved off the screen. */
const fadesWithFocus = ({ before, after }: Transition): boolean =>
  after.focus?.node === before.focus?.node && before.focus?.visible === true && after.focus?.visible === false;

function invalidates(step: Transition, control: NodeFacts): boolean {
  const { after } = step;
  // An open popup may hide the rest of the page from the accessibility tree for as long as it is open.
  if (after.focus?.node === control.id && !isAtRest(after)) return false;
  const isUsable = isExposed(after, control.id) && nodeAt(after, control.id)?.focusable === true;
  return !isUsable || !after.focus || fadesWithFocus(step);
}

/** Escape took the focused element away, as it does an inline editor. Layers have their own properties. */
const cancels = (step: Transition): boolean =>
  pageKey(step) === "Escape" && !opensOrClosesLayer(step) && !isRendered(step.after, step.before.focus?.node);

const invalidatingActivations = stepDomain("invalidatingActivations", (step) => {
  const control = (activationOf(step) || cancels(step)) && focused(step.before);
  return control && staysInView(step, control) && invalidates(step, control) ? [{ control }] : [];
});

function isBusy({ after, shown, observation }: Transition, control: NodeFacts): boolean {
  const showsWork =
    isDisabled(after, control.id) ||
    after.layers.some(isLoadingOverlay) ||
    shown.some(({ spinning, progressBar }) => spinning ?? progressBar);
  return showsWork && observation.wait === "patient" && observation.pending === true;
}

/** Unknown while the page is still at work: it may put focus back when it has done. */
const focusSurvives = outcomeAtom("focusSurvives", (step, control: NodeFacts) => {
  if (hasExposedFocus(step.after) && !fadesWithFocus(step) && !fellToFrame(step)) return true;
  return isBusy(step, control) ? undefined : false;
});

/** An activation has brought a field and given it focus: an inline editor, say. */
function leadsIn(state: State): Lead[] {
  const [field, step] = [focused(state), state.via];
  const control = step && activationOf(step)?.control;
  if (!field || !step || !control || !takesText(field) || opensOrClosesLayer(step) || step.viewReplaced) return [];
  if (isRendered(step.before, field.id) || layerOf(state, field.id)) return [];
  return [{ sample: `Escape in ${field.place}`, at: locatorOf(state, field), action: { key: "Escape" } }];
}

function fateOf(step: Transition, control: NodeFacts): string {
  if (!isExposed(step.after, control.id) || fadesWithFocus(step)) return "it was removed or hidden";
  return isDisabled(step.after, control.id) ? "it was disabled" : "it lost focus";
}

export const focusSurvivesActivation = property({
  id: "focus-survives-activation",
  paperId: "L2-01",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.4.3"],
  title: "Focus survives the removal of the control that was activated",
  problem: "Control drops focus when it is activated",
  severity: "serious",
  causes: ["focus", "handler"],
  harm: "A screen reader falls silent or starts again from the top, and a keyboard user cannot see where they are.",
  fix: "Before removing, hiding or disabling the focused control, move focus to the next sensible place. Prefer aria-disabled while it is busy.",
  example: "(row.nextElementSibling?.querySelector('button') ?? heading).focus();\nrow.remove();",
  appliesTo: invalidatingActivations,
  expects: ({ control }) => next(focusSurvives(control)),
  experiment: { leads: leadsIn },
  target: ({ control }) => control,
  explain: ({ control }, step) =>
    `After ${describeAction(step.action)} on ${describe(control)}, ${fateOf(step, control)}, and focus was left on ${step.after.focus && !fellToFrame(step) ? "something hidden" : "the page body"} instead of moving to an element near it.`,
  yieldsTo: ["dialog-returns-focus", "view-change-orients"],
});
