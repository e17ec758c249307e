import { always, forEach } from "../../ltl/formula.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { isInside, isPopup } from "../../trace/layers.ts";
import { fromTemplate } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isDialog, isField, isGrid } from "../../trace/roles.ts";
import type { State } from "../../trace/state.ts";
import { allNodes, closest, contains, descendants, isDisabled, isExposed, lineage, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { freshlyExposed } from "../words/page.ts";
import { stateAtom, stateDomain } from "../words/vocabulary.ts";

const cellsOf = (state: State, grid: NodeFacts): NodeFacts[] =>
  descendants(state, grid.id).filter(({ role }) => role === "gridcell");

const isDrivenFromField = (state: State, grid: NodeFacts): boolean =>
  allNodes(state).some(
    (node) =>
      isField(node) && [...(node.controls ?? []), ...(node.owns ?? [])].some((id) => contains(state, id, grid.id)),
  ) ||
  state.layers.some(
    (layer) =>
      isPopup(layer) && isInside(state, layer, grid.id) && layer.invoker !== undefined && isField(layer.invoker.node),
  );

const managedGrids = stateDomain("managedGrids", (state) =>
  freshlyExposed(state, isGrid)
    .filter(
      (grid) =>
        !grid.unseen &&
        !isDisabled(state, grid.id) &&
        cellsOf(state, grid).length > 0 &&
        !isDrivenFromField(state, grid),
    )
    .map((grid) => ({ grid })),
);

const hasWayIn = stateAtom("hasWayIn", (state, grid: NodeFacts) => {
  const holder = closest(state, grid.id, (node) => node.active !== undefined);
  if (holder) return isExposed(state, holder.active) && holder.tabbable === true;
  // Two months side by side share one roving stop, and some grids are entered through a wrapper.
  const alike = fromTemplate(state, grid.signature).concat(allNodes(state).filter(({ place }) => place === grid.place));
  const wrapper = lineage(state, grid.parent)
    .slice(0, 3)
    .some((node) => node.tabbable && !isDialog(node));
  return (
    wrapper ||
    contains(state, grid.id, state.focus?.node) ||
    alike.some(({ id }) => subtree(state, id).some(({ tabbable }) => tabbable))
  );
});

export const gridActiveCell = property({
  id: "grid-active-cell",
  paperId: "L2-08",
  tier: "violation",
  basis: "aria",
  wcag: ["2.1.1", "4.1.2"],
  pattern: "grid",
  title: "A grid has a way in",
  harm: "The grid role promises cells that the arrows reach, but the keyboard cannot get to any of them.",
  fix: 'Give one cell tabindex="0" and move that with the arrows, or use aria-activedescendant. For data that is only read, use a plain table.',
  example: '<td role="gridcell" tabindex="0">1</td> <td role="gridcell" tabindex="-1">2</td>',
  formula: always(forEach(managedGrids, ({ grid }) => hasWayIn(grid))),
  target: ({ grid }) => grid,
  explain: ({ grid }) =>
    `${capitalise(describe(grid))} has ${grid.active === undefined ? "no Tab stop and no active cell" : "an aria-activedescendant that leads to no exposed cell"}, where one of them should lead into it.`,
  withdrawnIfReached: true,
});
