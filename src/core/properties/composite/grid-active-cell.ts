import { isFocusGuard } from "../../model/focus.ts";
import { freshlyExposed } from "../../model/page.ts";
import { stateAtom, stateDomain } from "../../model/vocabulary.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { isInside, isPopup } from "../../trace/layers.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isDialog, isField, isGrid } from "../../trace/roles.ts";
import type { State } from "../../trace/state.ts";
import {
  allNodes,
  closest,
  contains,
  descendants,
  holdsTabStop,
  isDisabled,
  isExposed,
  nodesAt,
} from "../../trace/tree.ts";
import { property } from "../property.ts";

function isDrivenFromField(state: State, grid: NodeFacts): boolean {
  const holdsGrid = (id: number): boolean => contains(state, id, grid.id);
  const controlsIt = (node: NodeFacts): boolean =>
    isField(node) && [node.controls ?? [], node.owns ?? []].flat().some(holdsGrid);
  const popup = state.layers.find((layer) => isPopup(layer) && isInside(state, layer, grid.id));
  return (popup?.invoker !== undefined && isField(popup.invoker.node)) || allNodes(state).some(controlsIt);
}

/** New rows, as of another month, can leave an old grid without its Tab stop. */
function freshGrids(state: State): NodeFacts[] {
  const parts = freshlyExposed(state, (node) => isGrid(node) || node.role === "row" || node.role === "gridcell");
  return [...new Set(parts.flatMap(({ id }) => closest(state, id, isGrid) ?? []))];
}

const managedGrids = stateDomain("managedGrids", (state) =>
  freshGrids(state)
    .filter((grid) => !grid.unseen && !isDisabled(state, grid.id))
    .map((grid) => ({ grid })),
);

/** A wrapper, or a guard beside the grid, takes Tab and passes focus in. */
function hasEntrance(state: State, grid: NodeFacts): boolean {
  const hasGuard = ({ children }: NodeFacts): boolean =>
    nodesAt(state, children).some((child) => child.tabbable && isFocusGuard(child));
  const box = closest(
    state,
    grid.parent,
    (each) => each.tag === "body" || isDialog(each) || each.tabbable || hasGuard(each),
  );
  return box !== undefined && !isDialog(box) && box.tag !== "body";
}

const hasWayIn = stateAtom("hasWayIn", (state, grid: NodeFacts) => {
  const holder = closest(state, grid.id, (node) => node.active !== undefined);
  if (holder && !isExposed(state, holder.active)) return false;
  if (holder?.tabbable || contains(state, (holder ?? grid).id, state.focus?.node)) return true;
  return holdsTabStop(state, grid.id) || hasEntrance(state, grid);
});

export const gridActiveCell = property({
  id: "grid-active-cell",
  paperId: "L2-08",
  tier: "violation",
  basis: "aria",
  wcag: ["2.1.1", "4.1.2"],
  pattern: "grid",
  title: "A grid has a way in",
  problem: "Grid has no way in",
  severity: "critical",
  causes: ["change", "component"],
  harm: "The grid role promises cells that the arrows reach, but the keyboard cannot get to any of them.",
  fix: 'Give one cell tabindex="0" and move that with the arrows, or use aria-activedescendant. For data that is only read, use a plain table.',
  example: '<td role="gridcell" tabindex="0">1</td> <td role="gridcell" tabindex="-1">2</td>',
  appliesTo: managedGrids,
  expects: ({ grid }) => hasWayIn(grid),
  exceptions: {
    loading: {
      reason: "The grid says that it is busy. It is judged when it no longer does.",
      applies: ({ grid }) => grid.states.busy === "true",
    },
    empty: {
      reason: "The grid has at most one cell, which says that it is empty.",
      applies: ({ grid }, { after }) =>
        descendants(after, grid.id).filter(({ role }) => role === "gridcell").length <= 1,
    },
    drivenFromField: {
      reason: "The grid is the popup of a field, whose keys work it.",
      applies: ({ grid }, { after }) => isDrivenFromField(after, grid),
    },
    sharedStop: {
      reason: "Grids from one template, such as two months side by side, share one roving Tab stop.",
      applies: ({ grid }, { after }) =>
        allNodes(after).some((other) => other !== grid && other.place === grid.place && holdsTabStop(after, other.id)),
    },
  },
  experiment: { refutedIfReached: true },
  target: ({ grid }) => grid,
  explain: ({ grid }) =>
    `${capitalise(describe(grid))} has ${grid.active === undefined ? "no Tab stop and no active cell" : "an aria-activedescendant that leads to no exposed cell"}, where one of them should lead into it.`,
});
