/** Takes a session's actions that are conditions, and pictures their findings without and with the condition. */

import type { Evidence, Snapshot } from "../../../core/findings/evidence.ts";
import { sceneOf } from "../../../core/model/conditions.ts";
import type { Fault } from "../../../core/properties/monitors.ts";
import type { Action } from "../../../core/trace/action.ts";
import { asDisplayCondition, type Condition, type DisplayCondition } from "../../../core/trace/conditions.ts";
import { locate } from "../../../core/trace/locate.ts";
import type { NodeFacts } from "../../../core/trace/node.ts";
import type { Observation } from "../../../core/trace/observation.ts";
import type { State } from "../../../core/trace/state.ts";
import { RunEnd } from "../../driver/run-end.ts";
import { pause } from "../../driver/waiting.ts";
import { asBackground, comparePixels, type InputTarget } from "../probes.ts";
import type { JudgedStep } from "../recorder.ts";
import type { Session } from "../session.ts";
import { viewOf } from "../timeline.ts";
import { evidenceOf } from "../witness.ts";
import { changeDisplay, setDisplay } from "./display.ts";
import { hoverAndFollow } from "./hover.ts";
import { contrastOf, luminancesOf } from "./indicator-contrast.ts";

type ConditionAction = Extract<Action, { condition: string }>;

/** Time for the page to lay itself out again between two pictures. */
const REDRAW_MS = 250;

async function measureIndicator(input: InputTarget, { focus }: State): Promise<Observation> {
  if (!focus) return input.observe();
  if (focus.browserIndicated) return { ...(await input.observe()), measured: { indicator: "browser" } };
  let indicator: number | undefined;
  const observation = await comparePixels(input, focus.node, async (area, withFocus, without) => {
    const control = (await input.camera.rectOf(focus.node)) ?? area;
    const [focused, blurred] = await Promise.all([luminancesOf(withFocus, area), luminancesOf(without, area)]);
    indicator = contrastOf(focused, blurred, area.width, { ...control, x: control.x - area.x, y: control.y - area.y });
  });
  return { ...observation, probe: undefined, measured: { indicator } };
}

async function watchMotion({ link, observe }: InputTarget, state: State): Promise<Observation> {
  const scene = sceneOf(state);
  const moving = scene && (await link.portOf(scene.id)?.call("watchMotion", scene.id));
  return { ...(await observe()), measured: { moving } };
}

export class Conditions {
  /** The conditions under which the run has checked every state that it meant to. */
  readonly finished = new Set<Condition>();
  readonly #session: Session;
  /** By the step that showed the faults, and then by finding id. */
  readonly #pictures = new WeakMap<JudgedStep, Map<string, Pick<Evidence, "before" | "after">>>();
  #hoverPicture: Snapshot | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Each condition replaces the one before. What it changes in the page is the effect of no key. */
  async apply(action: ConditionAction, input: InputTarget): Promise<Observation> {
    const { state, canReload, tab } = this.#session;
    // A narrow layout may render the page afresh, and so lose what a person has typed into it.
    if (action.condition === "zoom" && !canReload)
      throw new RunEnd("error", 'Zoom can lose what the page holds, so a run "from here" does not apply it.');
    await tab.arm();
    if (state.condition) await setDisplay(input, undefined);
    return asBackground(await this.#measure(action, input));
  }

  /** For a fault of the step just committed, if its condition calls for pictures of its own. */
  async evidenceOf(judged: JudgedStep, fault: Fault): Promise<Evidence | undefined> {
    const { findingLog, state, trail, context } = this.#session;
    const condition = findingLog.propertyOf(fault)?.condition;
    if (!condition || !context.settings.screenshots) return undefined;
    if (state.condition && !this.#pictures.has(judged))
      this.#pictures.set(judged, await this.#pictureBothWays(judged.faults, state.condition));
    const { before, after } = this.#pictures.get(judged)?.get(fault.id) ?? {
      before: condition === "hover" ? this.#hoverPicture : undefined,
      after: await this.#picture(fault.target, state),
    };
    return { ...evidenceOf(trail, fault, after), before };
  }

  async #measure(action: ConditionAction, input: InputTarget): Promise<Observation> {
    const { state, policy } = this.#session;
    const { condition, target } = action;
    if (condition === "focus-contrast") return measureIndicator(input, state);
    if (condition === "motion") return watchMotion(input, state);
    if (condition !== "hover") return changeDisplay(input, state, action, asDisplayCondition(condition));
    const trigger = target ? locate(state, target)?.id : state.focus?.node;
    if (trigger === undefined) return input.observe();
    const { observation, picture } = await hoverAndFollow(input, state, trigger, policy.mode !== "search");
    this.#hoverPicture = picture;
    return observation;
  }

  /** All of a step's faults share one change of the display, which may close the popup that they are in. */
  async #pictureBothWays(
    faults: Fault[],
    condition: DisplayCondition,
  ): Promise<Map<string, Pick<Evidence, "before" | "after">>> {
    const session = this.#session;
    const { state, trail, findingLog } = session;
    const pictures = new Map<string, Pick<Evidence, "before" | "after">>();
    const own = faults.filter(
      (fault, i) => findingLog.propertyOf(fault)?.condition && faults.findIndex(({ id }) => id === fault.id) === i,
    );
    for (const { id, target } of own) pictures.set(id, { after: await this.#picture(target, state) });
    await setDisplay(session, undefined);
    await pause(REDRAW_MS);
    const normal = {
      ...state,
      page: trail.findLast(({ step }) => !step.after.condition)?.step.after.page ?? state.page,
    };
    for (const { id, target } of own)
      Object.assign(pictures.get(id) ?? {}, { before: await this.#picture(target, normal) });
    await setDisplay(session, condition);
    await pause(REDRAW_MS);
    return pictures;
  }

  async #picture(target: NodeFacts, state: State): Promise<Snapshot> {
    const { camera, link } = this.#session;
    const inFrame = await link.portOf(target.id)?.call("bringIntoView", target.id);
    const rect = await camera.inTopViewport(target.id, inFrame);
    // The camera keeps one picture for each state, and the page has scrolled since.
    const { focus, ...snapshot } = await camera.snapshot({ ...state });
    return {
      ...snapshot,
      focus: focus && state.focus && { ...focus, rect: await camera.rectOf(state.focus.node) },
      target: rect?.width ? viewOf(state, target, rect) : undefined,
    };
  }
}
