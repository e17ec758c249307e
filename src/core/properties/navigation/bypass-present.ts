import { leadingStops } from "../../model/bypass.ts";
import { tabStops } from "../../model/focus.ts";
import { exposedNodes, isNewView, mainOf, pageOf } from "../../model/page.ts";
import { stateAtom, stateDomain } from "../../model/vocabulary.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { isLandmark } from "../../trace/roles.ts";
import type { State } from "../../trace/state.ts";
import { closest, compareOrder } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** So many Tab stops before the content, on every page, are a burden. */
const LONG_PREFIX = 12;
/** Less text than this beyond the links' own is no content to skip to. */
const CONTENT_LENGTH = 100;

const isAroundContent = ({ role }: NodeFacts): boolean => role === "banner" || role === "navigation";

/** The main landmark or, failing that, the heading that the content most likely begins with. */
function startOfContent(state: State): NodeFacts | undefined {
  const headings = exposedNodes(state, ({ id, role }) => role === "heading" && !closest(state, id, isAroundContent));
  return mainOf(state) ?? headings.find(({ states }) => states.level === "1") ?? headings[0];
}

/** With nothing to mark its start, the content begins at the first stop that is in no header, navigation or list. */
function stopsBefore(state: State, start: NodeFacts | undefined): NodeFacts[] {
  const isInContent = ({ id }: NodeFacts): boolean =>
    start
      ? compareOrder(state, start.id, id) <= 0
      : !closest(state, id, (node) => isAroundContent(node) || node.tag === "ul");
  const stops = tabStops(state);
  const first = stops.findIndex(isInContent);
  return first < 0 ? stops : stops.slice(0, first);
}

const longPrefixes = stateDomain("longPrefixes", (state) => {
  if (!isNewView(state)) return [];
  const start = startOfContent(state);
  const prefix = stopsBefore(state, start);
  const contentLength = state.page.textLength - prefix.reduce((sum, { name }) => sum + name.length, 0);
  if (prefix.length < LONG_PREFIX || contentLength < CONTENT_LENGTH) return [];
  return pageOf(state).map((page) => ({ page, count: prefix.length, start }));
});

/** A button that comes before everything else may skip, or fold the navigation away. */
const hasBypass = stateAtom("hasBypass", (state) =>
  leadingStops(state).some(
    (stop, rank) =>
      stop.target !== undefined || (rank === 0 && stop.role === "button" && !closest(state, stop.id, isLandmark)),
  ),
);

export const bypassPresent = property({
  id: "bypass-present",
  paperId: "L1-04",
  tier: "review",
  basis: "wcag",
  wcag: ["2.4.1"],
  title: "Long navigation can be skipped",
  problem: "Long navigation cannot be skipped",
  severity: "moderate",
  harm: "A keyboard user goes through every link of the header on every page before reaching the content.",
  fix: "Make the first Tab stop a link to the main content, and mark that content with <main>.",
  example: '<a href="#main">Skip to content</a>',
  appliesTo: longPrefixes,
  expects: () => hasBypass(),
  target: ({ page }) => page,
  explain: ({ count, start }) =>
    `${count} Tab stops come before the content, and there is no skip link${start ? "" : ", main landmark or heading"} to get past them.`,
  grade: ({ start }) => (start ? undefined : { tier: "violation" }),
});
