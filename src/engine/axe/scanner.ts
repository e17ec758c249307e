/** The worker's end: injects axe-core where it is first needed, and asks each document for its part of a scan. */

import type { Scan, ScanRequest } from "../../core/findings/axe-scan.ts";
import type { TabAccess } from "../driver/tab-access.ts";
import { settlesWithin, unlessAborted } from "../driver/waiting.ts";
import type { ObserverPort } from "../session/observer-port.ts";
import type { Session } from "../session/session.ts";
import { type Region, withFrames } from "./regions.ts";

/** A frame that is busy, or whose timers never fire, does not hold up the run for longer than this past its time. */
const FRAME_GRACE_MS = 2_000;

type Limits = Omit<ScanRequest, "roots" | "groups" | "standard">;

async function scanDocument(access: TabAccess, port: ObserverPort, request: ScanRequest): Promise<Scan | undefined> {
  const scan = await port.call("axe", request);
  if (scan || port.closed) return scan;
  await access.inject("axe", port.frameId);
  return port.call("axe", request);
}

export async function scanRegions(session: Session, regions: Region[], limits: Limits): Promise<Scan> {
  const { link, state, context, recorder } = session;
  const { standard } = context.settings;
  const whole: Scan = { rules: [], failures: [], cut: [] };
  const deadline = performance.now() + limits.timeMs;
  const parts = regions.flatMap((region) => withFrames(state, region));
  for (const [port, inDocument] of Map.groupBy(parts, ({ root }) => link.portOf(root.id))) {
    if (!port) continue;
    // Each run of axe has a fixed cost, so regions share one. Only the page's own rules need a run on all of it.
    for (const batch of Map.groupBy(inDocument, ({ groups }) => groups.includes("document")).values()) {
      const timeMs = Math.max(deadline - performance.now(), 0);
      const roots = batch.map(({ root }) => root.id);
      const groups = [...new Set(batch.flatMap((region) => region.groups))];
      const scanning = scanDocument(context.access, port, { ...limits, roots, groups, timeMs, standard }).catch(
        (error) => {
          if (!port.closed) recorder.warn(`axe-core failed on a part of the page: ${error.message}`);
          return undefined;
        },
      );
      if (port !== link.top && !(await settlesWithin(timeMs + FRAME_GRACE_MS, scanning))) {
        recorder.warn("axe-core got no answer from one of the page's frames.");
        continue;
      }
      const { rules = [], failures = [], cut = [] } = (await unlessAborted(scanning, context.signal)) ?? {};
      whole.rules.push(...rules);
      whole.failures.push(...failures);
      whole.cut.push(...cut);
    }
  }
  return whole;
}
