/** How axe-core's rules fit in with ours. */

import { severitySchema } from "../properties/severity.ts";
import type { AxeRule, RuleGroup } from "./axe-scan.ts";
import type { Rule } from "./finding.ts";

const DOCUMENT_RULES =
  /^(accesskeys|aria-hidden-body|bypass|document-title|heading-order|html-|landmark-|identical-links|meta-|page-has-|region|skip-link)/;

/** Good libraries hide the page behind a layer, guard it with hidden Tab stops, and scroll its list by arrow keys. */
const AT_REST_RULES = ["aria-hidden-focus", "scrollable-region-focusable"];

/** One needs axe to fetch the media that `media-can-be-stopped` listens to. The other asks that frames be scanned. */
export const UNUSED_RULES = ["no-autoplay-audio", "frame-tested"];

export const SHUT_FRAME_RULE = "frame-focusable-content";

export function groupOf(id: string): RuleGroup {
  if (DOCUMENT_RULES.test(id)) return "document";
  if (id === SHUT_FRAME_RULE) return "shut-frame";
  if (AT_REST_RULES.includes(id)) return "at-rest";
  return id.startsWith("aria-") ? "aria" : "element";
}

/** `input-image-alt` is not one: browsers name any image button "Submit", which satisfies `has-name`. */
const NAMING_RULES = `area-alt aria-command-name aria-input-field-name aria-tab-name aria-toggle-field-name
  aria-treeitem-name button-name image-alt input-button-name label link-name role-img-alt select-name
  summary-name svg-img-alt`.split(/\s+/);

/** Where one of these properties has a finding on the same element, the rule has none. */
export const COVERED_BY: Readonly<Record<string, readonly string[]>> = {
  ...Object.fromEntries(NAMING_RULES.map((id) => [id, ["has-name", "name-stable"]])),
  "aria-dialog-name": ["dialog-named"],
  "aria-hidden-focus": ["focus-never-hidden", "visible-control-exposed"],
  "aria-conditional-attr": ["checked-matches-native"],
  "aria-valid-attr-value": ["combobox-active-option", "grid-active-cell"],
  bypass: ["has-orientation-anchor", "bypass-present"],
  "heading-order": ["heading-order"],
  "skip-link": ["bypass-works"],
};

export const propertyIdOf = (id: string): string => `axe/${id}`;

export const ruleIdOf = (property: string): string => property.slice("axe/".length);

/** "wcag1412" is 1.4.12. */
export const criteriaOf = (tags: string[]): string[] =>
  tags.flatMap((tag) => /^wcag(\d)(\d)(\d+)$/.exec(tag)?.slice(1).join(".") ?? []);

export function ruleOf({ id, help, description, helpUrl, tags, impact }: AxeRule): Rule {
  const wcag = criteriaOf(tags);
  return {
    id: propertyIdOf(id),
    title: help,
    tier: wcag.length > 0 ? "violation" : "review",
    severity: severitySchema.safeParse(impact).data,
    basis: wcag.length > 0 ? "wcag" : "best-practice",
    wcag,
    harm: `axe-core rates the impact on users as ${impact ?? "unknown"}.`,
    fix: `${description}.`,
    helpUrl,
  };
}
