/** Runs a journey, and says in the result how far it got. */

import type { Attempt, JourneyResult } from "../../core/findings/journey-result.ts";
import { describeJourneyStep } from "../../core/journey/describe-step.ts";
import type { JourneyStep, JourneyTask } from "../../core/journey/format.ts";
import { exploringMs } from "../../core/journey/read-journey.ts";
import { describeStuck } from "../../core/journey/wording.ts";
import { isTab } from "../../core/trace/action.ts";
import type { Audit } from "../axe/audit.ts";
import type { RunContext } from "../driver/context.ts";
import { RunEnd } from "../driver/run-end.ts";
import { Stuck } from "../journey/stuck.ts";
import { Traveller } from "../journey/traveller.ts";
import { CHECK } from "../session/policy.ts";
import type { JudgedStep } from "../session/recorder.ts";
import { redactor } from "../session/secret-effects.ts";
import type { Session } from "../session/session.ts";
import { explore } from "./explore.ts";

/** A picture cannot be searched for a secret that the page shows, so a journey that types one takes none. */
export const contextFor = ({ secrets }: JourneyTask, context: RunContext): RunContext => ({
  ...context,
  settings: { ...context.settings, screenshots: context.settings.screenshots && Object.keys(secrets).length === 0 },
});

/** The page's names reach us redacted, so those that the step looks for must be too. */
const asObserved = (
  { type, press, next, explore: time, ...names }: JourneyStep,
  clean: (text: string) => string,
): JourneyStep => ({
  ...JSON.parse(JSON.stringify(names), (key, value) =>
    typeof value === "string" && key !== "role" ? clean(value) : value,
  ),
  ...{ type, press, next, explore: time },
});

function addEffort(effort: Attempt["effort"], judgedSteps: JudgedStep[]): void {
  for (const { action } of judgedSteps.map(({ step }) => step)) {
    if ("key" in action) effort.keys++;
    if ("pointer" in action) effort.clicks++;
    if ("text" in action) effort.characters += [...action.text].length;
    if ("typed" in action) effort.characters += action.typed;
  }
}

/** The likeliest reason why a page does not go on. */
function guardsNote({ trail }: Session): string {
  const effect = trail
    .flatMap(({ step }) => step.observation.effects)
    .findLast(
      (each) =>
        each.kind === "blocked-write" || each.kind === "browser-dialog" || (each.kind === "navigation" && each.held),
    );
  if (effect?.kind === "blocked-write") {
    return ` The guards held back ${effect.method} ${effect.endpoint}: let it through with --allow-request or --allow-writes.`;
  }
  if (effect?.kind === "browser-dialog") return " One of the browser's own alerts was dismissed on the way.";
  return effect?.kind === "navigation"
    ? ` The page was kept from going to ${URL.parse(effect.url)?.origin}: list that under origins.`
    : "";
}

async function exploreFromHere(session: Session, { journey }: JourneyTask, audit?: Audit): Promise<void> {
  const { context, findingLog, recorder } = session;
  const budgetMs = Math.min(context.settings.budgetMs, recorder.elapsedMs + exploringMs(journey));
  context.settings = { ...context.settings, fromHere: true, allowTyping: true, ready: undefined, budgetMs };
  findingLog.prerequisite = `Follow the journey "${journey.name}" up to its last step.`;
  await explore(session, { known: [] }, audit);
}

export async function performJourney(session: Session, task: JourneyTask, audit?: Audit): Promise<void> {
  const { journey, source, secrets, by } = task;
  const { recorder, context } = session;
  const effort = { keys: 0, clicks: 0, characters: 0 };
  const outcome: JourneyResult = {
    name: journey.name ?? "Journey",
    file: source?.file,
    steps: journey.steps.length,
    status: "unfinished",
    effort,
  };
  context.result.journey = outcome;
  session.secrets.push(...Object.values(secrets));

  const traveller = new Traveller(session, task);
  await session.load({ ...CHECK, expectsLogin: true, pictures: (action) => !isTab(action) && !("wait" in action) });
  for (const [index, written] of journey.steps.entries()) {
    const step = asObserved(written, redactor(session.secrets));
    const description = describeJourneyStep(step);
    const from = session.trail.length;
    recorder.activity = `Step ${index + 1}: ${description}`;
    try {
      if (!step.explore) await traveller.take(step, index + 1);
    } catch (error) {
      if (!(error instanceof Stuck || error instanceof RunEnd)) throw error;
      const isAstray = error instanceof Stuck && error.status === "astray";
      const reason = error.message + (isAstray ? guardsNote(session) : "");
      outcome.stuck = { step: index + 1, line: source?.lines[index], description, reason };
      if (error instanceof Stuck) outcome.status = error.status;
      if (outcome.status === "blocked") return;
      throw error instanceof RunEnd && error.because === "stopped"
        ? error
        : new RunEnd("error", describeStuck(outcome));
    }
    addEffort(effort, session.trail.slice(from));
  }
  // What the last step set going, such as a login, must not be cut off.
  await session.act({ wait: true }, { patient: () => true });
  outcome.status = "completed";
  if (by === "keyboard" && exploringMs(journey) > 0) await exploreFromHere(session, task, audit);
}
