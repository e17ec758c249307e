import type { PageRules } from "../../core/guard/page-rules.ts";

/** Where a run stands, which each guard reads to decide what passes. */
export interface Posture {
  /** What the guards in the page are told. */
  rules: PageRules;
  /** Input has reached some document since the last fresh load. */
  touched: boolean;
  /** The navigation under way is our own fresh load. */
  reloading: boolean;
  /** The run is over, and the load under way gives the page back to its user. */
  returning: boolean;
}
