import { z } from "zod";
import { STATE_NAMES } from "../node.ts";

export const nodeId = z.int();

/** Present only when true, which keeps a trace small. */
export const flag = z.literal(true).optional();

const risk = z.enum(["log-out", "delete", "pay", "send"]).optional();

/** CSS pixels from the top left of the viewport. */
export const rectSchema = z.object({
  x: z.number(),
  y: z.number(),
  width: z.number(),
  height: z.number(),
});

/** A field's content. What a person typed is never here, and a password is never read. */
export const fieldSchema = z.object({
  /** The input's type, "textarea", "select" or "rich". */
  type: z.string(),
  /** Goes up whenever the content changes. */
  version: z.number(),
  /** The last change to a field of several lines was to more than its white space. */
  reworded: z.literal(true).optional(),
  filled: z.boolean().optional(),
  /** Only what the run itself put there. */
  value: z.string().optional(),
  /** What it shows while it is empty. */
  placeholder: z.string().optional(),
  /** The browser's constraint validation would refuse it. */
  refused: flag,
  /** A sentence comes just before this choice, in the element that wraps it. */
  introduced: flag,
  autocomplete: z.string().optional(),
  maxLength: z.number().optional(),
  min: z.string().optional(),
});

/**
 * A rendered element that means something to a keyboard or a screen reader, or an ancestor of one. Facts are local:
 * whether it is exposed depends on its ancestors, so `tree.ts` derives that.
 */
export const nodeSchema = z.object({
  id: nodeId,
  parent: nodeId.optional(),
  /** In flat-tree order. */
  children: z.array(nodeId),
  tag: z.string(),
  role: z.string(),
  name: z.string(),
  /** For an icon that only takes clicks, its `title`. */
  description: z.string().optional(),
  /** A hash of its role, its ancestors' roles and tags and, outside repeated items, its name less numbers. */
  signature: z.string(),
  /** The same without the name. */
  place: z.string(),
  /** If its name tells a time, as in "3 minutes ago": a hash of its place and name that the clock does not change. */
  timeless: z.string().optional(),
  states: z.partialRecord(z.enum(STATE_NAMES), z.string()),
  /** Both values, where an ARIA attribute repeats a native state. */
  doubled: z
    .object({ state: z.enum(["checked", "selected", "valuenow"]), aria: z.string(), native: z.string() })
    .optional(),
  /** A native control, whose keys the browser handles. */
  native: flag,
  focusable: flag,
  tabbable: flag,
  /** Only a positive one, which puts the stop before all those with none. */
  tabIndex: z.number().optional(),
  /** It takes its subtree out of the accessibility tree. */
  hides: z.enum(["aria-hidden", "inert"]).optional(),
  /** `veiled`: transparent or collapsed to no size, but still exposed. `invisible`: `visibility: hidden`. */
  unseen: z.enum(["veiled", "invisible"]).optional(),
  /** It is out of the run's scope, which `include` and `exclude` set. */
  fencedOut: flag,
  /** A link or a frame's root under a `redact` selector, whose address no output has. */
  redacted: flag,
  rtl: flag,
  field: fieldSchema.optional(),
  submits: flag,
  /** What pressing this control may do, going by its name, address, markup and icon. */
  risk,
  /** For a layer with redacted words: what its buttons may do, judged in the page by its real ones. */
  asks: risk,
  /** The group of a native radio button. */
  radioGroup: z.string().optional(),
  href: z.string().optional(),
  /** What a same-page link points at. */
  target: nodeId.optional(),
  /** Its name comes from an image alone. */
  pictorial: flag,
  /** Its whole name is the ligature of an icon font, such as "more_vert". */
  namedByIcon: flag,
  /** A scroller with CSS scroll markers or buttons. They are Tab stops, of which the page sees only the scroller. */
  scrollControls: flag,
  controls: z.array(nodeId).optional(),
  owns: z.array(nodeId).optional(),
  /** `aria-activedescendant`; null when it names nothing that exists. */
  active: nodeId.nullable().optional(),
  /** A cell that spans rows or columns. */
  spans: flag,
  /** It has no role, but a listener or a pointer cursor suggests that it can be clicked. */
  suggestsClick: flag,
  /** It is a row or a card, and an ancestor listens for clicks. Only a few of each kind are marked. */
  delegatesClick: flag,
  /** A style rule, a listener or a hidden control suggests that it shows something while it is hovered. */
  suggestsHover: flag,
  /** It is marked draggable or has a grabbing cursor, or has the cursor of what is moved or resized. */
  suggestsDrag: z.enum(["grab", "move"]).optional(),
  /** Short text that is set larger and heavier than what follows it. */
  looksLikeHeading: flag,
  /** A control under `aria-hidden` that is visible on screen. */
  inSight: flag,
  /** A control outside the Tab order that is not painted either: one for screen readers on touch screens, say. */
  faint: flag,
  /** What it reads as, for a node with no name of its own. */
  text: z.string().optional(),
  /** For a frame: the indices that lead to its window from the top one. */
  frame: z.string().optional(),
  /** For the root of a frame that was loaded from an address: that, without its query and fragment. */
  documentUrl: z.string().optional(),
});
