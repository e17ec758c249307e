import { inTurn } from "../../model/keys.ts";
import { isInvokersOwn } from "../../model/layers.ts";
import { byKeysOrTab, didSomethingElse } from "../../model/popup-keys.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { isTab } from "../../trace/action.ts";
import { capitalise, describe, describeLayer } from "../../trace/describe.ts";
import { isSameLayer, type OpenLayer } from "../../trace/layers.ts";
import { takesText } from "../../trace/roles.ts";
import { contains, holdsTabStop } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** A Tab stop in the popup may have keys of its own for the text, and the hint of a field is not asked for. */
const overflowingPopups = stepDomain("overflowingPopups", ({ after, opened }) =>
  opened.flatMap((popup) => {
    const { scroller, invoker, openedBy, wrapper } = popup;
    if (!scroller || !invoker || openedBy !== "key" || !isInvokersOwn(popup) || takesText(invoker.node)) return [];
    const isServed = contains(after, scroller.node, after.focus?.node) || holdsTabStop(after, wrapper);
    // A log opens at its end, from where it scrolls only upwards.
    const way = scroller.scrollTop > 0 ? "Up" : "Down";
    return isServed ? [] : [{ popup, invoker: invoker.node, arrow: `Arrow${way}`, page: `Page${way}` }];
  }),
);

/**
 * It has scrolled, or holds focus. Unknown once it has closed, unless Tab passed it by, and after a key that moves a highlight
 * in it, since further presses may scroll.
 */
const reachesText = outcomeAtom("reachesText", (step, popup: OpenLayer) => {
  const { after, action } = step;
  const now = after.layers.find((layer) => isSameLayer(layer, popup));
  if (!now) return isTab(action) ? false : undefined;
  if (!now.scroller) return true;
  const { node, scrollTop } = now.scroller;
  if (scrollTop !== popup.scroller?.scrollTop || contains(after, node, after.focus?.node)) return true;
  return didSomethingElse(step) ? undefined : false;
});

export const popupCanBeScrolled = property({
  id: "popup-can-be-scrolled",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.1.1"],
  title: "A key scrolls a popup whose text does not fit",
  problem: "No key scrolls a popup",
  severity: "serious",
  causes: ["handler", "change"],
  harm: "A keyboard user can read only the first lines of the text.",
  fix: 'Give the box that scrolls tabindex="0", or move focus to it when it opens.',
  example: '<div role="region" aria-label="Description" tabindex="0" style="overflow: auto">…</div>',
  appliesTo: overflowingPopups,
  expects: ({ popup, arrow, page }) => byKeysOrTab(arrow, page, () => reachesText(popup)),
  experiment: { next: ({ arrow, page }, _, done) => inTurn(done, arrow, page, "Tab") },
  target: ({ invoker }) => invoker,
  explain: ({ popup, invoker, arrow, page }) =>
    `${capitalise(describeLayer(popup))} of ${describe(invoker)} has more text than fits. ${arrow} and ${page} did not scroll it, and Tab passed it by.`,
});
