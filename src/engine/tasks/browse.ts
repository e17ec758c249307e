/** A run that its client steers, order by order, as a keyboard and screen-reader user would go through the page. */

import type { TranscriptLine } from "../../core/findings/result.ts";
import {
  type BrowseOrder,
  type BrowseReply,
  browseOrderSchema,
  type KeyOutcome,
  type Listing,
} from "../../core/protocol/browsing.ts";
import { describeAction, isTab } from "../../core/trace/action.ts";
import { activeItem } from "../../core/trace/composite.ts";
import { describe } from "../../core/trace/describe.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { isControl, isField, isLandmark } from "../../core/trace/roles.ts";
import { allNodes, isExposed } from "../../core/trace/tree.ts";
import { isAllowed } from "../explore/caution.ts";
import { jump } from "../journey/jump.ts";
import { CHECK, type Policy } from "../session/policy.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";
import { readFrom, utter } from "./transcript.ts";

const LISTED: Record<Exclude<Listing, "text">, (node: NodeFacts) => boolean> = {
  headings: ({ role }) => role === "heading",
  landmarks: isLandmark,
  controls: (node) => isControl(node) || isField(node),
};

function outcomeOf({ context }: Session, { step, entry }: JudgedStep): KeyOutcome {
  const { after, observation, announcements } = step;
  const announced = announcements.map(({ text }) => text);
  return {
    action: entry.action,
    focus: describe(activeItem(after, after.focus?.node)),
    spoken: entry.speech.slice(0, entry.speech.length - announced.length),
    announced,
    effects: observation.effects,
    findings: entry.findings.filter((id) => context.result.findings.some((finding) => finding.id === id)),
  };
}

async function list(session: Session, listing: Listing): Promise<string[]> {
  const { state } = session;
  if (listing === "text") {
    const lines: TranscriptLine[] = [];
    if (state.root !== undefined) await readFrom(session, state.root, 0, lines);
    return lines.map(({ speech }) => speech);
  }
  const nodes = allNodes(state).filter((node) => LISTED[listing](node) && isExposed(state, node.id));
  return Promise.all(nodes.map((node) => utter(session, node)));
}

async function perform(
  session: Session,
  actions: BrowseOrder["actions"],
): Promise<Pick<BrowseReply, "keys" | "refused">> {
  const keys: KeyOutcome[] = [];
  // The page has had time to itself since the last order, and what it did then is no effect of the next key.
  const waited = outcomeOf(session, await session.act({ wait: true }));
  if (waited.spoken.length + waited.announced.length + waited.findings.length > 0) keys.push(waited);
  for (const action of actions) {
    const { state, context } = session;
    if ("next" in action) {
      const jumped = await jump(session, action.next);
      const outcome = outcomeOf(session, jumped ?? (await session.act({ wait: true })));
      keys.push({ ...outcome, action: `next ${action.next}`, ...(!jumped && { spoken: [`No next ${action.next}`] }) });
      continue;
    }
    // A space in a text presses whatever button has focus.
    const presses = "text" in action && action.text.includes(" ") ? [action, { key: "Space" }] : [action];
    const isInField = "text" in action && activeItem(state, state.focus?.node)?.field !== undefined;
    if (!(isInField ? [action] : presses).every((each) => isAllowed(each, state, context.settings))) {
      return { keys, refused: describeAction(action) };
    }
    keys.push(outcomeOf(session, await session.act(action)));
  }
  return { keys };
}

/** It ends only when it is stopped, or its time is up. */
export async function browse(session: Session): Promise<never> {
  const { context, recorder } = session;
  const policy: Policy = { ...CHECK, expectsLogin: true, pictures: (action) => "key" in action && !isTab(action) };
  recorder.activity = "Browsing";
  let answer: Omit<BrowseReply, "url" | "title"> = { keys: [outcomeOf(session, await session.load(policy))] };
  for (;;) {
    const { url, title } = session.state.page;
    const next = context.advanced();
    context.emit({ type: "browsed", reply: { url, title, ...answer } });
    const { actions, listing } = browseOrderSchema.parse(await next);
    answer = await perform(session, actions);
    if (listing) answer.lines = await list(session, listing);
  }
}
