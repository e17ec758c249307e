import type { NodeFacts } from "./node.ts";

const roles = (list: string): ReadonlySet<string> => new Set(list.split(" "));

export const CONTROL_ROLES = roles(
  "button link checkbox radio switch textbox searchbox combobox slider spinbutton tab option treeitem menuitem menuitemcheckbox menuitemradio",
);

export const MENU_ITEM_ROLES = roles("menuitem menuitemcheckbox menuitemradio");

export const CELL_ROLES = roles("gridcell columnheader rowheader cell");

/** Widgets that take one Tab stop and move among their items by arrows, each with the roles of those items. */
export const COMPOSITE_ITEMS: Readonly<Record<string, ReadonlySet<string>>> = {
  tablist: roles("tab"),
  menu: MENU_ITEM_ROLES,
  menubar: MENU_ITEM_ROLES,
  radiogroup: roles("radio"),
  listbox: roles("option"),
  tree: roles("treeitem"),
  toolbar: CONTROL_ROLES,
  grid: new Set([...CELL_ROLES, "row"]),
  treegrid: new Set([...CELL_ROLES, "row"]),
};

export const LANDMARK_ROLES = roles("banner complementary contentinfo form main navigation region search");

export const DIALOG_ROLES = roles("dialog alertdialog");

export const RANGE_ROLES = roles("slider spinbutton separator scrollbar");

export const CHECKABLE_ROLES = roles("checkbox radio switch menuitemcheckbox menuitemradio");

/** WAI-ARIA 1.2, "Children Presentational". */
export const LEAF_ROLES = roles(
  "button checkbox img meter menuitemcheckbox menuitemradio option progressbar radio scrollbar separator slider switch tab",
);

export const isControl = (node: NodeFacts): boolean =>
  CONTROL_ROLES.has(node.role) || (node.role === "listbox" && node.tag === "select");

export const isComposite = (node: NodeFacts): boolean => Object.hasOwn(COMPOSITE_ITEMS, node.role) && !node.native;

export const isGrid = (node: NodeFacts): boolean => node.role === "grid" || node.role === "treegrid";

export const isDialog = (node: NodeFacts): boolean => DIALOG_ROLES.has(node.role);

/** `form` and `region` are landmarks only when they are named. */
export const isLandmark = (node: NodeFacts): boolean =>
  LANDMARK_ROLES.has(node.role) && (node.name !== "" || (node.role !== "form" && node.role !== "region"));

const TEXT_TYPES = roles("text search email url tel password number textarea rich");

/** Printable keys write into it. */
export const takesText = (node: NodeFacts): boolean => TEXT_TYPES.has(node.field?.type ?? "");

const SEGMENTED_TYPES = roles("date time datetime-local month week");

/** One element with several Tab stops inside, of which the page sees only the element. */
export const hasInnerStops = (node: NodeFacts): boolean =>
  SEGMENTED_TYPES.has(node.field?.type ?? "") || ["iframe", "video", "audio", "embed", "object"].includes(node.tag);

/** Something that a form asks the user to fill in or choose. */
export const isField = (node: NodeFacts): boolean =>
  node.field !== undefined ||
  ["textbox", "searchbox", "combobox", "spinbutton", "slider", "checkbox", "radio", "switch"].includes(node.role);

const CONTEXT_ROLES = roles("radiogroup tablist tabpanel menu menubar listbox tree grid treegrid toolbar");

/** A screen reader names it on the way in. */
export const isContext = (node: NodeFacts): boolean =>
  isLandmark(node) || isDialog(node) || CONTEXT_ROLES.has(node.role) || (node.role === "group" && node.name !== "");
