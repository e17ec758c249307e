import { z } from "zod";
import { measuredSchema } from "./measured.ts";
import { flag, nodeId, nodeSchema, rectSchema } from "./node.ts";

export const pageSchema = z.object({
  url: z.string(),
  title: z.string(),
  /** The language that the root element states. */
  lang: z.string().optional(),
  viewport: z.object({ width: z.number(), height: z.number() }),
  /** Characters of text on show. */
  textLength: z.number(),
  /** Elements that hold text of their own. */
  textBlocks: z.number(),
  fullscreen: flag,
  /** Milliseconds since the document began, with those that were skipped while idle. */
  clockMs: z.number().optional(),
  /** How much of that was skipped in this document. */
  skippedMs: z.number().optional(),
  /** Numbers the entries of the history in their order. It stays when a script only replaces the address. */
  historyEntry: z.number().optional(),
  /** It has a slow timer that repeats or that no action set, as a page has that refreshes itself. */
  hasTimers: flag,
  /** A script listens for scrolling, or for an element to come into view. */
  watchesScroll: flag,
  /** Media that is playing with sound, and for how long it will have played when it ends. */
  sounding: z.array(z.object({ node: nodeId, seconds: z.number(), volume: z.number() })).optional(),
});

export const focusSchema = z.object({
  node: nodeId,
  rect: rectSchema,
  /** It, or what stands in for it (a label, an editor round a hidden text area), is painted. */
  visible: z.boolean(),
  /** What wholly covers it; null when nothing does; absent while it is still scrolling into view. */
  coveredBy: nodeId.nullable().optional(),
  /** Its style alone shows that focus can be seen: an outline or a caret. */
  outlined: z.boolean(),
  /** That outline is the browser's own ring, or it is a caret. */
  browserIndicated: flag,
  /** Taking focus changed no style of it or of what is round it. Only Watch looks. */
  styledAsBefore: flag,
  /** Controls with the same styling share this, so one pixel comparison speaks for them all. */
  styling: z.string(),
  /** A hash of its colours and pictures, taken after an activation. */
  look: z.string().optional(),
  /** The browser's own list or picker is open and takes the keys. */
  pickerOpen: flag,
  /** Text near it names a key combination, which may be a way out. */
  keyHint: flag,
  /** The active item, or its row, has another beside it on the same line. */
  tiled: flag,
  /** Where its active descendant is in a list that scrolls: how far that has scrolled, and whether any of the item shows. */
  activeItem: z.object({ scrollTop: z.number(), inView: z.boolean() }).optional(),
  /** It lies before the element that last had focus: earlier on the same line, or higher in the same column. */
  liesBefore: flag,
  /** Its style lets it scroll. */
  scrolls: flag,
  /** The range that is selected in a text input. Masked fields move it from segment to segment. */
  selection: z.string().optional(),
});

export const layerSchema = z.object({
  /** The dialog, menu or list itself. */
  node: nodeId,
  /** The outermost element that holds it and nothing else of the page. */
  wrapper: nodeId,
  /** A `veil` is a loading overlay: it blocks the page and has nothing to operate. */
  kind: z.enum(["modal", "veil", "menu", "listbox", "tooltip", "dialog", "other"]),
  /** The browser makes the rest of the page inert. */
  native: flag,
  /** A backdrop keeps the pointer from the page. */
  blocks: flag,
  /** That backdrop has a hole in it, as a tour's has round what it points at. */
  hasHole: flag,
  /** It lies over other text or controls. */
  covers: flag,
  /** A box of text in it that scrolls and is out of the Tab order, and how far that has scrolled. */
  scroller: z.object({ node: nodeId, scrollTop: z.number() }).optional(),
  /** Its items that are styled unlike the rest. */
  marked: z.array(nodeId).optional(),
  /** Its items that the field which opened it already shows. */
  chosen: z.array(nodeId).optional(),
});

const event = z.object({
  atMs: z.number(),
  /**
   * It may not be the action's doing. `maybe`: a timer older than the action ran just before, or the region is known to
   * change by itself. `surely`: both. Neither can cause a violation, and a `maybe` event can still prevent one.
   */
  background: z.enum(["maybe", "surely"]).optional(),
});

export const eventSchema = z.discriminatedUnion("type", [
  event.extend({ type: z.literal("focus"), node: nodeId }),
  /** Tab went past the first or last stop of the page, or of one of its frames. */
  event.extend({ type: z.literal("edge"), ofFrame: flag }),
  /** The top document took another address. The page's facts have that, and this tells what caused it. */
  event.extend({ type: z.literal("address") }),
  /** The frame that had focus, or was clicked, went to another address and kept its document. */
  event.extend({
    type: z.literal("frame-address"),
    /** Absent where its address is its source. */
    url: z.string().optional(),
    /** The frame is under a `redact` selector, so no output has the address. */
    redacted: flag,
    /** More than the query differs. */
    newRoute: flag,
    /** Its entry in the history, against the last one. Absent where the frame cannot read its history. */
    entry: z.enum(["same", "later", "earlier"]).optional(),
  }),
  event.extend({ type: z.literal("key"), prevented: z.boolean() }),
  event.extend({ type: z.enum(["click", "submit", "restyle"]), node: nodeId }),
  /** `chosen`: the selected options of a native list. It is for recording a journey, and no export has it. */
  event.extend({ type: z.literal("edit"), node: nodeId, chosen: z.array(z.string()).optional() }),
  /** `prevented`: the page suppressed the browser's own message. */
  event.extend({ type: z.literal("invalid"), node: nodeId, prevented: z.boolean() }),
  /** `underWay`: the scroller was moving before the action. */
  event.extend({ type: z.literal("scroll"), underWay: flag }),
  event.extend({ type: z.literal("media") }),
  /** Items changed places, as in a sort, which leaves the same text on show. */
  event.extend({ type: z.literal("reorder") }),
  /** The root of a subtree that came into sight. `spinning`: it holds an endless animation. */
  event.extend({
    type: z.literal("shown"),
    node: nodeId,
    text: z.string(),
    controls: z.number(),
    floating: z.boolean(),
    spinning: flag,
    /** It holds an animation of some seconds, whose end may be a time limit. */
    counting: flag,
    progressBar: flag,
  }),
  event.extend({
    type: z.literal("hidden"),
    node: nodeId.optional(),
    parent: nodeId.optional(),
    text: z.string(),
    controls: z.number(),
  }),
  /** One element's own text. `phrase` is the sentence that it is part of. */
  event.extend({
    type: z.literal("text-gained"),
    node: nodeId,
    text: z.string(),
    phrase: z.string(),
    visible: z.boolean(),
  }),
  event.extend({ type: z.literal("text-lost"), text: z.string() }),
  /** Characters of the main content that went, came and stayed. */
  event.extend({ type: z.literal("turnover"), lost: z.number(), gained: z.number(), kept: z.number() }),
  /** `unreliable`: a polite region that was inserted already filled, which only some screen readers speak. */
  event.extend({ type: z.literal("announcement"), node: nodeId.optional(), text: z.string(), unreliable: flag }),
]);

/** Something that an action set off outside the document, as the guards saw it. */
export const sideEffectSchema = z.discriminatedUnion("kind", [
  /**
   * A write that was held back. `endpoint` is origin and path, with no query. Writes with the same address and body share
   * a `request` number, which is absent where the body could not be read.
   */
  z.object({
    kind: z.literal("blocked-write"),
    method: z.string(),
    endpoint: z.string(),
    request: z.number().optional(),
  }),
  /** The top document, or the frame that had focus, tried to leave. When `held`, it was stopped and the page is still there. */
  z.object({ kind: z.literal("navigation"), url: z.string(), held: z.boolean() }),
  /** An alert, confirm, prompt or beforeunload box, which was dismissed. */
  z.object({ kind: z.literal("browser-dialog"), message: z.string() }),
  z.object({ kind: z.enum(["window", "download", "file-chooser", "print", "clipboard", "external-protocol"]) }),
]);

/** What changed between an action and the settled state after it. */
export const observationSchema = z.object({
  /** The nodes are all that there are: a new top document. */
  keyframe: flag,
  page: pageSchema,
  /** New or changed. */
  nodes: z.array(nodeSchema),
  removed: z.array(nodeId),
  /** Absent when focus is nowhere. */
  focus: focusSchema.optional(),
  /** Bottom first. */
  layers: z.array(layerSchema),
  events: z.array(eventSchema),
  effects: z.array(sideEffectSchema),
  /** `interrupted`: a person's next action came before the page had settled. */
  wait: z.enum(["quick", "patient", "interrupted"]),
  /** It counts as interrupted only because the step before it was. The page has since come to rest. */
  rested: flag,
  /** How long after the action the observation was taken. */
  afterMs: z.number(),
  /** Work that the action started is still to come. */
  pending: flag,
  /** The action has set an interval, which still runs. */
  beganInterval: flag,
  /** Whether the pointer could reach a probe's target, a drag left its box changed, or the pixels differed. Absent when it could not tell. */
  probe: z.boolean().optional(),
  /** A click probe left its target, or those like it, styled otherwise once the pointer had gone. */
  looksChanged: flag,
  /** It sent a write that was held, and the page did nothing with the made-up answer. So `effects` lists it only for a click. */
  sentWrite: flag,
  /** Something moved by itself where pixels were compared, and was stopped meanwhile. */
  amidMotion: flag,
  measured: measuredSchema.optional(),
});
