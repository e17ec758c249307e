/** How a session behaves from one load to the next. Each `Session.load` is given one. */

import type { Action } from "../../core/trace/action.ts";
import type { State } from "../../core/trace/state.ts";
import type { Driver } from "../driver/driver.ts";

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
  /** The id of a confirmed finding. If it shows again, these keys become its witness. */
  rewitnesses?: string;
}

export const SEARCH: Policy = { mode: "search", navigation: "hold" };
export const CHECK: Policy = { mode: "check", navigation: "follow" };
