import type { Coverage } from "../../core/findings/result.ts";
import { navigationsOf } from "../../core/model/navigation.ts";
import { emptyFrontier, identityOf } from "../../core/protocol/frontier.ts";
import type { ExploreTask } from "../../core/protocol/task.ts";
import { movesFocus } from "../../core/trace/action.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import { isControl } from "../../core/trace/roles.ts";
import { focused } from "../../core/trace/state.ts";
import type { Audit } from "../axe/audit.ts";
import { isOutOfTime, type RunEnd } from "../driver/run-end.ts";
import { coverageOf } from "../explore/coverage.ts";
import { Guided } from "../explore/guided.ts";
import { runPhases } from "../explore/phases.ts";
import { exploreAtRandom } from "../explore/random.ts";
import { type Policy, SEARCH } from "../session/policy.ts";
import type { Session } from "../session/session.ts";
import { listLinks } from "./links.ts";
import { replayFindings } from "./replay.ts";

/** With no reload there is no replay, so each step is taken with a replay's care. */
const IN_PLACE: Policy = {
  mode: "check",
  navigation: "hold",
  pictures: (action) => !movesFocus(action),
};

/** Random keys keep no list of what is left, so only the controls that were met are counted. */
function countControls(session: Session): () => Coverage {
  const [seen, exercised] = [new Set<string>(), new Set<string>()];
  session.onStep(({ step: { before, after, fresh } }) => {
    for (const node of fresh.filter(isControl)) seen.add(identityOf(locatorOf(after, node)));
    const node = focused(before);
    if (node && isControl(node) && after.pressed.has(node.id)) exercised.add(identityOf(locatorOf(before, node)));
  });
  return () => ({ seen: seen.union(exercised).size, exercised: exercised.size, sampled: 0, skipped: [] });
}

async function search(session: Session, task: ExploreTask, audit?: Audit): Promise<void> {
  const { settings, result } = session.context;
  const frontier = structuredClone(task.frontier) ?? emptyFrontier();
  const guided = settings.strategy === "guided" ? new Guided(session, frontier, task, audit) : undefined;
  const coverage = guided ? (): Coverage => coverageOf(frontier) : countControls(session);
  listLinks(session);
  session.findingLog.searchSteps = 0;
  try {
    await session.load(session.canReload ? SEARCH : { ...IN_PLACE, expectsLogin: session.policy.expectsLogin });
    result.navigation = navigationsOf(session.state).map(({ landmark: { signature, name }, links }) => ({
      signature,
      name,
      links,
    }));
    await (guided ? runPhases(session, frontier, guided) : exploreAtRandom(session));
  } finally {
    result.stats.searchSteps = session.findingLog.searchSteps;
    result.coverage = coverage();
  }
}

/** The search comes first, and shows most known findings again by itself. Only the others are replayed. */
export async function explore(session: Session, task: ExploreTask, audit?: Audit): Promise<void> {
  const { context, findingLog } = session;
  const { settings, result } = context;
  if (task.known.length === 0 || !session.canReload) return search(session, task, audit);
  context.settings = { ...settings, budgetMs: settings.budgetMs - (task.replayMs ?? 0) };
  const isOutOfBudget = (error: unknown): RunEnd => {
    if (isOutOfTime(error, context.signal)) return error;
    throw error;
  };
  const cut = await search(session, task, audit).catch(isOutOfBudget);
  context.settings = { ...settings, maxSteps: undefined };
  const found = task.known.filter(({ id }) => findingLog.get(id)?.status === "confirmed");
  const missing = task.known.filter((finding) => !found.includes(finding));
  const otherIds = found.map(({ id }) => id);
  // A search that reached its end is complete, also if the replays after it are not.
  await replayFindings(session, missing, { pace: "fast", shrink: false, otherIds }).catch(isOutOfBudget);
  result.replays?.unshift(...found.map(({ id }) => ({ findingId: id, status: "still-fails" as const })));
  if (cut) throw cut;
}
