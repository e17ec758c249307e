/** Tells a keyboard's barrier from a page that is broken for everyone. */
import type { JourneyResult } from "../findings/journey-result.ts";
import type { RunResult } from "../findings/result.ts";
import { describeStuck } from "./wording.ts";

/** The keyboard's run, with the verdict on both. A run that ended for a reason of its own gives none. */
export function pair(byKeyboard: RunResult, byMouse: RunResult): RunResult {
  const [keys, clicks] = [byKeyboard.journey, byMouse.journey];
  if (!keys || keys.status === "unfinished") return byKeyboard;
  if (!clicks || clicks.status === "unfinished") {
    const warning = `The journey could not be tried by mouse: ${byMouse.stats.cause}`;
    return { ...byKeyboard, warnings: [...byKeyboard.warnings, warning] };
  }
  const { status, stuck, effort } = clicks;
  const paired = (pairing: JourneyResult["pairing"]): JourneyResult => ({
    ...keys,
    mouse: { status, stuck, effort },
    pairing,
  });
  if (!keys.stuck) return { ...byKeyboard, journey: paired(stuck ? "keyboard-only" : "works-with-both") };
  if (!stuck) {
    // The mouse has shown that the journey is right, so a control that never came is the keyboard's barrier.
    const stats = { ...byKeyboard.stats, stoppedBecause: "complete", cause: undefined } as const;
    return { ...byKeyboard, stats, journey: { ...paired("mouse-only"), status: "blocked" } };
  }
  const unreached = `Step ${keys.stuck.step}:`;
  const isShared = stuck.step <= keys.stuck.step;
  return {
    ...byKeyboard,
    findings: byKeyboard.findings.filter(
      ({ basis, message }) => !(isShared && basis === "journey" && message.startsWith(unreached)),
    ),
    stats: {
      ...byKeyboard.stats,
      stoppedBecause: "error",
      cause: `It is broken for the mouse too. ${describeStuck(clicks)}`,
    },
    journey: { ...paired("broken-for-both"), status: "astray" },
  };
}
