import type { Finding } from "../../core/findings/finding.ts";
import { navigationsOf } from "../../core/model/navigation.ts";
import { isTab } from "../../core/trace/action.ts";
import { isControl } from "../../core/trace/roles.ts";
import { allNodes } from "../../core/trace/tree.ts";
import type { Audit } from "../axe/audit.ts";
import { mayLogOut } from "../explore/caution.ts";
import { Guided } from "../explore/guided.ts";
import { exploreAtRandom } from "../explore/random.ts";
import { type Policy, SEARCH } from "../session/policy.ts";
import type { Session } from "../session/session.ts";
import { replayFindings } from "./replay.ts";

const LISTED_LINKS = 2_000;

/** With no reload there is no replay, so each step is taken with a replay's care. */
const IN_PLACE: Policy = {
  mode: "check",
  navigation: "hold",
  pictures: (action) => !isTab(action) && !("focus" in action),
};

function noteLinks(session: Session): void {
  const { result } = session.context;
  const links = new Set(result.links);
  const here = URL.parse(result.finalUrl);
  for (const { href, fencedOut } of session.state.via?.fresh ?? []) {
    const url = href && !fencedOut && links.size < LISTED_LINKS ? URL.parse(href) : null;
    if (!url || url.origin !== here?.origin || url.pathname + url.search === here.pathname + here.search) continue;
    url.hash = "";
    if (!links.has(url.href) && !mayLogOut(url.pathname)) result.links.push(url.href);
    links.add(url.href);
  }
}

export async function explore(session: Session, known: Finding[], audit?: Audit): Promise<void> {
  const { settings, result } = session.context;
  const guided = settings.strategy === "guided" ? new Guided(session) : undefined;
  session.onStep(() => noteLinks(session));
  try {
    if (known.length > 0 && session.canReload) await replayFindings(session, known, { pace: "fast", shrink: false });
    session.findingLog.searchSteps = 0;
    if (guided && audit && session.canReload) guided.survey.add(audit.postponePage(), () => []);
    await session.load(session.canReload ? SEARCH : { ...IN_PLACE, expectsLogin: session.policy.expectsLogin });
    result.navigation = navigationsOf(session.state).map(({ landmark: { signature, name }, links }) => ({
      signature,
      name,
      links,
    }));
    await (guided ? guided.run() : exploreAtRandom(session));
  } finally {
    result.stats.searchSteps = session.findingLog.searchSteps;
    result.coverage = guided?.survey.coverage ?? coverageByKeys(session);
  }
}

/** Random keys keep no list of what is left, so only the last load's controls are counted. */
function coverageByKeys({ state }: Session): NonNullable<Session["context"]["result"]["coverage"]> {
  const controls = allNodes(state).filter(isControl);
  return {
    seen: controls.length,
    exercised: controls.filter(({ id }) => state.pressed.has(id)).length,
    sampled: 0,
    skipped: [],
  };
}
