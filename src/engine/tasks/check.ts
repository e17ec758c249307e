/** Presses the given keys, and then runs the probes that they call for, each from a fresh load. */

import { aimOf, isTab, type WitnessAction } from "../../core/trace/action.ts";
import { quote } from "../../core/trace/describe.ts";
import { locate } from "../../core/trace/locate.ts";
import { RunEnd } from "../driver/run-end.ts";
import { isAllowed } from "../explore/caution.ts";
import { FollowUps, sampleOf } from "../explore/follow-up.ts";
import { CHECK, type Policy } from "../session/policy.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { ActOptions, Session } from "../session/session.ts";

/** With more keys, only those that are not Tab get a picture. */
const PICTURED_KEYS = 40;
/** Elements that only look clickable are many on some pages, and the keys did not ask about them. */
const MOST_LEADS = 8;

async function perform(
  session: Session,
  witness: WitnessAction[],
  index: number,
  options: ActOptions,
): Promise<JudgedStep> {
  const action = witness[index] as WitnessAction;
  const target = aimOf(action);
  if (target && !locate(session.state, target)) {
    throw new RunEnd(
      "error",
      `The witness went astray: at step ${index + 1}, ${target.role} ${quote(target.name)} is not in the page.`,
    );
  }
  const following = witness[index + 1];
  return session.act(action, { ...options, dwell: () => !following || !isTab(following) });
}

export async function check(session: Session, witness: WitnessAction[]): Promise<void> {
  const { recorder, context } = session;
  const followUps = new FollowUps(session);
  /** What is left open, and after how many of the keys. */
  const wanted = new Map<string, number>();
  const policy: Policy = { ...CHECK, pictures: (action) => witness.length <= PICTURED_KEYS || !isTab(action) };
  recorder.activity = "Pressing the keys";

  await session.load(policy);
  for (const index of witness.keys()) {
    const open = followUps.wanted;
    const { verdicts } = await perform(session, witness, index, { patient: index === witness.length - 1 });
    for (const pending of open) {
      const isSettled = verdicts.some(
        ({ property: id, verdict, age }) =>
          id === pending.property.id && verdict !== "inconclusive" && age === pending.age + 1,
      );
      if (!isSettled && !wanted.has(sampleOf(pending))) wanted.set(sampleOf(pending), index);
    }
  }
  // Where writes get through, each replay or second press would send them again.
  if (context.settings.allowWrites) return void (await followUps.pursue((pending) => followUps.onlyLooks(pending)));
  if (!session.canReload) return void (await followUps.pursue());

  recorder.activity = "Running probes";
  const leads = recorder.properties
    .flatMap((each) => each.experiment?.leads?.(session.state) ?? [])
    .filter(({ at }) => !at)
    .slice(0, MOST_LEADS);
  let isAtEnd = !(await followUps.pursue()) && !session.needsReload;
  const replay = async (count: number, between?: (done: number) => Promise<boolean>): Promise<void> => {
    await session.load(policy, { repeats: true });
    for (let done = 0; done <= count; done++) {
      if ((await between?.(done)) || done === count) break;
      await perform(session, witness, done, { repeats: true });
    }
  };
  for (const { action } of leads) {
    if (!isAtEnd || session.needsReload) await replay(witness.length);
    isAtEnd = true;
    if (!isAllowed(action, session.state, context.settings)) continue;
    await session.act(action);
    await followUps.pursue(({ age }) => age === 0);
  }
  for (const sample of followUps.sampled) wanted.delete(sample);
  while (wanted.size > 0) {
    // Pixel comparisons share a replay. Any other follow-up leaves the page changed, and ends it.
    await replay(Math.max(...wanted.values()), async (done) => {
      const due = [...wanted].filter(([, after]) => after === done).map(([sample]) => sample);
      const acted = await followUps.pursue((pending) => due.includes(sampleOf(pending)));
      for (const sample of due) wanted.delete(sample);
      return acted;
    });
  }
}
