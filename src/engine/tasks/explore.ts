import type { Finding } from "../../core/findings/finding.ts";
import { navigationsOf } from "../../core/model/navigation.ts";
import { isTab } from "../../core/trace/action.ts";
import { isControl } from "../../core/trace/roles.ts";
import { allNodes } from "../../core/trace/tree.ts";
import type { Audit } from "../axe/audit.ts";
import { Guided } from "../explore/guided.ts";
import { exploreAtRandom } from "../explore/random.ts";
import { type Policy, SEARCH } from "../session/policy.ts";
import type { Session } from "../session/session.ts";
import { listLinks } from "./links.ts";
import { replayFindings } from "./replay.ts";

/** With no reload there is no replay, so each step is taken with a replay's care. */
const IN_PLACE: Policy = {
  mode: "check",
  navigation: "hold",
  pictures: (action) => !isTab(action) && !("focus" in action),
};

export async function explore(session: Session, known: Finding[], audit?: Audit): Promise<void> {
  const { settings, result } = session.context;
  const guided = settings.strategy === "guided" ? new Guided(session) : undefined;
  listLinks(session);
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
