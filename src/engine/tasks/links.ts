/** The other pages of the origin that a crawl may open. It opens them with no guard, so a doubtful link is left out. */
import { pressesControl, receiverOf } from "../../core/guard/risk-of-action.ts";
import { hasSideEffect } from "../../core/model/effect.ts";
import { isModal } from "../../core/model/layers.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import type { Transition } from "../../core/trace/state.ts";
import type { Session } from "../session/session.ts";

const LISTED_LINKS = 2_000;

/** A link that asks first, or writes, does more than lead to a page. */
const doesMore = (step: Transition): boolean =>
  pressesControl(step.action) &&
  (step.opened.some(isModal) || hasSideEffect(step, "browser-dialog") || hasSideEffect(step, "blocked-write"));

export function listLinks(session: Session): void {
  const { result } = session.context;
  /** By address, the signature of the link that leads there. */
  const listed = new Map<string, string>();
  const doubted = new Set<string>();

  function addressOf({ href, fencedOut }: NodeFacts): string | undefined {
    const [url, here] = [href && !fencedOut ? URL.parse(href) : null, URL.parse(result.finalUrl)];
    if (!url || url.origin !== here?.origin || url.pathname + url.search === here.pathname + here.search)
      return undefined;
    return url.href.split("#")[0];
  }

  session.onStep(({ step }) => {
    const sizes = listed.size + doubted.size;
    for (const node of step.fresh) {
      const address = addressOf(node);
      if (address && node.risk) doubted.add(address);
      else if (address && listed.size < LISTED_LINKS && !listed.has(address)) listed.set(address, node.signature);
    }
    const pressed = doesMore(step) ? receiverOf(step.action, step.before) : undefined;
    // Only some links of a template are pressed, and those speak for the rest.
    if (pressed?.href) doubted.add(pressed.signature).add(addressOf(pressed) ?? "");
    if (listed.size + doubted.size === sizes) return;
    result.links = [...listed].filter((link) => !link.some((part) => doubted.has(part))).map(([address]) => address);
  });
}
