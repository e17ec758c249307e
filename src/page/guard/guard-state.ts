import type { PageReport, PageRules } from "../../core/guard/page-rules.ts";

/** What each part of the guard in the page's main world works with. */
export interface GuardState {
  /** `null`: no key has reached this document. `undefined`: the worker has not said yet. */
  rules: PageRules | null | undefined;
  report(report: PageReport): void;
  /** Runs once the worker has said whether there are rules. */
  whenTold(work: () => void): void;
}
