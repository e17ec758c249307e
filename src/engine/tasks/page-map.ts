/** A picture of the page as it loads, with where Tab went and where the findings are. */

import type { Finding } from "../../core/findings/finding.ts";
import { isTab, keyOf, type Locator } from "../../core/trace/action.ts";
import { topModal } from "../../core/trace/layers.ts";
import { locate, locatorKey } from "../../core/trace/locate.ts";
import type { NodeId, Rect } from "../../core/trace/node.ts";
import { NO_PAGE, type Transition } from "../../core/trace/state.ts";
import type { Session } from "../session/session.ts";
import { focusLocator } from "../session/witness.ts";

/** What comes before the page's first stop. */
const START = "";

/** The control on which a witness does its first thing other than Tab. */
const firstOperated = ({ witness, route }: Finding): Locator | null | undefined =>
  route?.[witness.findIndex((action) => !isTab(action))];

/** Takes the picture at the first load. The function that it returns puts the map in the result, once the findings are final. */
export function mapPage(session: Session): () => void {
  const { camera, context } = session;
  const nextStops = new Map<string, Locator>();
  let loaded = NO_PAGE;
  let screenshot: string | undefined;
  let rects = new Map<NodeId, Rect>();
  let isAtStart = false;

  function noteTab({ action, before, after, pastEdge }: Transition): void {
    const [from, to] = [focusLocator(before), focusLocator(after)];
    const key = pastEdge || (!from && isAtStart) ? START : from && locatorKey(from);
    // A popup that opens on focus is on the way, and a dialog that the run opened is not.
    const isOnPage = !topModal(before) || topModal(loaded) !== undefined;
    if (keyOf(action) === "Tab" && isOnPage && to && key !== null && !nextStops.has(key)) nextStops.set(key, to);
    isAtStart = "load" in action || pastEdge;
  }

  session.inspectSteps(async ({ step }) => {
    if (loaded === NO_PAGE) {
      loaded = step.after;
      screenshot = (await camera.snapshot(loaded)).screenshot;
      rects = await camera.rectsInView(loaded);
    }
    noteTab(step);
  });

  function rectOf(locator: Locator | null | undefined): Rect | undefined {
    const node = locator && locate(loaded, locator);
    return node && node.parent !== undefined ? rects.get(node.id) : undefined;
  }

  return () => {
    if (!screenshot) return;
    const path = new Map<string, Locator>();
    for (let stop = nextStops.get(START); stop && !path.has(locatorKey(stop)); stop = nextStops.get(locatorKey(stop)))
      path.set(locatorKey(stop), stop);
    context.result.pageMap = {
      screenshot,
      viewport: loaded.page.viewport,
      stops: [...path.values()].map((stop) => ({ role: stop.role, name: stop.name, rect: rectOf(stop) })),
      marks: context.result.findings.flatMap((finding) => {
        const { locator, role } = finding.target;
        // For an element that the trace does not hold, axe-core's locator is that of something round it.
        const rect = (locator?.role === role ? rectOf(locator) : undefined) ?? rectOf(firstOperated(finding));
        return rect ? [{ findingId: finding.id, rect }] : [];
      }),
    };
  };
}
