/** `setTimeout` fires at once on anything longer. */
export const LONGEST_DELAY_MS = 2 ** 31 - 1;
