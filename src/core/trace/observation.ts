import type { z } from "zod";
import type { Action } from "./action.ts";
import type * as schemas from "./schema/observation.ts";

export type PageFacts = z.infer<typeof schemas.pageSchema>;
export type FocusFacts = z.infer<typeof schemas.focusSchema>;
export type Layer = z.infer<typeof schemas.layerSchema>;
export type PageEvent = z.infer<typeof schemas.eventSchema>;
export type SideEffect = z.infer<typeof schemas.sideEffectSchema>;
export type Observation = z.infer<typeof schemas.observationSchema>;
export type PopupKind = Exclude<Layer["kind"], "modal" | "veil">;
export type Background = NonNullable<PageEvent["background"]>;
export type EventOf<T extends PageEvent["type"]> = PageEvent & { type: T };

export interface Step {
  action: Action;
  observation: Observation;
}

/** The bare "#" that a placeholder link leaves behind is no new address. */
const addressOf = ({ url }: PageFacts): string => url.replace(/#$/, "");

/** The address without its queries, in which a page keeps such things as a filter or an open panel. */
const routeOf = (page: PageFacts): string => addressOf(page).replace(/\?[^#]*/g, "");

export type AddressChange = Pick<EventOf<"frame-address">, "url" | "newRoute" | "entry">;

function entryOf({ historyEntry: from }: PageFacts, { historyEntry: to }: PageFacts): AddressChange["entry"] {
  if (from === undefined || to === undefined) return undefined;
  return to === from ? "same" : to > from ? "later" : "earlier";
}

export function addressChangeOf(before: PageFacts, after: PageFacts): AddressChange | undefined {
  if (addressOf(before) === addressOf(after)) return undefined;
  return { url: after.url, newRoute: routeOf(before) !== routeOf(after) || undefined, entry: entryOf(before, after) };
}

/** The page was seen in the middle of a change. */
export const isUnsettled = ({ wait, rested }: Observation): boolean => wait === "interrupted" && !rested;

/** One observation that spans both. */
export function extend(first: Observation, then: Observation): Observation {
  if (then.keyframe) return { ...then, effects: [...first.effects, ...then.effects] };
  const superseded = new Set([...then.removed, ...then.nodes.map(({ id }) => id)]);
  return {
    ...then,
    keyframe: first.keyframe,
    nodes: [...first.nodes.filter(({ id }) => !superseded.has(id)), ...then.nodes],
    removed: [...first.removed.filter((id) => !superseded.has(id)), ...then.removed],
    events: [...first.events, ...then.events],
    effects: [...first.effects, ...then.effects],
    probe: then.probe ?? first.probe,
    looksChanged: then.looksChanged ?? first.looksChanged,
    sentWrite: then.sentWrite ?? first.sentWrite,
    amidMotion: then.amidMotion ?? first.amidMotion,
    measured: then.measured ?? first.measured,
  };
}

/** A later look that finds everything as it was. */
export const unchanged = (last: Observation): Observation => ({
  ...last,
  keyframe: undefined,
  nodes: [],
  removed: [],
  events: [],
});
