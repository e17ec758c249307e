/** The circumstances besides keys under which a state is checked. Each is an action of a witness. */

/** These change how the page is shown until the next condition or load. */
const DISPLAY_CONDITIONS = ["zoom", "spacing", "forced-colors"] as const;

/** The others take one measurement of the page as it normally is. */
export const CONDITIONS = [...DISPLAY_CONDITIONS, "focus-contrast", "hover", "motion"] as const;

export type Condition = (typeof CONDITIONS)[number];
export type DisplayCondition = (typeof DISPLAY_CONDITIONS)[number];

export const asDisplayCondition = (name: string | undefined): DisplayCondition | undefined =>
  DISPLAY_CONDITIONS.find((each) => each === name);

/** How a list of keys writes each. `none` ends a display condition. */
export const CONDITION_KEYS: Readonly<Record<Condition | "none", string>> = {
  zoom: "Zoom400",
  spacing: "TextSpacing",
  "forced-colors": "ForcedColors",
  "focus-contrast": "FocusContrast",
  hover: "Hover",
  motion: "WatchMotion",
  none: "NormalDisplay",
};

/** WCAG 1.4.10: a window of 1280 × 1024 at 400% zoom, in CSS pixels. */
export const ZOOMED_VIEWPORT = { width: 320, height: 256 };

/** WCAG 2.2.2 concerns motion that lasts longer than this. */
export const LONG_MOTION_MS = 5_000;
