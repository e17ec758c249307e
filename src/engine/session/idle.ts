/** The action of doing nothing for a while. */

import type { Action } from "../../core/trace/action.ts";
import { extend, type Observation } from "../../core/trace/observation.ts";
import { pause, settlesWithin } from "../driver/waiting.ts";
import type { Session } from "./session.ts";

/** A message from a server or a worker is waited for this long, in real time. */
const MESSAGE_WAIT_MS = 11_000;
const POLL_MS = 200;

/** Time passes in the document that has focus. If that is the page itself, it passes in the frames of its content too. */
export async function idle(
  { tab, link, state, policy, remainingMs }: Session,
  { idle: ms, live }: Extract<Action, { idle: number }>,
  observe: () => Promise<Observation>,
): Promise<Observation> {
  const focus = state.focus?.node;
  const deadline = performance.now() + Math.min(ms, MESSAGE_WAIT_MS, remainingMs);
  await tab.arm();
  const port = focus === undefined ? link.top : link.portOf(focus);
  const hurry = policy.mode === "search";
  const inFrames = (port === link.top ? link.timedContentIn(state.page) : []).map((each) =>
    settlesWithin(MESSAGE_WAIT_MS, each.call("idle", ms, hurry)),
  );
  const [isConnected] = await Promise.all([port?.call("idle", ms, hurry), ...inFrames]);
  let observation = await observe();
  while (live && isConnected && observation.focus?.node === focus && performance.now() < deadline) {
    await pause(POLL_MS);
    observation = extend(observation, await observe());
  }
  return observation;
}
