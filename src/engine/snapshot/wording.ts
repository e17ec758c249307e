/**
 * What a key did, in a snapshot's words. Held writes and changes of text are left out, because a page's own timers cause
 * those too. Names are never shortened here: half of a secret could not be redacted.
 */

import { pageAddressChange } from "../../core/model/effect.ts";
import { tabStops } from "../../core/model/focus.ts";
import { isTooltip, opensOrClosesLayer } from "../../core/model/layers.ts";
import { markPseudonyms } from "../../core/privacy/pseudonyms.ts";
import { withoutSecrets } from "../../core/privacy/url-secrets.ts";
import { activeItem } from "../../core/trace/composite.ts";
import { describeLayer } from "../../core/trace/describe.ts";
import type { OpenLayer } from "../../core/trace/layers.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import type { SideEffect } from "../../core/trace/observation.ts";
import { utteranceOf } from "../../core/trace/speech.ts";
import type { State, Transition } from "../../core/trace/state.ts";
import { isExposed, nodeAt } from "../../core/trace/tree.ts";

const BROWSER_ACTS: Partial<Record<SideEffect["kind"], string>> = {
  "browser-dialog": "opens a message box of the browser",
  window: "opens a window",
  download: "starts a download",
  "file-chooser": "opens the file chooser",
  print: "prints",
  clipboard: "copies to the clipboard",
  "external-protocol": "opens another program",
};

export const itemInFocus = (state: State): NodeFacts | undefined => activeItem(state, state.focus?.node);

/** The description is the one from before the step, since a tooltip may add its own after any delay. */
export function focusWords({ before, after }: Transition): string {
  const item = itemInFocus(after);
  if (!item) return "the page body";
  const { description } = nodeAt(before, item.id) ?? item;
  const words = markPseudonyms(utteranceOf(after, { ...item, description })) || `<${item.tag}>`;
  return isExposed(after, item.id) ? words : `${words} (hidden from screen readers)`;
}

/** Without its port and query, and on the page's own origin without its host. */
function addressWords(url: string, { page }: State): string {
  const address = URL.parse(url);
  if (!address?.hostname) return "another document";
  const host = address.origin === URL.parse(page.url)?.origin ? "" : address.hostname;
  return host + withoutSecrets(address.pathname + address.hash.replace(/\?.*/, ""));
}

function layerWords(verb: string, layers: OpenLayer[]): string[] {
  return layers
    .filter((layer) => !isTooltip(layer))
    .map((layer) => {
      const kind = describeLayer({ ...layer, facts: { ...layer.facts, name: "", text: "" } });
      return layer.facts.name ? `${verb} ${kind} "${layer.facts.name}"` : `${verb} ${kind}`;
    });
}

/** By their place in the page's structure, so that a list which only grows does not count. */
function stopWords({ before, after }: Transition): string[] {
  const placesIn = (state: State): Set<string> => new Set(tabStops(state).map(({ place }) => place));
  const [from, to] = [placesIn(before), placesIn(after)];
  return [...(to.isSubsetOf(from) ? [] : ["adds Tab stops"]), ...(from.isSubsetOf(to) ? [] : ["removes Tab stops"])];
}

function focusChange(step: Transition): string[] {
  const [from, to] = [itemInFocus(step.before), itemInFocus(step.after)];
  if (from?.id !== to?.id) return [`focus moves to ${focusWords(step)}`];
  return focusWords({ ...step, after: step.before }) === focusWords(step) ? [] : [`becomes ${focusWords(step)}`];
}

export function effectWords(step: Transition): string[] {
  const { before, after, observation } = step;
  if (observation.keyframe) return [`loads ${addressWords(after.page.url, before)}`];
  const outside = observation.effects.flatMap((effect) =>
    effect.kind === "navigation" ? `goes to ${addressWords(effect.url, before)}` : (BROWSER_ACTS[effect.kind] ?? []),
  );
  const words = [
    ...outside,
    ...(pageAddressChange(step) ? [`goes to ${addressWords(after.page.url, before)}`] : []),
    ...layerWords("closes", step.closed),
    ...layerWords("opens", step.opened),
    ...(opensOrClosesLayer(step) ? [] : stopWords(step)),
    ...focusChange(step),
    ...step.announcements.map(({ text }) => `announces "${text}"`),
  ];
  return words.length > 0 ? [...new Set(words.map(markPseudonyms))] : ["focus stays, and nothing is said"];
}
