import type { WriteRules } from "../../core/guard/write-policy.ts";

/** Where a run stands, which each guard reads to decide what passes. */
export interface Posture extends WriteRules {
  /** Input has reached the top document that is there now. */
  armed: boolean;
  /** Input has reached some document since the last fresh load. */
  touched: boolean;
  /** The navigation under way is our own fresh load. */
  reloading: boolean;
  hold: boolean;
  origins: string[];
}
