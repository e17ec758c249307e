import { next } from "../../ltl/formula.ts";
import { focusMoved } from "../../model/focus.ts";
import { pageKey } from "../../model/keys.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { isArrow } from "../../trace/action.ts";
import { activeItem, compositeOf, horizontalIn, itemAt, itemsOf } from "../../trace/composite.ts";
import { describe } from "../../trace/describe.ts";
import { sameElement } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { CELL_ROLES, CHECKABLE_ROLES, isField, isGrid } from "../../trace/roles.ts";
import { focused, type State } from "../../trace/state.ts";
import { closest, contains, descendants, isDisabled, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";

interface Row {
  node: NodeFacts;
  cells: NodeFacts[];
}

const isCell = (node: NodeFacts): boolean => CELL_ROLES.has(node.role);

/** A virtual grid keeps its rows and cells in any order, and numbers them. */
const inOrderOf = (index: "rowindex" | "colindex", nodes: NodeFacts[]): NodeFacts[] =>
  nodes.every(({ states }) => states[index])
    ? nodes.toSorted((a, b) => Number(a.states[index]) - Number(b.states[index]))
    : nodes;

function rowsOf(state: State, grid: NodeFacts): Row[] {
  const rows = itemsOf(state, grid).filter(({ role }) => role === "row");
  return inOrderOf("rowindex", rows).map((node) => {
    const cells = descendants(state, node.id, (each) => !isCell(each)).filter(isCell);
    return { node, cells: inOrderOf("colindex", cells) };
  });
}

const itemOf = (state: State, grid: NodeFacts): NodeFacts | undefined =>
  itemAt(state, grid, activeItem(state, state.focus?.node)?.id);

/** A field in a cell is being edited, and rows that lie side by side are tags or tiles. */
function gridInUse(state: State): NodeFacts | undefined {
  const active = activeItem(state, state.focus?.node);
  if (!active || (isField(active) && !CHECKABLE_ROLES.has(active.role)) || state.focus?.tiled) return undefined;
  const widget = compositeOf(state, active.id);
  return widget && isGrid(widget) ? widget : undefined;
}

/** A grid may give its head and its body a roving Tab stop each, and keep the arrows within them. */
function areStopsOfTheirOwn(rows: Row[], from: Row, to: Row): boolean {
  const hasOneStop = ({ node: { parent } }: Row): boolean =>
    rows.flatMap(({ node, cells }) => (node.parent === parent ? cells.filter(({ tabbable }) => tabbable) : []))
      .length === 1;
  return from.node.parent !== to.node.parent && hasOneStop(from) && hasOneStop(to);
}

function neighbourOf(state: State, grid: NodeFacts, rows: Row[], key: string | undefined): NodeFacts | undefined {
  const { forward, backward } = horizontalIn(grid);
  const down = Number(key === "ArrowDown") - Number(key === "ArrowUp");
  const across = Number(key === forward) - Number(key === backward);
  if (activeItem(state, state.focus?.node)?.id === grid.id) {
    const cells = rows.flatMap((row) => row.cells).filter(({ role }) => role === "gridcell");
    return down > 0 && cells.length > 1 ? cells[0] : undefined;
  }
  const item = itemOf(state, grid);
  const at = rows.findIndex(({ node, cells }) => [node, ...cells].some(({ id }) => id === item?.id));
  const [from, to] = [rows[at], rows[at + down]];
  if (!item || !from || !to || down + across === 0) return undefined;
  // Pinned columns split one row in several.
  if (down !== 0 && from.node.states.rowindex && from.node.states.rowindex === to.node.states.rowindex)
    return undefined;
  if (down !== 0 && areStopsOfTheirOwn(rows, from, to)) return undefined;
  if (item.id === from.node.id) return across === 0 ? to.node : undefined;
  // A cell that spans rows may already reach the edge.
  return item.spans && down !== 0 ? undefined : to.cells[from.cells.indexOf(item) + across];
}

const canHoldFocus = (state: State, item: NodeFacts): boolean =>
  subtree(state, item.id).some(({ focusable }) => focusable);

/** Headers, disabled days and the blanks that pad a month need not take focus. */
function mustBeReached(state: State, item: NodeFacts): boolean {
  const parts = subtree(state, item.id);
  if (item.name === "" || isDisabled(state, item.id) || parts.some(({ states }) => states.disabled)) return false;
  return item.focusable === true || parts.some(({ role }) => role === "gridcell");
}

const isRegular = (rows: Row[]): boolean =>
  rows.every(({ cells }) => cells.length === rows[0]?.cells.length && !cells.some(({ spans }) => spans));

const arrowsInGrids = stepDomain("arrowsInGrids", (step) => {
  const { before } = step;
  const grid = isArrow(step.action) ? gridInUse(before) : undefined;
  if (!grid) return [];
  const [key, rows] = [pageKey(step), rowsOf(before, grid)];
  const neighbour = neighbourOf(before, grid, rows, key);
  if (!neighbour || !mustBeReached(before, neighbour)) return [];
  const takesFocus = canHoldFocus(before, neighbour) || typeof grid.active === "number";
  return [{ grid, key, neighbour, isExact: takesFocus && isRegular(rows) && itemOf(before, grid) !== undefined }];
});

/** A cell may hold several widgets, a tree grid's arrows open rows, and a calendar's turn the month. */
const reached = outcomeAtom("reached", (step, grid: NodeFacts, neighbour: NodeFacts, isExact: boolean) => {
  const { before, after, gained, lost, altered } = step;
  const [from, to] = [itemOf(before, grid), itemOf(after, grid)];
  if (gained.length + lost.length > 0 || (!from && altered.length > 0)) return true;
  if (!after.focus || !focusMoved(step)) return false;
  if (!isExact || !to) return true;
  const isInItsRow = contains(after, to.id, neighbour.id) || contains(after, neighbour.id, to.id);
  return sameElement(after, neighbour, to) || isInItsRow || to.id === from?.id;
});

/** Sortable headers may be Tab stops. Other cells take no focus. */
function isAllInTabOrder(state: State, grid: NodeFacts): boolean {
  const focusables = descendants(state, grid.id).filter(({ focusable }) => focusable);
  return (
    grid.active === undefined &&
    focusables.length > 0 &&
    focusables.every((node) => node.tabbable && (!isCell(node) || node.role === "columnheader"))
  );
}

/** Focus is on a control in the cell that is the grid's Tab stop, and a key was pressed on that cell before. */
function isInEnteredCell(state: State): boolean {
  const cell = closest(state, state.focus?.node, isCell);
  return cell !== undefined && cell.id !== state.focus?.node && cell.tabbable === true && state.pressed.has(cell.id);
}

export const gridArrows = property({
  id: "grid-arrows",
  paperId: "L2-09",
  tier: "violation",
  basis: "apg",
  wcag: ["2.1.1"],
  pattern: "grid",
  title: "Arrows move between a grid's cells",
  problem: "Arrows do not move between a grid's cells",
  severity: "serious",
  causes: ["focus", "key-listener", "click-listener"],
  harm: "A grid has one Tab stop, so without the arrows all its other cells are out of reach.",
  fix: "Move focus one cell in the direction of each arrow.",
  example: "if (event.key === 'ArrowDown') cellAt(row + 1, column)?.focus();",
  appliesTo: arrowsInGrids,
  expects: ({ grid, neighbour, isExact }) => next(reached(grid, neighbour, isExact)),
  exceptions: {
    enteredCell: {
      reason: "Enter went into a cell's controls, which turns the grid's arrows off until Escape.",
      applies: (_, { before }) => isInEnteredCell(before),
    },
    headerRow: {
      reason: "A spreadsheet keeps the arrows to its data, even where a script can focus its headers.",
      applies: ({ grid, neighbour }, { before }) =>
        neighbour.role === "columnheader" && itemOf(before, grid)?.role !== "columnheader",
    },
    plainTable: {
      reason: "The table is only called a grid: its cells take no focus, and Tab reaches each of its controls.",
      applies: ({ grid }, { before }) => isAllInTabOrder(before, grid),
      review: true,
    },
  },
  target: ({ grid }) => grid,
  explain: ({ grid, key, neighbour }, step) =>
    `${key} in ${describe(grid)} ${focusMoved(step) ? `went to ${describe(itemOf(step.after, grid) ?? focused(step.after))}` : "did not move"}, instead of going to ${describe(neighbour)}.`,
});
