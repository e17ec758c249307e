import type { Protocol } from "devtools-protocol";
import { PAGE_GUARD_KEY } from "../../core/guard/page-rules.ts";
import { noteGone } from "../../engine/driver/waiting.ts";
import type { DebuggerSession, SessionId } from "../cdp/debugger-session.ts";

/** The protocol cannot send a tree of any depth, so a deep one is read in parts. */
const DEPTH = 60;

const WATCH_ROOT = `function () { globalThis["${PAGE_GUARD_KEY}"]?.watchRoot(this); }`;

/** Shows the guard in the page the closed shadow roots that are older than it. No script can find them. */
export async function revealClosedRoots(session: DebuggerSession, sessionId: SessionId): Promise<void> {
  async function reveal(backendNodeId: number): Promise<void> {
    const { objectId } = (await session.send("DOM.resolveNode", { backendNodeId }, sessionId)).object;
    await session.send("Runtime.callFunctionOn", { objectId, functionDeclaration: WATCH_ROOT }, sessionId);
    if (objectId) await session.tell("Runtime.releaseObject", { objectId }, sessionId);
  }

  async function search(from: Pick<Protocol.DOM.DescribeNodeRequest, "objectId" | "backendNodeId">): Promise<void> {
    const { node: top } = await session.send("DOM.describeNode", { ...from, depth: DEPTH, pierce: true }, sessionId);
    const work: Promise<void>[] = [];
    const visit = (node: Protocol.DOM.Node): void => {
      const { backendNodeId, children, childNodeCount, shadowRoots = [], contentDocument, shadowRootType } = node;
      if (shadowRootType === "user-agent") return;
      if (node !== top && childNodeCount && !children) return void work.push(search({ backendNodeId }));
      if (shadowRootType === "closed") work.push(reveal(backendNodeId));
      [...(children ?? []), ...shadowRoots, ...(contentDocument ? [contentDocument] : [])].forEach(visit);
    };
    visit(top);
    await Promise.all(work.map((each) => each.catch(noteGone)));
  }

  const { objectId } = (await session.send("Runtime.evaluate", { expression: "document" }, sessionId)).result;
  await search({ objectId });
}
