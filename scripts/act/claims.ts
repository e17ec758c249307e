/** Which of our findings answer each W3C ACT rule. */
import type { Finding } from "../../src/core/findings/finding.ts";

export interface Claim {
  properties: string[];
  /** `has-name` answers several rules, each for its own kind of element. */
  named?: (target: Finding["target"]) => boolean;
  /** It takes keys to see. The other rules are decided by the loaded page. */
  explores?: true;
}

const axe = (...ids: string[]): Claim => ({ properties: ids.map((id) => `axe/${id}`) });

const tagOf = ({ selector }: Finding["target"]): string => /([a-z]+)(:nth-of-type\(\d+\))?$/.exec(selector)?.[1] ?? "";

const naming = (roles: string, tags: RegExp, ...ids: string[]): Claim => ({
  properties: ["has-name", ...axe(...ids).properties],
  named: (target) => roles.split(" ").includes(target.role) && tags.test(tagOf(target)),
});

const keys = (...properties: string[]): Claim => ({ properties, explores: true });

const ANY_TAG = /^/;
const FIELDS =
  "checkbox combobox listbox menuitemcheckbox menuitemradio radio searchbox slider spinbutton switch textbox";
const TRAPS = keys("no-keyboard-trap", "tab-makes-progress");

export const CLAIMS: Readonly<Record<string, Claim>> = {
  "80af7b": TRAPS,
  a1b64e: TRAPS,
  ebe86a: TRAPS,
  oj04fd: keys("focus-visible"),
  "6cfa84": keys("focus-never-hidden", "axe/aria-hidden-focus"),
  cf77f2: keys("bypass-present", "has-orientation-anchor", "axe/bypass"),
  ye5d6e: keys("bypass-works", "axe/skip-link"),
  ffbc54: keys("shortcut-can-be-disabled"),
  "80f0bf": keys("media-can-be-stopped"),
  "36b590": keys("invalid-field-explained", "rejection-explained"),

  "97a4e1": naming("button", /^(?!summary)/, "button-name", "input-button-name", "aria-command-name"),
  "2t702h": naming("button", /summary/, "summary-name"),
  "59796f": naming("button", /input/, "input-image-alt"),
  c487ae: naming("link", ANY_TAG, "link-name", "area-alt"),
  m6b1q3: naming("menuitem", ANY_TAG, "aria-command-name"),
  e086e5: naming(FIELDS, ANY_TAG, "label", "select-name", "aria-input-field-name", "aria-toggle-field-name"),
  "23a2a8": naming("img", /^(?!svg)/, "image-alt", "role-img-alt"),
  "7d6734": naming("img", /svg|circle/, "svg-img-alt"),

  "0ssw9k": axe("scrollable-region-focusable"),
  "24afc2": axe("avoid-inline-spacing"),
  "2779a5": axe("document-title"),
  "2ee8b8": axe("label-content-name-mismatch"),
  "307n5z": axe("nested-interactive"),
  "46ca7f": axe("presentation-role-conflict"),
  "4b1c6c": axe("frame-title-unique"),
  "4e8ab6": axe("aria-required-attr"),
  "5c01ea": axe("aria-allowed-attr", "aria-conditional-attr", "aria-prohibited-attr"),
  "5f99a7": axe("aria-valid-attr"),
  "674b10": axe("aria-roles", "aria-deprecated-role"),
  "6a7281": axe("aria-valid-attr-value"),
  "73f2c2": axe("autocomplete-valid"),
  "78fd32": axe("avoid-inline-spacing"),
  "8fc3b6": axe("object-alt"),
  "9e45ec": axe("avoid-inline-spacing"),
  a25f45: axe("td-headers-attr"),
  akn7bn: axe("frame-focusable-content"),
  afw4f7: axe("color-contrast"),
  b4f0c3: axe("meta-viewport"),
  b5c3f8: axe("html-has-lang"),
  bc4a75: axe("aria-required-children"),
  bc659a: axe("meta-refresh"),
  bf051a: axe("html-lang-valid"),
  cae760: axe("frame-title"),
  d0f69e: axe("th-has-data-cells"),
  de46e4: axe("valid-lang"),
  eac66b: axe("video-caption"),
  ff89c9: axe("aria-required-parent"),
  ffd0e9: axe("empty-heading"),
};

export const answers = ({ properties, named }: Claim, { property, target }: Finding): boolean =>
  properties.includes(property) && (property !== "has-name" || (named?.(target) ?? true));
