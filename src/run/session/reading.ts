import type { Line } from "../../trace/checkpoint.ts";
import type { NodeId } from "../../trace/node.ts";
import type { State } from "../../trace/state.ts";
import { isExposed, nodeAt } from "../../trace/tree.ts";
import type { PageLink } from "./page-link.ts";

/** The text of the page and its frames, in reading order. */
export async function readPage(link: PageLink, state: State, root: NodeId | undefined = state.root): Promise<Line[]> {
  const lines: Line[] = [];
  for (const line of (root === undefined ? undefined : await link.portOf(root)?.call("read")) ?? []) {
    const node = nodeAt(state, line.node);
    const [inner] = node?.tag === "iframe" ? node.children : [];
    if (inner !== undefined) lines.push(...(await readPage(link, state, inner)));
    else if (line.text) lines.push(node && !isExposed(state, node.id) ? { ...line, silent: true } : line);
  }
  return lines;
}
