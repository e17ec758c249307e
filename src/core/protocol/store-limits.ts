/** Past this many runs, or this many imported ones, the oldest are removed. A run with pictures takes a few megabytes. */
export const MAX_STORED_RUNS = 50;
/** A timeline goes to the panel in one message, which the browser limits to 64 MiB. */
export const MAX_STORED_STEPS = 20_000;
