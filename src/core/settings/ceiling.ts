/** An exploration with no budget goes on to its end, for this long at most. */
export const CEILING_MS = 5 * 60_000;
/** Each page after the first raises the ceiling by this. */
export const PER_FURTHER_PAGE_MS = 30_000;
