/** Whether a load has given the page that was asked for. A run that tested nothing is never green. */

import type { Readiness } from "../../core/protocol/observer.ts";
import type { State } from "../../core/trace/state.ts";
import { allNodes } from "../../core/trace/tree.ts";
import { RunEnd } from "../driver/run-end.ts";

export function checkReadiness(readiness: Readiness, selector: string | undefined): void {
  if (readiness === "unmet") throw new RunEnd("error", `Nothing matched the ready selector ${selector} in time.`);
  if (readiness === "blank") throw new RunEnd("error", "The page stayed blank, so there was nothing to test.");
}

const placeOf = (url: string): string => {
  const { origin, pathname, hash: fragment } = new URL(url);
  return (origin + pathname.replace(/\/(index\.html?)?$/, "") + (fragment.startsWith("#/") ? fragment : "")).replace(
    /^https?:/,
    "",
  );
};

const asksForPassword = (state: State): boolean =>
  allNodes(state).some(({ field }) => field?.type === "password" || field?.autocomplete?.includes("username"));

const LOGIN_ADDRESS = /log-?[io]n|sign[-_]?in|auth|sso\b/i;

/** `first` is where the run's first load ended, if this is a later one. */
export function checkArrival(asked: string, state: State, first: string | undefined): void {
  const { url } = state.page;
  if (!URL.canParse(url) || placeOf(url) === placeOf(first ?? asked)) return;
  const isLogin = (asksForPassword(state) || LOGIN_ADDRESS.test(url.split("?")[0] ?? "")) && !LOGIN_ADDRESS.test(asked);
  const where = url.split("?")[0];
  if (isLogin && first)
    throw new RunEnd("error", `The session was lost: the page now leads to a login form at ${where}.`);
  if (isLogin)
    throw new RunEnd(
      "error",
      `${asked} leads to a login form at ${where}. Log in first, with --storage-state or --setup.`,
    );
}
