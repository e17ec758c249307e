/** Whether a load has given the page that was asked for. A run that tested nothing is never green. */

import type { LoadState } from "../../core/protocol/load.ts";
import type { State } from "../../core/trace/state.ts";
import type { RunContext } from "../driver/context.ts";
import { RunEnd } from "../driver/run-end.ts";
import { whyNotStarted } from "./failed-start.ts";
import { isLoginAddress, isLoginForm, isLoginRedirect } from "./login-form.ts";
import type { Session } from "./session.ts";

export function checkReadiness({ context, recorder }: Session, load: LoadState, selector: string | undefined): void {
  const { readiness } = load;
  const { url, result } = context;
  if (readiness === "unmet") throw new RunEnd("error", `Nothing matched the ready selector ${selector} in time.`);
  // Only the first load is judged so. One slow answer among many later loads does not end the run.
  const cause = result.stats.steps === 0 && !selector ? whyNotStarted(load, url) : undefined;
  if (cause && load.isEmpty) throw new RunEnd("error", `${cause} There was nothing to test.`);
  if (readiness === "blank") throw new RunEnd("error", "The page stayed blank, so there was nothing to test.");
  if (!cause) return;
  recorder.warn(cause);
  result.stats.partlyLoaded = true;
}

/** The page or the view that an address leads to, whatever its query. */
export const placeOf = (url: string): string => {
  const { origin, pathname, hash: fragment } = new URL(url);
  return (origin + pathname.replace(/\/(index\.html?)?$/, "") + (fragment.startsWith("#/") ? fragment : "")).replace(
    /^https?:/,
    "",
  );
};

/** `first` is where the run's first load ended, if this is a later one. */
export function checkArrival({ url: asked, settings }: RunContext, state: State, first: string | undefined): void {
  const { url } = state.page;
  if (!URL.canParse(url) || isLoginAddress(asked)) return;
  const isElsewhere = placeOf(url) !== placeOf(first ?? asked);
  if (!(isElsewhere ? isLoginRedirect(state, asked) : settings.expectsSession && isLoginForm(state))) return;
  const where = url.split("?")[0];
  if (first) throw new RunEnd("error", `The session was lost: the page now leads to a login form at ${where}.`);
  const advice = settings.expectsSession
    ? "The session from --storage-state or --setup was not accepted. It may have expired."
    : "Log in first, with --storage-state or --setup.";
  throw new RunEnd(
    "error",
    `${asked} ${isElsewhere ? `leads to a login form at ${where}` : "shows a login form"}. ${advice}`,
  );
}

/** Returns a check for the end of the task, which throws if `include` and `exclude` left nothing to test. */
export function followScope(session: Session): () => void {
  const { include, exclude } = session.context.settings;
  const met = { inside: false, outside: false };
  session.onStep(({ step }) => {
    const nodes = step.observation.nodes.filter(({ parent, tag }) => parent !== undefined && tag !== "body");
    met.inside ||= nodes.some(({ fencedOut }) => !fencedOut);
    met.outside ||= nodes.some(({ fencedOut }) => fencedOut);
  });
  return () => {
    if (met.inside) return;
    if (include.length > 0)
      throw new RunEnd("error", `The include selector ${include.join(", ")} matched nothing that can be tested.`);
    if (met.outside) throw new RunEnd("error", `The exclude selector ${exclude.join(", ")} left nothing to test.`);
  };
}
