import type { Action } from "./action.ts";
import type { Effect } from "./effect.ts";
import type { NodeFacts, NodeId, Rect } from "./node.ts";

export interface PageFacts {
  url: string;
  title: string;
  viewport: { width: number; height: number };
  /** Characters of text on show. */
  textLength: number;
  /** Elements that hold text of their own. */
  textBlocks: number;
  fullscreen?: true;
  /** Media that is playing with sound, and for how long it will have played when it ends. */
  sounding?: { node: NodeId; seconds: number; volume: number }[];
}

export interface FocusFacts {
  node: NodeId;
  rect: Rect;
  /** It, or what stands in for it (a label, an editor round a hidden text area), is painted. */
  visible: boolean;
  /** What wholly covers it; null when nothing does; absent while it is still scrolling into view. */
  coveredBy?: NodeId | null;
  /** Its style alone shows that focus can be seen: an outline or a caret. */
  outlined: boolean;
  /** Taking focus changed no style of it or of what is round it. Only Watch looks. */
  styledAsBefore?: true;
  /** Controls with the same styling share this, so one pixel comparison speaks for them all. */
  styling: string;
  /** A hash of its colours and pictures, taken after an activation. */
  look?: string;
  /** The browser's own list or picker is open and takes the keys. */
  pickerOpen?: true;
  /** Text near it names a key combination, which may be a way out. */
  keyHint?: true;
  /** The active item, or its row, has another beside it on the same line. */
  tiled?: true;
  /** The range that is selected in a text input. Masked fields move it from segment to segment. */
  selection?: string;
}

export type PopupKind = "menu" | "listbox" | "tooltip" | "dialog" | "other";

export interface Layer {
  /** The dialog, menu or list itself. */
  node: NodeId;
  /** The outermost element that holds it and nothing else of the page. */
  wrapper: NodeId;
  /** A `veil` blocks the page and offers nothing: a spinner, say. */
  kind: "modal" | "veil" | PopupKind;
  /** The browser makes the rest of the page inert. */
  native?: true;
  /** A backdrop keeps the pointer from the page. */
  blocks?: true;
  /** It lies over other text or controls. */
  covers?: true;
  /** Its items that are styled unlike the rest. */
  marked?: NodeId[];
  /** Its items that the field which opened it already shows. */
  chosen?: NodeId[];
}

/**
 * `maybe`: a timer older than the action ran just before, or the region is known to change by itself. `surely`: both.
 * What may be background never accuses a page; only what surely is fails to excuse it.
 */
export type Background = "maybe" | "surely";

export type PageEvent = { atMs: number; background?: Background } & (
  | { type: "focus"; node: NodeId }
  /** Tab went past the page's first or last stop. */
  | { type: "edge" }
  | { type: "key"; prevented: boolean }
  | { type: "click" | "submit" | "edit" | "restyle"; node: NodeId }
  /** `prevented`: the page suppressed the browser's own message. */
  | { type: "invalid"; node: NodeId; prevented: boolean }
  | { type: "scroll" | "media" }
  /** Items changed places, as in a sort, which leaves the same text on show. */
  | { type: "reorder" }
  /** The root of a subtree that came into sight. `spinning`: it holds an endless animation. */
  | {
      type: "shown";
      node: NodeId;
      text: string;
      controls: number;
      floating: boolean;
      spinning?: true;
      progressBar?: true;
    }
  | { type: "hidden"; node?: NodeId; parent?: NodeId; text: string; controls: number }
  /** One element's own text. `phrase` is the sentence that it is part of. */
  | { type: "text-gained"; node: NodeId; text: string; phrase: string; visible: boolean }
  | { type: "text-lost"; text: string }
  /** Characters of the main content that went, came and stayed. */
  | { type: "turnover"; lost: number; gained: number; kept: number }
  /** `unreliable`: a polite region that was inserted already filled, which only some screen readers speak. */
  | { type: "announcement"; node?: NodeId; text: string; unreliable?: true }
);

export type EventOf<T extends PageEvent["type"]> = PageEvent & { type: T };

/** What changed between an action and the settled state after it. */
export interface Observation {
  /** The nodes are all that there are: a new top document. */
  keyframe?: true;
  page: PageFacts;
  /** New or changed. */
  nodes: NodeFacts[];
  removed: NodeId[];
  /** Absent when focus is nowhere. */
  focus?: FocusFacts;
  /** Bottom first. */
  layers: Layer[];
  events: PageEvent[];
  effects: Effect[];
  /** `interrupted`: a person's next action came before the page had settled. */
  wait: "quick" | "patient" | "interrupted";
  /** It counts as interrupted only because the step before it was. The page has since come to rest. */
  rested?: true;
  /** How long after the action the observation was taken. */
  afterMs: number;
  /** Work that the action started is still to come. */
  pending?: true;
  /** Whether the pointer could reach a probe's target, or whether the pixels differed. Absent when it could not tell. */
  probe?: boolean;
}

export interface Step {
  action: Action;
  observation: Observation;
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
