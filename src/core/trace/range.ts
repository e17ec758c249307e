/** The numbers of a slider, a spin button or a splitter. */

/** What ARIA assumes of a slider that states none. */
export const SLIDER_LIMITS = { valuemin: "0", valuemax: "100" };

/** The first number is at least the second. Those of a redacted range only show whether they are equal. */
export const reaches = (value: string | undefined, limit: string | undefined): boolean =>
  value !== undefined && (value === limit || Number.parseFloat(value) >= Number.parseFloat(limit ?? ""));
