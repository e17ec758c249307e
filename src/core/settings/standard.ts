/** The versions and levels of WCAG that a run can be held to. */

export const STANDARDS = ["wcag21aa", "wcag22aa", "wcag22aaa"] as const;

export type Standard = (typeof STANDARDS)[number];

export const DEFAULT_STANDARD: Standard = "wcag22aa";

export const STANDARD_NAMES: Readonly<Record<Standard, string>> = {
  wcag21aa: "WCAG 2.1 AA",
  wcag22aa: "WCAG 2.2 AA",
  wcag22aaa: "WCAG 2.2 AAA",
};

/** The success criteria of Level AAA. https://www.w3.org/TR/WCAG22/ */
export const AAA_CRITERIA: Readonly<Record<string, string>> = {
  "1.2.6": "Sign Language (Prerecorded)",
  "1.2.7": "Extended Audio Description (Prerecorded)",
  "1.2.8": "Media Alternative (Prerecorded)",
  "1.2.9": "Audio-only (Live)",
  "1.3.6": "Identify Purpose",
  "1.4.6": "Contrast (Enhanced)",
  "1.4.7": "Low or No Background Audio",
  "1.4.8": "Visual Presentation",
  "1.4.9": "Images of Text (No Exception)",
  "2.1.3": "Keyboard (No Exception)",
  "2.2.3": "No Timing",
  "2.2.4": "Interruptions",
  "2.2.5": "Re-authenticating",
  "2.2.6": "Timeouts",
  "2.3.2": "Three Flashes",
  "2.3.3": "Animation from Interactions",
  "2.4.8": "Location",
  "2.4.9": "Link Purpose (Link Only)",
  "2.4.10": "Section Headings",
  "2.4.12": "Focus Not Obscured (Enhanced)",
  "2.4.13": "Focus Appearance",
  "2.5.5": "Target Size (Enhanced)",
  "2.5.6": "Concurrent Input Mechanisms",
  "3.1.3": "Unusual Words",
  "3.1.4": "Abbreviations",
  "3.1.5": "Reading Level",
  "3.1.6": "Pronunciation",
  "3.2.5": "Change on Request",
  "3.3.5": "Help",
  "3.3.6": "Error Prevention (All)",
  "3.3.9": "Accessible Authentication (Enhanced)",
};

/** Those of Levels A and AA that WCAG 2.2 added. */
const ADDED_IN_2_2 = ["2.4.11", "2.5.7", "2.5.8", "3.2.6", "3.3.7", "3.3.8"];

export function hasCriterion(standard: Standard, criterion: string): boolean {
  // WCAG 2.2 dropped Parsing.
  if (criterion === "4.1.1") return standard === "wcag21aa";
  if (criterion in AAA_CRITERIA) return standard === "wcag22aaa";
  return standard !== "wcag21aa" || !ADDED_IN_2_2.includes(criterion);
}

/** Whether a rule with these criteria runs. One that has none is a best practice under any standard. */
export const isInStandard = (standard: Standard, criteria: readonly string[]): boolean =>
  criteria.length === 0 || criteria.some((criterion) => hasCriterion(standard, criterion));
