import { exposedNodes, isNewView, pageOf } from "../../model/page.ts";
import { stateAtom, stateDomain } from "../../model/vocabulary.ts";
import { isLandmark } from "../../trace/roles.ts";
import { property } from "../property.ts";

/** With less text, the page is a shell that is still loading, or has nothing to find one's way in. */
const REAL_CONTENT_LENGTH = 200;

const pagesWithContent = stateDomain("pagesWithContent", (state) =>
  isNewView(state) && state.page.textLength >= REAL_CONTENT_LENGTH ? pageOf(state).map((page) => ({ page })) : [],
);

const hasHeadingOrLandmark = stateAtom(
  "hasHeadingOrLandmark",
  (state) => exposedNodes(state, (node) => node.role === "heading" || isLandmark(node)).length > 0,
);

export const hasOrientationAnchor = property({
  id: "has-orientation-anchor",
  paperId: "L1-02",
  tier: "review",
  basis: "wcag",
  wcag: ["1.3.1", "2.4.1"],
  pattern: "landmarks",
  title: "A page has a heading or a landmark",
  problem: "Page has no heading and no landmark",
  severity: "moderate",
  harm: "A screen-reader user has nothing to jump to, and must read the page from the top to learn what is on it.",
  fix: "Put the content in <main>, and give it an <h1>.",
  example: "<main><h1>Your orders</h1>…</main>",
  appliesTo: pagesWithContent,
  expects: () => hasHeadingOrLandmark(),
  target: ({ page }) => page,
  explain: () => "The page has content, but no heading and no landmark to find one's way by.",
});
