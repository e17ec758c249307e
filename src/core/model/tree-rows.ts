/** A virtual tree reuses its rows in any order, so only their levels and numbers tell which follows which. */
import type { NodeFacts } from "../trace/node.ts";
import { closest, type Tree } from "../trace/tree.ts";

const numbersOf = ({ states }: NodeFacts): Record<"level" | "position" | "size", number> => ({
  level: Number(states.level),
  position: Number(states.posinset),
  size: Number(states.setsize),
});

/** Rows of different branches can have the same numbers, so several may fit. */
function mayFollow(row: NodeFacts, next: NodeFacts): boolean {
  const [from, to] = [numbersOf(row), numbersOf(next)];
  if (to.level > from.level) return to.level === from.level + 1 && to.position === 1 && row.states.expanded !== "false";
  if (to.level < from.level) return to.position > 1 && !(from.position < from.size);
  return to.position === from.position + 1 && row.states.setsize === next.states.setsize;
}

export const mayAdjoin = (row: NodeFacts, other: NodeFacts, forward: boolean): boolean =>
  forward ? mayFollow(row, other) : mayFollow(other, row);

/** The rows are flat, numbered and of several levels, and their markup does not run in order from the tree's first row. */
export function isOrderInDoubt(tree: Tree, rows: NodeFacts[]): boolean {
  const numbers = rows.map(numbersOf);
  if (!numbers.every(({ level, position }) => level && position)) return false;
  if (new Set(numbers.map(({ level }) => level)).size < 2) return false;
  if (rows.some(({ parent }) => closest(tree, parent, ({ role }) => role === "treeitem"))) return false;
  return rows.some((row, i) => {
    const [former, { level, position }] = [rows[i - 1], numbersOf(row)];
    if (!former) return level > 1 || position > 1;
    return !mayFollow(former, row) || (former.states.expanded === "true" && level <= numbersOf(former).level);
  });
}

/** The row that the arrow leads to, if only one fits. After the last row of a branch the tree may end. */
export function adjoiningRow(rows: NodeFacts[], row: NodeFacts, forward: boolean): NodeFacts | undefined {
  const { level, position, size } = numbersOf(row);
  const isOpen = row.states.expanded === "true";
  if (forward && !isOpen && !(position < size)) return undefined;
  const fitting = rows.filter((other) => {
    if (!mayAdjoin(row, other, forward)) return false;
    const [upper, isDeeper] = forward ? [row, numbersOf(other).level > level] : [other, level > numbersOf(other).level];
    return (upper.states.expanded === "true") === isDeeper;
  });
  return fitting.length === 1 ? fitting[0] : undefined;
}
