/** Controls that come some time after the load, with no key pressed. */

import type { Frontier } from "../../core/protocol/frontier.ts";
import { type Locator, movesFocus, probeOf } from "../../core/trace/action.ts";
import { layerOf } from "../../core/trace/layers.ts";
import { fromTemplate, isInPage } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { isLandmark } from "../../core/trace/roles.ts";
import type { State, Transition } from "../../core/trace/state.ts";
import { contains, isRendered, nodeAt, subtree } from "../../core/trace/tree.ts";
import { pause } from "../driver/waiting.ts";
import type { Session } from "../session/session.ts";

type Late = Frontier["late"][number];

/** Another load may take longer to bring it. */
export const SLACK_MS = 2_000;
const POLL_MS = 100;

export const sinceLoadMs = ({ recorder, trail }: Session): number => recorder.elapsedMs - (trail[0]?.entry.atMs ?? 0);

/** The Tab stops, of kinds that the page did not have, which came during the step and not because of it. */
export function arrivalsIn({ action, before, after, observation }: Transition): NodeFacts[] {
  const isIdle = "wait" in action || "idle" in action || probeOf(action, "focus-pixels") !== undefined;
  const roots = observation.events.flatMap((event) => {
    if (event.type !== "shown" || layerOf(after, event.node)) return [];
    // A row or a field may show its own buttons when it gets focus.
    const parent = nodeAt(after, nodeAt(after, event.node)?.parent);
    const isOfPage = !parent || parent.tag === "body" || isLandmark(parent);
    const isAway = movesFocus(action) && (isOfPage || !contains(after, parent.id, after.focus?.node));
    return event.background || isIdle || isAway ? [event.node] : [];
  });
  const isNewKind = ({ signature }: NodeFacts): boolean =>
    !fromTemplate(before, signature).some(({ id }) => isRendered(before, id));
  return roots.flatMap((root) => subtree(after, root)).filter((node) => node.tabbable && isNewKind(node));
}

/** A framework may render in tasks that the hook does not follow, so the next control of a route is worth the patient wait. */
export const hasYetToShow = ({ action, after }: Transition, next: Locator | null | undefined): boolean =>
  !!next && !movesFocus(action) && !isInPage(after, next);

/** Waits until the page has something, or the time since the load is up. Resolves to whether it has. */
export async function awaitPage(session: Session, has: (state: State) => boolean, untilMs: number): Promise<boolean> {
  while (!has(session.state) && sinceLoadMs(session) < untilMs) {
    await pause(POLL_MS);
    await session.act({ wait: true }, { repeats: true });
  }
  return has(session.state);
}

/** Any control may come a moment after the load. If only the pointer reaches it, no walk of the Tab ring shows that it is late. */
export const awaitControl = (session: Session, at: Locator, untilMs = SLACK_MS): Promise<boolean> =>
  awaitPage(session, (state) => isInPage(state, at), untilMs);

/** Waits for the late control `at`, or for all of them. Once one has failed to come, none that is overdue is waited for again. */
export async function awaitArrivals(session: Session, frontier: Frontier, at?: Locator): Promise<void> {
  const isDue = ({ afterMs }: Late): boolean => sinceLoadMs(session) >= afterMs + SLACK_MS;
  for (const late of frontier.late.filter((each) => !at || each.at.signature === at.signature)) {
    if (!isDue(late) && !(await awaitControl(session, late.at, late.afterMs + SLACK_MS)))
      frontier.late = frontier.late.filter((each) => !isDue(each) || isInPage(session.state, each.at));
  }
}
