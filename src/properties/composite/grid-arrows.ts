import { always, forEach, next } from "../../ltl/formula.ts";
import { isArrow } from "../../trace/action.ts";
import { activeItem, compositeOf, horizontalIn, itemAt, itemsOf } from "../../trace/composite.ts";
import { describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { CELL_ROLES, CHECKABLE_ROLES, isField, isGrid } from "../../trace/roles.ts";
import { focused, type State } from "../../trace/state.ts";
import { descendants, isDisabled, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { focusMoved } from "../words/focus.ts";
import { pageKey } from "../words/keys.ts";
import { outcomeAtom, stepDomain } from "../words/vocabulary.ts";

interface Position {
  row: number;
  /** -1 when the row itself has focus. */
  column: number;
}

/** Rows of a row and then its cells. */
function tableOf(state: State, grid: NodeFacts): NodeFacts[][] {
  const isCell = (node: NodeFacts): boolean => CELL_ROLES.has(node.role);
  return itemsOf(state, grid)
    .filter(({ role }) => role === "row")
    .map((row) => [row, ...descendants(state, row.id, (node) => !isCell(node)).filter(isCell)]);
}

function positionIn(table: NodeFacts[][], item: NodeFacts | undefined): Position | undefined {
  const row = table.findIndex((nodes) => nodes.some(({ id }) => id === item?.id));
  return row < 0 ? undefined : { row, column: (table[row] ?? []).findIndex(({ id }) => id === item?.id) - 1 };
}

const itemOf = (state: State, grid: NodeFacts): NodeFacts | undefined =>
  itemAt(state, grid, activeItem(state, state.focus?.node)?.id);

const arrowsInGrids = stepDomain("arrowsInGrids", (step) => {
  const { before } = step;
  const active = activeItem(before, before.focus?.node);
  const grid = isArrow(step.action) ? compositeOf(before, active?.id) : undefined;
  if (!grid || !active || !isGrid(grid) || (isField(active) && !CHECKABLE_ROLES.has(active.role))) return [];
  const [key, table, across] = [pageKey(step), tableOf(before, grid), horizontalIn(grid)];
  const from = positionIn(table, itemOf(before, grid));
  const down = Number(key === "ArrowDown") - Number(key === "ArrowUp");
  const right = Number(key === across.forward) - Number(key === across.backward);
  if (!from || (right !== 0 && (from.column < 0 || from.column + right < 0))) return [];
  const neighbour = table[from.row + down]?.[from.column + right + 1];
  if (!neighbour || isDisabled(before, neighbour.id)) return [];
  // Headers, and the blanks that pad a month, need not take focus.
  const parts = subtree(before, neighbour.id);
  const isBlank = neighbour.name === "" || parts.some(({ states }) => states.disabled);
  const isOfBody =
    neighbour.role === "gridcell" || (neighbour.role === "row" && parts.some(({ role }) => role === "gridcell"));
  if (isBlank || !(neighbour.focusable || isOfBody)) return [];
  const isRegular =
    table.flat().every(({ spans, states }) => !spans && !states.colindex && !states.rowindex) &&
    table.every((row) => row.length === table[0]?.length);
  const isAllInTabOrder =
    grid.active === undefined &&
    !descendants(before, grid.id).some((node) => node.focusable && !node.tabbable) &&
    active.id !== itemOf(before, grid)?.id;
  return [{ grid, key, neighbour, isRegular: isRegular && neighbour.focusable === true, isAllInTabOrder }];
});

/** A cell may hold several widgets, a tree grid's arrows open rows, and a calendar's turn the month. */
const reached = outcomeAtom("reached", (step, grid: NodeFacts, neighbour: NodeFacts, isRegular: boolean) => {
  const [from, to] = [itemOf(step.before, grid), itemOf(step.after, grid)];
  if (step.gained.length + step.lost.length > 0 || to?.id === neighbour.id || (to && to.name === neighbour.name))
    return true;
  return focusMoved(step) && step.after.focus !== undefined && (!isRegular || to?.id === from?.id);
});

export const gridArrows = property({
  id: "grid-arrows",
  paperId: "L2-09",
  tier: "violation",
  basis: "apg",
  wcag: ["2.1.1"],
  pattern: "grid",
  title: "Arrows move between a grid's cells",
  harm: "A grid has one Tab stop, so without the arrows all its other cells are out of reach.",
  fix: "Move focus one cell in the direction of each arrow.",
  example: "if (event.key === 'ArrowDown') cellAt(row + 1, column)?.focus();",
  formula: always(
    forEach(arrowsInGrids, ({ grid, neighbour, isRegular }) => next(reached(grid, neighbour, isRegular))),
  ),
  target: ({ grid }) => grid,
  explain: ({ grid, key, neighbour }, step) =>
    `${key} in ${describe(grid)} ${focusMoved(step) ? `went to ${describe(itemOf(step.after, grid) ?? focused(step.after))}` : "did not move"}, instead of going to ${describe(neighbour)}.`,
  grade: ({ isAllInTabOrder }) => (isAllInTabOrder ? { tier: "review" } : undefined),
});
