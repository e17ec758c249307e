/** Runs axe-core on parts of one document. */

import axe from "axe-core";
import { criteriaOf, groupOf, SHUT_FRAME_RULE, UNUSED_RULES } from "../../core/findings/axe-rules.ts";
import { SCANNER, type Scan, type ScanRequest } from "../../core/findings/axe-scan.ts";
import { isInStandard } from "../../core/settings/standard.ts";
import { flatParent, OVERLAY_TAG } from "../observer/flat-tree.ts";
import type { Observer } from "../observer/observer.ts";
import { keepTime, type Timed } from "./deadline.ts";
import { failuresOf } from "./failures.ts";
import { lendInternals } from "./internals.ts";

/** Text that is still fading in has the wrong contrast. Longer animations are no entrance. */
const ENTRANCE_MS = 600;

/** axe cannot enter a closed shadow root, and has no node for a slot. */
function knownToAxe(element: Element): Element {
  let known = element;
  for (let each: Element | null = element; each; each = flatParent(each)) {
    const root = each.getRootNode();
    const isUnknown = root instanceof ShadowRoot && root.mode === "closed";
    if (isUnknown || (each === known && each instanceof HTMLSlotElement)) known = flatParent(each) ?? each;
  }
  return known;
}

async function entrancesEnded({ activity }: Observer): Promise<void> {
  const left = activity.animations().map(({ effect, playState }) => {
    const { endTime = 0, localTime = 0 } = effect?.getComputedTiming() ?? {};
    return playState === "running" ? Number(endTime) - Number(localTime) : 0;
  });
  const longest = Math.max(0, ...left.filter((ms) => ms <= ENTRANCE_MS));
  if (longest > 0) await new Promise((resolve) => setTimeout(resolve, longest + 20));
}

/** axe leaves its rules for WCAG 2.2 and for Level AAA off until they are asked for. */
const OPT_IN_TAGS = ["wcag22aa", "wcag2aaa"];

const rulesFor = ({ only, standard }: ScanRequest): string[] =>
  axe
    .getRules()
    .filter(({ tags, enabled }) => enabled || tags.some((tag) => OPT_IN_TAGS.includes(tag)))
    .filter(({ ruleId, tags }) => !tags.includes("experimental") && !UNUSED_RULES.includes(ruleId))
    .filter(({ ruleId, tags }) => only?.includes(ruleId) ?? isInStandard(standard, criteriaOf(tags)))
    .map(({ ruleId }) => ruleId);

async function scan(observer: Observer, request: ScanRequest, timed: Timed): Promise<Scan> {
  const { disabled, timeMs } = request;
  // The browser shows XML, text and pictures in an HTML page of its own making.
  const groups = request.groups.filter((group) => group !== "document" || document.contentType.includes("html"));
  const values = rulesFor(request).filter((id) => groups.includes(groupOf(id)) && !disabled.includes(id));
  if (values.includes("color-contrast")) await entrancesEnded(observer);

  const elements = request.roots.flatMap((id) => observer.model.entryAt(id)?.element ?? []);
  const include = [...new Set(elements.filter(({ isConnected }) => isConnected).map(knownToAxe))];
  if (include.length === 0 || values.length === 0) return { rules: [], failures: [], cut: [] };
  lendInternals(observer);
  const { result, cut } = await timed(timeMs, () =>
    axe.run(
      { include, exclude: [...document.getElementsByTagName(OVERLAY_TAG)] },
      {
        runOnly: { type: "rule", values },
        resultTypes: ["violations", "incomplete"],
        preload: false,
        iframes: false,
        selectors: false,
        elementRef: true,
      },
    ),
  );
  const { violations, incomplete } = result;
  return {
    rules: [...violations, ...incomplete].map(({ id, help, description, helpUrl, tags, impact }) => ({
      ...{ id, help, description, helpUrl, tags },
      impact: impact ?? undefined,
    })),
    failures: [...failuresOf(violations, false, observer), ...failuresOf(incomplete, true, observer)],
    cut,
  };
}

export function installScanner(): void {
  // With no origins it does not answer the pings of an axe that the page runs itself.
  axe.configure({ noHtml: true, allowedOrigins: [] });
  // axe learns of a frame's size and tabindex from its parent's axe. Here the worker knows the tabindex.
  axe.configure({ rules: [{ id: SHUT_FRAME_RULE, matches: () => innerWidth * innerHeight > 1 }] });
  const timed = keepTime();
  Reflect.set(globalThis, SCANNER, (observer: Observer, request: ScanRequest) => scan(observer, request, timed));
}
