/** Tells an application that did not start from a page that has little on it. */

import type { LoadFailure, LoadState } from "../../core/protocol/load.ts";

function describeFailure({ kind, url, status }: LoadFailure): string {
  if (kind === "exception") return "its script threw an error";
  return `its ${kind === "script" ? "script" : "request"}${url ? ` ${url}` : ""} ${status ? `got the status ${status}` : "failed to load"}`;
}

/** Why the page lacks content that it was meant to have, if it does. */
export function whyNotStarted(
  { isEmpty, showsLoading, controls, failures }: LoadState,
  pageUrl: string,
): string | undefined {
  const host = URL.parse(pageUrl)?.hostname;
  function isTelling({ kind, url = pageUrl, status }: LoadFailure): boolean {
    // Analytics are often blocked, and a page does as well without them.
    const isOwn = URL.parse(url, pageUrl)?.hostname === host || (kind === "request" && status !== undefined);
    // A working application, with its navigation on show, may have an empty view and a 404 or an error besides.
    const isMinor = kind === "exception" || (kind === "request" && status !== undefined && status < 500);
    return isOwn && !(isMinor && controls > 0);
  }
  const causes = showsLoading && isEmpty ? failures : failures.filter(isTelling);
  // An exception often only follows from a request that failed.
  const cause = causes.find(({ kind }) => kind !== "exception") ?? causes[0];
  // Any two of the three signs will do.
  if ([isEmpty, showsLoading, cause].filter(Boolean).length < 2) return undefined;
  const state = showsLoading ? "The page never finished loading" : "The page has no content";
  return `${state}${cause ? `: ${describeFailure(cause)}` : ""}.`;
}
