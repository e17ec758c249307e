/** Judges a recorded trace in Node, as a run of `check` does in the extension. */
import { properties } from "../../src/core/properties/index.ts";
import { type Fault, type Judgement, Monitors } from "../../src/core/properties/monitors.ts";
import { describeAction } from "../../src/core/trace/action.ts";
import type { Step } from "../../src/core/trace/observation.ts";
import { fold, NO_PAGE, type State } from "../../src/core/trace/state.ts";
import { Reached } from "../../src/engine/session/reached.ts";
import { entryOf } from "../../src/engine/session/timeline.ts";

// The properties run in browsers, which have this. Node.js 20 does not.
Map.groupBy ??= (items, keyOf) =>
  [...items].reduce((groups, item) => groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]), new Map());

const propertyOf = (fault: Fault) => properties.find(({ id }) => id === fault.property);

export function judge(steps: Step[]) {
  const [monitors, reached] = [new Monitors(properties), new Reached()];
  const seen = new Map<string, Fault & { state: State; steps: number[] }>();
  const judgements: Judgement[] = [];
  let state = NO_PAGE;
  const trail = [];
  const story = steps.map((recorded, index) => {
    const step = fold(state, recorded);
    trail.push({ step });
    const judgement = monitors.judge(step);
    monitors.commit();
    state = step.after;
    judgements.push(judgement);
    reached.note(step, () => false);
    for (const fault of judgement.faults) {
      if (!seen.has(fault.id)) seen.set(fault.id, { ...fault, state, steps: [] });
      seen.get(fault.id).steps.push(index, index - fault.age);
    }
    const { speech, changes } = entryOf(step, index, 0, [], []);
    return JSON.stringify([describeAction(step.action), speech, changes]);
  });
  const faults = [...seen.values()];
  const yields = (fault, other) =>
    propertyOf(fault).yieldsTo?.includes(other.property) &&
    (other.tier === "violation" || fault.tier === "review") &&
    (other.target.signature === fault.target.signature || other.steps.some((at) => fault.steps.includes(at)));
  const stands = (fault) =>
    !(propertyOf(fault).experiment?.refutedIfReached && reached.has(fault.target, fault.state)) &&
    !faults.some((other) => yields(fault, other));
  return {
    trail,
    story: story.join("\n"),
    findings: faults.filter(stands),
    verdicts: judgements.flatMap(({ verdicts }) => verdicts),
    excepted: judgements.flatMap(({ excepted }) => excepted),
    errors: judgements.flatMap(({ errors }) => errors),
  };
}
