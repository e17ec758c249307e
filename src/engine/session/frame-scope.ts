/** A selector that matches an `<iframe>`, or something round it, stands for all that the frame shows. */

import type { FrameScope, ObserverConfig } from "../../core/protocol/observer.ts";

type Selectors = Pick<ObserverConfig, "include" | "exclude" | "redact">;

const WHOLE = ":root";

export const hasSelectors = ({ include, exclude, redact }: Selectors): boolean =>
  include.length + exclude.length + redact.length > 0;

export const selectorsWithin = ({ include, exclude, redact }: Selectors, scope: FrameScope): Selectors => ({
  include: scope.isIncluded ? [] : include,
  exclude: scope.isExcluded ? [WHOLE] : exclude,
  redact: scope.isRedacted ? [WHOLE] : redact,
});
