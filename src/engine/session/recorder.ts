/** The trace of one run, under its monitors. Explored, replayed and watched steps all pass through here. */

import type { Snapshot, TimelineEntry } from "../../core/findings/evidence.ts";
import type { Tally } from "../../core/findings/result.ts";
import { properties, ruleOf } from "../../core/properties/index.ts";
import { type Fault, type Judgement, type MonitorPort, Monitors } from "../../core/properties/monitors.ts";
import type { Property } from "../../core/properties/property.ts";
import type { Progress } from "../../core/protocol/task.ts";
import { isInStandard } from "../../core/settings/standard.ts";
import type { Action } from "../../core/trace/action.ts";
import type { Observation } from "../../core/trace/observation.ts";
import { fold, NO_PAGE, type State, type Transition } from "../../core/trace/state.ts";
import type { RunContext } from "../driver/context.ts";
import { ClientMonitors } from "./client-monitors.ts";
import { FirstSignatures } from "./first-signatures.ts";
import { entryOf } from "./timeline.ts";

/** A step that has been judged, and may yet be judged again. */
export interface Weighed extends Judgement {
  step: Transition;
}

/** A committed step. */
export interface JudgedStep extends Weighed {
  entry: TimelineEntry;
  /** How the page looked before it. */
  picture?: Snapshot;
  /** It begins one of the explorer's tasks. */
  startsTask?: boolean;
  /** It sent a write, which was held back. */
  writes?: boolean;
  /** Faults that the patient wait cleared. */
  cleared?: Fault[];
}

const PROGRESS_EVERY_MS = 100;
const TALLIED = { holds: "held", violated: "violated", inconclusive: "inconclusive" } as const;

export class Recorder {
  state: State = NO_PAGE;
  /** The steps since the last load, which is the first. A load starts a new array, so an old trail stays whole. */
  trail: JudgedStep[] = [];
  activity = "Loading the page";
  controls: Progress["controls"];
  readonly properties: readonly Property[];
  readonly monitors: Monitors;
  readonly signatures = new FirstSignatures();
  /** Further monitors, such as a team's own. */
  readonly ports: MonitorPort[] = [];
  readonly #context: RunContext;
  readonly #began: number;
  #reported = { elapsedMs: -Infinity, activity: "" };
  #wasTallied = true;

  constructor(context: RunContext) {
    const { settings, result } = context;
    this.#context = context;
    this.#began = performance.now() - result.stats.durationMs;
    this.properties = properties.filter(
      ({ id, wcag, condition }) =>
        !settings.disabled.includes(id) &&
        isInStandard(settings.standard, wcag) &&
        (!condition || settings.conditions.includes(condition)),
    );
    this.monitors = new Monitors(this.properties);
    const listed = new Set(result.rules.map(({ id }) => id));
    result.rules.push(...this.properties.filter(({ id }) => !listed.has(id)).map(ruleOf));
    for (const { id } of this.properties) this.#tally(id);
    for (const rule of context.customRules ?? []) if (!listed.has(rule.id)) result.rules.push(rule);
    for (const { id } of context.customRules ?? []) this.#tally(id);
    if (context.customRules?.length) this.ports.push(new ClientMonitors(context));
  }

  get elapsedMs(): number {
    return Math.round(performance.now() - this.#began);
  }

  warn(warning: string): void {
    const { warnings } = this.#context.result;
    if (!warnings.includes(warning)) warnings.push(warning);
  }

  async weigh(action: Action, observation: Observation): Promise<Weighed> {
    const step = fold(this.state, { action, observation: this.signatures.applyTo(observation) });
    const weighed = { step, ...this.monitors.judge(step) };
    for (const port of this.ports) {
      const { faults, verdicts, errors } = await port.judge(step);
      weighed.faults.push(...faults);
      weighed.verdicts.push(...verdicts);
      weighed.errors.push(...errors);
    }
    return weighed;
  }

  /** Without `tallies` the verdicts are not counted, as for a step that repeats an earlier one. */
  commit(
    weighed: Weighed,
    extra: Pick<JudgedStep, "picture" | "startsTask" | "writes" | "cleared"> = {},
    tallies = true,
  ): JudgedStep {
    const { result } = this.#context;
    const { step, faults, verdicts, errors } = weighed;
    for (const port of [this.monitors, ...this.ports]) port.commit();
    for (const { property: id, message } of errors)
      this.warn(`The rule ${id} threw an error, and was not run after that: ${message}`);
    for (const { property: id, verdict } of tallies ? verdicts : []) this.count(id, verdict);
    this.#wasTallied = tallies;

    const ids = [...new Set(faults.map(({ id }) => id))];
    const entry = entryOf(step, result.stats.steps++, this.elapsedMs, this.monitors.pending, ids);
    const judged = { ...weighed, ...extra, entry };
    if ("load" in step.action) this.trail = [];
    this.trail.push(judged);
    this.state = step.after;
    this.reportProgress();
    this.#context.emit({ type: "step", entry });
    return judged;
  }

  count(id: string, verdict: keyof typeof TALLIED): void {
    const tally = this.#tally(id);
    tally.triggered++;
    tally[TALLIED[verdict]]++;
  }

  reportProgress(): void {
    const { elapsedMs, activity, controls } = this;
    if (elapsedMs - this.#reported.elapsedMs < PROGRESS_EVERY_MS && activity === this.#reported.activity) return;
    this.#reported = { elapsedMs, activity };
    const { steps, states } = this.#context.result.stats;
    this.#context.emit({ type: "progress", progress: { steps, states, elapsedMs, activity, controls } });
  }

  /** What is still open when the run ends stays unknown. */
  finish(): void {
    for (const { property: owner } of this.#wasTallied ? this.monitors.pending : [])
      this.count(owner.id, "inconclusive");
  }

  #tally(id: string): Tally {
    const { properties: tallies } = this.#context.result;
    tallies[id] ??= { triggered: 0, held: 0, violated: 0, inconclusive: 0 };
    return tallies[id];
  }
}
