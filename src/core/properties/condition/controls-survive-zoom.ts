import { next, until } from "../../ltl/formula.ts";
import { layerInUse } from "../../model/conditions.ts";
import { tabStops } from "../../model/focus.ts";
import { isOperablePopup } from "../../model/layers.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { type Action, conditionOf } from "../../trace/action.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { isInFront } from "../../trace/layers.ts";
import { locatorOf } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isControl } from "../../trace/roles.ts";
import type { State, Transition } from "../../trace/state.ts";
import { allNodes, closest, contains, isDisabled, isExposed, isRendered, perVersion } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** With more menus than these presses can open, the verdict is inconclusive. */
const MOST_ACTIONS = 12;

/** The names and addresses of the controls that keys can work, those behind a modal too. */
const offered = perVersion((tree) =>
  allNodes(tree)
    .filter((node) => (isControl(node) || node.tabbable) && isRendered(tree, node.id))
    .map(({ name, href }) => ({ name: name.toLowerCase(), href })),
);

function hasEquivalentIn(state: State, { id, name, href }: NodeFacts): boolean {
  const words = name.toLowerCase();
  const isLike = (other: Pick<NodeFacts, "name" | "href">): boolean =>
    (href !== undefined && !href.endsWith("#") && other.href === href) ||
    (other.name.length > 2 && (other.name.includes(words) || words.includes(other.name)));
  return isRendered(state, id) || offered(state).some(isLike);
}

/** The buttons that the narrow layout has gained, and the closed ones in the part of the page where the control was. */
function menusFor({ before, after }: Transition, control: NodeFacts): NodeFacts[] {
  const home = closest(before, control.id, ({ id }) => isRendered(after, id));
  const mayHold = ({ id, states, role, href }: NodeFacts): boolean => {
    const isClosed = states.expanded === "false" || states.haspopup !== undefined;
    const isNew = !isRendered(before, id) && (isClosed || role !== "link" || href?.includes("#") === true);
    return isNew || (isClosed && contains(after, home?.id, id));
  };
  return tabStops(after).filter((stop) => mayHold(stop) && !isDisabled(after, stop.id));
}

const wideControls = stepDomain("wideControls", (step) => {
  const { action, before, after } = step;
  const layer = layerInUse(before);
  // A popup may close when the window changes its size.
  if (conditionOf(action) !== "zoom" || (layer && (isOperablePopup(layer) || !layerInUse(after)))) return [];
  const named = tabStops(before).filter((stop) => isControl(stop) && stop.name !== "" && !stop.fencedOut);
  const missing = named.filter((control) => !hasEquivalentIn(after, control));
  const firstOfEachPlace = missing.filter(
    (control, i) => missing.findIndex(({ place }) => place === control.place) === i,
  );
  return (missing.length > 0 ? firstOfEachPlace : named.slice(0, 1)).map((control) => ({
    control,
    menus: missing.length > 0 ? menusFor(step, control) : [],
  }));
});

const untried = (state: State, menus: NodeFacts[]): NodeFacts | undefined =>
  menus.find(({ id }) => !state.pressed.has(id));

const hasUnopened = stateAtom("hasUnopened", (state, menus: NodeFacts[]) => untried(state, menus) !== undefined);
const hasEquivalent = stateAtom("hasEquivalent", hasEquivalentIn);

function towardsOpening(state: State, menu: NodeFacts): Action | undefined {
  if (!isInFront(state, menu.id) || !isExposed(state, menu.id)) return layerInUse(state) && { key: "Escape" };
  return state.focus?.node === menu.id ? { key: "Enter" } : { focus: locatorOf(state, menu) };
}

export const controlsSurviveZoom = property({
  id: "controls-survive-zoom",
  tier: "review",
  basis: "wcag",
  wcag: ["1.4.10"],
  condition: "zoom",
  title: "Every control is still there at 400% zoom",
  problem: "Control is missing at 400% zoom",
  severity: "serious",
  harm: "A user who zooms in gets the narrow layout, and cannot do there what others can.",
  fix: "Keep the control in the narrow layout, or move it into a menu that the keyboard can open.",
  appliesTo: wideControls,
  expects: ({ control, menus }) => next(until(hasUnopened(menus), hasEquivalent(control))),
  experiment: {
    next({ menus }, state, done) {
      const menu = done < MOST_ACTIONS ? untried(state, menus) : undefined;
      return menu && towardsOpening(state, menu);
    },
    anyTime: true,
  },
  target: ({ control }) => control,
  explain: ({ control, menus }) =>
    `${capitalise(describe(control))} is gone at 400% zoom${menus.length > 0 ? `, also after opening ${describe(menus[0])}` : ""}, and no control there has its name or address.`,
});
