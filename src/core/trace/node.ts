/** Unique within one load of the top document, frames included. An element keeps its id while it is hidden. */
export type NodeId = number;

/** CSS pixels from the top left of the viewport. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const STATE_NAMES = [
  "expanded",
  "checked",
  "pressed",
  "selected",
  "current",
  "sort",
  "disabled",
  "readonly",
  "required",
  "invalid",
  "busy",
  "haspopup",
  "modal",
  "level",
  "orientation",
  "multiselectable",
  "valuenow",
  "valuemin",
  "valuemax",
  "valuetext",
  "posinset",
  "setsize",
  "rowindex",
  "colindex",
  "keyshortcuts",
] as const;

/** ARIA states and properties, less their prefix, whether ARIA or HTML supplies them. */
export type States = Partial<Record<(typeof STATE_NAMES)[number], string>>;

/** A field's content. What a person typed is never here, and a password is never read. */
export interface FieldFacts {
  /** The input's type, "textarea", "select" or "rich". */
  type: string;
  /** Goes up whenever the content changes. */
  version: number;
  filled?: boolean;
  /** Only what the run itself put there. */
  value?: string;
  /** The browser's constraint validation would refuse it. */
  refused?: true;
  /** A sentence comes just before this choice, in the element that wraps it. */
  introduced?: true;
  autocomplete?: string;
  maxLength?: number;
  min?: string;
}

/**
 * A rendered element that means something to a keyboard or a screen reader, or an ancestor of one. Facts are local:
 * whether it is exposed depends on its ancestors, so `tree.ts` derives that.
 */
export interface NodeFacts {
  id: NodeId;
  parent?: NodeId;
  /** In flat-tree order. */
  children: NodeId[];
  tag: string;
  role: string;
  name: string;
  description?: string;
  /** A hash of its role, its ancestors' roles and tags and, outside repeated items, its name less numbers. */
  signature: string;
  /** The same without the name. */
  place: string;
  states: States;
  /** Where an ARIA attribute doubles a native state, each as it stands. */
  doubled?: { state: "checked" | "selected" | "valuenow"; aria: string; native: string };
  /** The browser, not the page, gives it its keys. */
  native?: true;
  focusable?: true;
  tabbable?: true;
  /** It takes its subtree out of the accessibility tree. */
  hides?: "aria-hidden" | "inert";
  /** `veiled`: transparent or folded to nothing, yet exposed. `invisible`: `visibility: hidden`. */
  unseen?: "veiled" | "invisible";
  /** Outside the run's `include` and `exclude`. */
  fencedOut?: true;
  rtl?: true;
  field?: FieldFacts;
  submits?: true;
  /** The group of a native radio button. */
  radioGroup?: string;
  href?: string;
  /** What a same-page link points at. */
  target?: NodeId;
  /** Its name comes from an image alone. */
  pictorial?: true;
  controls?: NodeId[];
  owns?: NodeId[];
  /** `aria-activedescendant`; null when it names nothing that exists. */
  active?: NodeId | null;
  /** A cell that spans rows or columns. */
  spans?: true;
  /** It has no role, but a listener or a pointer cursor suggests that it can be clicked. */
  suggestsClick?: true;
  /** A style rule shows something inside or beside it while it is hovered. */
  suggestsHover?: true;
  /** Short text that is set larger and heavier than what follows it. */
  looksLikeHeading?: true;
  /** A control under `aria-hidden` or `inert` that is in plain sight. */
  inSight?: true;
  /** A control outside the Tab order that is not painted either: one for screen readers on touch screens, say. */
  faint?: true;
  /** What it reads as, for a node with no name of its own. */
  text?: string;
  /** For a frame: the indices that lead to its window from the top one. */
  frame?: string;
}
