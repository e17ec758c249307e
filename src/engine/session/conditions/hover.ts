/** Hovers over an element, waits, and then moves the pointer on to what that showed. */

import type { Snapshot } from "../../../core/findings/evidence.ts";
import { PATIENT_MS } from "../../../core/protocol/observer-limits.ts";
import { causedEvents } from "../../../core/trace/change.ts";
import type { Measured } from "../../../core/trace/measured.ts";
import type { NodeId, Rect } from "../../../core/trace/node.ts";
import { extend, type Observation } from "../../../core/trace/observation.ts";
import { overlap } from "../../../core/trace/rect.ts";
import type { State } from "../../../core/trace/state.ts";
import { pause } from "../../driver/waiting.ts";
import type { InputTarget } from "../probes.ts";

/** A timer that the hover started is waited for this long, in case it takes the content away. */
const LONGEST_TIMEOUT_MS = 6_000;
/** Content may stay a moment after the pointer has left its trigger. */
const CLOSING_MS = 300;
const POLL_MS = 200;

export interface HoverOutcome {
  observation: Observation;
  /** The content while it was on show. */
  picture?: Snapshot;
}

export async function hoverAndFollow(
  { tab, link, camera, observe }: InputTarget,
  state: State,
  trigger: NodeId,
  isCareful: boolean,
): Promise<HoverOutcome> {
  const port = link.portOf(trigger);
  // Focus would keep the content open by itself.
  if (state.focus?.node === trigger) await port?.call("focus", undefined, false);
  const spot = await camera.inTopViewport(trigger, await port?.call("aim", trigger, "hover"));
  let observation = await observe();
  if (!spot) return { observation };
  const shown: { node: NodeId; text: string }[] = [];
  const look = async (): Promise<void> => {
    const later = await observe();
    observation = extend(observation, later);
    shown.push(...causedEvents(later, "shown").filter(({ text }) => text !== ""));
  };
  const rectOf = async (node: NodeId): Promise<Rect | undefined> =>
    camera.inTopViewport(node, await link.portOf(node)?.call("floatingRect", node, trigger));

  await port?.call("beginCondition");
  await tab.hover(spot);
  await look();
  // The search does not wait for what is slow to come. A replay must, or it would take that for a repair.
  const patientUntil = performance.now() + (isCareful ? PATIENT_MS : 0);
  while (shown.length === 0 && observation.pending && performance.now() < patientUntil) {
    await pause(POLL_MS);
    await look();
  }
  const rects = await Promise.all(shown.map(({ node }) => rectOf(node)));
  const content = shown[rects.findIndex(Boolean)];
  if (!content) return { observation };
  const firstShown = shown.length;
  let lastShown: number | undefined;
  /** The content, or what has come in its place, as a card does after its placeholder. */
  const contentRect = async (): Promise<Rect | undefined> =>
    (await Promise.all([content, ...shown.slice(firstShown, lastShown)].map(({ node }) => rectOf(node)))).find(Boolean);
  const picture = isCareful ? await camera.snapshot({ ...state }, trigger) : undefined;
  const ending = (fate: NonNullable<Measured["hovered"]>["fate"]): HoverOutcome => ({
    observation: { ...observation, measured: { hovered: { text: content.text, fate } } },
    picture,
  });
  const rectOnceIdle = async (): Promise<Rect | undefined> => {
    const deadline = performance.now() + LONGEST_TIMEOUT_MS;
    while (observation.pending && performance.now() < deadline && (await contentRect())) {
      await pause(POLL_MS);
      await look();
    }
    // It may have gone since the last look, which then has not seen what took its place.
    if (!(await contentRect())) await look();
    return contentRect();
  };

  const rect = await rectOnceIdle();
  if (!rect) return ending("timed-out");
  const { x, y, width, height } = overlap(rect, { x: 0, y: 0, ...state.page.viewport });
  if (width * height === 0) return { observation };
  // What the move itself shows belongs to whatever lay under the content.
  lastShown = shown.length;
  // One move, as a quick hand makes it: a gap between the two is not held against the page.
  await tab.hover({ x: x + width / 2, y: y + height / 2 });
  await pause(CLOSING_MS);
  await look();
  return ending((await contentRect()) ? "stayed" : "left-with-pointer");
}
