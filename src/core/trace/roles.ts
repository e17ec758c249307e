/** Kinds of role. What WAI-ARIA itself defines comes from `ARIA_ROLES`. */
import { ARIA_ROLES } from "./aria-roles.ts";
import type { NodeFacts } from "./node.ts";

const roles = (list: string): ReadonlySet<string> => new Set(list.split(" "));

export const KNOWN_ROLES = roles(ARIA_ROLES.all);
export const NAMED_BY_CONTENT = roles(ARIA_ROLES.namedByContent);
export const CONTROL_ROLES = roles(`${ARIA_ROLES.command} ${ARIA_ROLES.input} tab`);
export const MENU_ITEM_ROLES = roles(ARIA_ROLES.menuitem);
export const CELL_ROLES = roles(ARIA_ROLES.cell);
const LANDMARK_ROLES = roles(ARIA_ROLES.landmark);
export const DIALOG_ROLES = roles(ARIA_ROLES.window);
export const CHECKABLE_ROLES = roles(ARIA_ROLES.checkable);
export const LEAF_ROLES = roles(ARIA_ROLES.childrenPresentational);
export const RANGE_ROLES = roles("slider spinbutton separator scrollbar");

/** One of a series in the page's content. */
export const ITEM_ROLES = roles("listitem row article");

/** What holds such a series, or the results of a filter. */
export const LIST_ROLES = roles("list rowgroup table grid feed listbox tree");

/** Live regions that are spoken whole. */
export const MESSAGE_ROLES = roles("alert status");

/** Fields that are typed in. */
export const TEXT_ROLES = roles("textbox searchbox combobox spinbutton");

/** Structure that says nothing by itself. */
export const PLAIN_ROLES = roles(
  "generic none paragraph list listitem table rowgroup row cell blockquote caption code definition term emphasis strong figure separator",
);

/** What a field's list offers. */
export const OPTION_ROLES = roles(`option treeitem gridcell row ${ARIA_ROLES.menuitem}`);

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

export const isControl = (node: NodeFacts): boolean =>
  CONTROL_ROLES.has(node.role) || (node.role === "listbox" && node.tag === "select");

export const isComposite = (node: NodeFacts): boolean => Object.hasOwn(COMPOSITE_ITEMS, node.role) && !node.native;

export const hasNoRole = ({ role }: NodeFacts): boolean => role === "generic" || role === "none";

export const isButtonOrLink = (role: string): boolean => role === "button" || role === "link";

export const isGroup = ({ role }: NodeFacts): boolean => role === "group" || role === "radiogroup";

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
  node.scrollControls === true ||
  SEGMENTED_TYPES.has(node.field?.type ?? "") ||
  ["iframe", "video", "audio", "embed", "object"].includes(node.tag);

/** Something that a form asks the user to fill in or choose. */
export const isField = (node: NodeFacts): boolean =>
  node.field !== undefined ||
  TEXT_ROLES.has(node.role) ||
  ["slider", "checkbox", "radio", "switch"].includes(node.role);

/** A screen reader names it on the way in. */
export const isContext = (node: NodeFacts): boolean =>
  isLandmark(node) ||
  isDialog(node) ||
  Object.hasOwn(COMPOSITE_ITEMS, node.role) ||
  node.role === "tabpanel" ||
  (node.role === "group" && node.name !== "");

export const isEmptyBox = (node: NodeFacts): boolean =>
  hasNoRole(node) && node.children.length === 0 && !node.name && !node.text && node.tag !== "iframe";
