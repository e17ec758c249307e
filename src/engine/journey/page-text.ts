import type { NodeId } from "../../core/trace/node.ts";
import { isContext } from "../../core/trace/roles.ts";
import { nodeAt } from "../../core/trace/tree.ts";
import type { Session } from "../session/session.ts";

/** One stop of a screen reader's own cursor. */
export interface Line {
  text: string;
  /** The nearest node that holds it. */
  node: NodeId;
}

/** The text of the page and its frames, in reading order. The names of landmarks and groups are no lines of their own. */
export async function readLines(session: Session, root = session.state.root): Promise<Line[]> {
  const { link, state } = session;
  const lines: Line[] = [];
  const passages = (root === undefined ? undefined : await link.portOf(root)?.call("outline")) ?? [];
  for (const passage of passages) {
    if ("text" in passage) lines.push({ text: passage.text, node: passage.holder ?? (root as NodeId) });
    const node = "node" in passage ? nodeAt(state, passage.node) : undefined;
    if (!node) continue;
    if (node.tag === "iframe") for (const inner of node.children) lines.push(...(await readLines(session, inner)));
    else if (node.name && !isContext(node)) lines.push({ text: node.name, node: node.id });
  }
  return lines;
}

/** What the top document shows, whether or not a screen reader can read it. */
export const screenText = async ({ link }: Session): Promise<string> => (await link.top?.call("screenText")) ?? "";
