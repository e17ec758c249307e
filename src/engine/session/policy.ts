/** How a session behaves from one load to the next. Each `Session.load` is given one. */

import type { Action } from "../../core/trace/action.ts";
import type { State } from "../../core/trace/state.ts";
import type { Driver } from "../driver/driver.ts";
import type { Suspicion } from "./finding-log.ts";
import type { JudgedStep } from "./recorder.ts";

export interface Policy {
  /**
   * `search` hurries the page, and what it sees is only suspected. `confirm` presses real keys in real time, and what
   * it sees for a second time is confirmed. `check` is as careful, and is its own confirmation.
   */
  mode: "search" | "confirm" | "check";
  navigation: Driver["navigation"];
  /** Which actions are worth a picture of the page before them. */
  pictures?(action: Action, state: State): boolean;
  /** The page may be a login form, as it is for a journey that logs in. */
  expectsLogin?: true;
  /** The property of the finding that is being replayed. */
  sought?: string;
  /** Whether the keys so far should become the witness of this fault, if it shows. By default, while it is in doubt. */
  wants?(suspicion: Suspicion): boolean;
  /** Brings a fresh page to where this trail ended, by fewer keys than it took. Resolves to whether it got there. */
  returnTo?(trail: JudgedStep[]): Promise<boolean>;
}

export const SEARCH: Policy = { mode: "search", navigation: "hold" };
export const CHECK: Policy = { mode: "check", navigation: "follow" };
