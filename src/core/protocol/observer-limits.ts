/** What the observer and the worker must agree on. */

/** How far an action's effects may reach: a plain Tab, a key within a widget, or anything at all. */
export type Extent = "step" | "near" | "page";

/** The patient wait lasts this long from the action. */
export const PATIENT_MS = 2_000;
/** While the page's own request is in flight, it goes on up to this. */
export const REQUEST_PATIENCE_MS = 6_000;

/** Past these the page is cut, and the run says so. Chromium itself gives up not far beyond this depth. */
export const MAX_ELEMENTS = 250_000;
export const MAX_DEPTH = 2_500;
