/** What a screen reader would say along the Tab order, or from the top of the page to its end. */

import type { TranscriptLine } from "../../core/findings/result.ts";
import { properties } from "../../core/properties/index.ts";
import { activeItem } from "../../core/trace/composite.ts";
import { describe } from "../../core/trace/describe.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import { collectionWords, titleWords, utteranceOf } from "../../core/trace/speech.ts";
import { focused } from "../../core/trace/state.ts";
import { nodeAt } from "../../core/trace/tree.ts";
import type { RunContext } from "../driver/context.ts";
import type { Driver } from "../driver/driver.ts";
import { MOST_STOPS } from "../explore/reach.ts";
import type { JudgedStep } from "../session/recorder.ts";
import { Session } from "../session/session.ts";

/** The trace has no values but those that the run chose. A list's own choice is nobody's secret. */
export async function utter({ state, link }: Session, node: NodeFacts): Promise<string> {
  const value = node.field?.type === "select" ? await link.portOf(node.id)?.call("chosen", node.id) : undefined;
  return utteranceOf(state, value && node.field ? { ...node, field: { ...node.field, value } } : node);
}

async function lineOf(session: Session, { step: { after }, entry }: JudgedStep): Promise<TranscriptLine> {
  const item = activeItem(after, after.focus?.node);
  const [plain, full] = item ? [utteranceOf(after, item), await utter(session, item)] : [];
  const speech = entry.speech.map((words) => (words === plain ? full : words)).join(". ");
  return { speech, depth: 0, role: item?.role, name: item?.name };
}

/** Where the page puts focus somewhere itself, the order goes from there to the end, and on from the top. */
async function tabThrough(session: Session, lines: TranscriptLine[]): Promise<void> {
  for (let keys = 0; keys < MOST_STOPS; keys++) {
    const judged = await session.press("Tab");
    const { walk, focus, layers } = judged.step.after;
    if (walk.ring && !walk.ring.open && layers.length === 0)
      session.recorder.warn(`Tab comes back to ${describe(focused(session.state))} and never reaches the page's end.`);
    if (walk.ring || (!focus && walk.stops.size === 0 && keys > 0)) return;
    // The parts of a date field are stops of their own, which the page cannot see.
    const isSameStop = focus?.node === judged.step.before.focus?.node && judged.entry.speech.length === 0;
    if (focus && !isSameStop) lines.push(await lineOf(session, judged));
  }
  session.recorder.warn(`The transcript ends after ${MOST_STOPS} Tab stops.`);
}

export async function readFrom(session: Session, root: NodeId, base: number, lines: TranscriptLine[]): Promise<void> {
  const { state, link } = session;
  for (const passage of (await link.portOf(root)?.call("outline")) ?? []) {
    const depth = base + passage.depth;
    if ("text" in passage) lines.push({ speech: passage.text, depth });
    if ("size" in passage)
      lines.push({ speech: collectionWords(passage), depth, role: passage.role, name: passage.name });
    const node = "node" in passage ? nodeAt(state, passage.node) : undefined;
    if (!node) continue;
    lines.push({ speech: await utter(session, node), depth, role: node.role, name: node.name });
    if (node.tag === "iframe") for (const inner of node.children) await readFrom(session, inner, depth + 1, lines);
  }
}

export async function transcribe(tab: Driver, context: RunContext, order: "tab" | "reading"): Promise<void> {
  // It judges nothing, so it never waits for a page to put something right.
  const settings = { ...context.settings, disabled: properties.map(({ id }) => id) };
  const session = new Session(tab, { ...context, settings });
  const lines: TranscriptLine[] = [];
  context.result.transcript = { order, lines };
  session.recorder.activity = "Reading the page";
  const loaded = await session.load({ mode: "check", navigation: "hold" });
  const { page, root } = session.state;
  lines.push(order === "tab" ? await lineOf(session, loaded) : { speech: titleWords(page), depth: 0 });
  if (order === "tab") await tabThrough(session, lines);
  else if (root !== undefined) await readFrom(session, root, 0, lines);
}
