/** A driven tab under observation: it takes one action at a time, waits for its outcome, and records it. */

import { surelyActs } from "../../core/model/feedback.ts";
import type { Fault } from "../../core/properties/monitors.ts";
import type { Property } from "../../core/properties/property.ts";
import type { Extent } from "../../core/protocol/observer-limits.ts";
import { type Action, probeOf } from "../../core/trace/action.ts";
import { extend, type Observation } from "../../core/trace/observation.ts";
import { fold, NO_PAGE, type State, type Transition } from "../../core/trace/state.ts";
import type { RunContext } from "../driver/context.ts";
import type { Driver } from "../driver/driver.ts";
import { RunEnd } from "../driver/run-end.ts";
import { unlessAborted } from "../driver/waiting.ts";
import { checkArrival } from "./arrival.ts";
import { Camera } from "./camera.ts";
import { FindingLog } from "./finding-log.ts";
import { type LinkOptions, PageLink } from "./page-link.ts";
import { perform } from "./perform.ts";
import { withdrawPointer } from "./probes.ts";
import { type JudgedStep, Recorder, type Weighed } from "./recorder.ts";
import { StepObserver } from "./step-observer.ts";

/**
 * `search` hurries the page, and what it sees is only suspected. `confirm` presses real keys in real time, and what it
 * sees for a second time is confirmed. `check` is as careful, and is its own confirmation.
 */
export type Mode = "search" | "confirm" | "check";

export interface ActOptions {
  /** Pay the patient wait even if nothing is about to fail. */
  patient?: boolean | ((step: Transition) => boolean);
  /** Give a Tab that lands here the time that a tooltip needs. */
  dwell?: (state: State) => boolean;
  picture?: boolean;
  /** What a `typed` action types. It is never recorded. */
  secret?: string;
}

export class Session {
  mode: Mode = "check";
  /** A pointer probe or a new document has changed the page in a way that a witness should not lean on. */
  needsReload = false;
  /** The next action begins one of the explorer's tasks. */
  startsTask = false;
  /** A journey may be there to log in. */
  expectsLogin = false;
  /** Texts to redact wherever the page echoes them. */
  readonly secrets: string[] = [];
  /** Told of each committed step. */
  readonly listeners = new Set<(judged: JudgedStep) => void>();
  /** Awaited before the listeners, while the page is as the step left it. They may add faults of their own. */
  readonly inspectors = new Set<(judged: JudgedStep) => Promise<void>>();
  /** The property of the finding that is being replayed. */
  sought: string | undefined;
  /** Which actions are worth a picture of the page before them. */
  wantsPicture: (action: Action) => boolean = () => false;
  readonly context: RunContext;
  readonly tab: Driver;
  readonly link: PageLink;
  readonly camera: Camera;
  readonly recorder: Recorder;
  readonly findingLog: FindingLog;
  readonly #stepObserver: StepObserver;
  #firstUrl: string | undefined;
  #isHovering = false;

  constructor(tab: Driver, context: RunContext, more: readonly Property[] = []) {
    const { tabId, signal, settings } = context;
    const { include, exclude, redact, fromHere } = settings;
    this.context = context;
    this.tab = tab;
    const config: LinkOptions["config"] = () => ({
      include,
      exclude,
      redact,
      secrets: this.secrets,
      byPerson: false,
      inUse: fromHere,
      undoes: this.#undoes,
      selfUpdating: this.#stepObserver.selfUpdating ?? [],
    });
    this.link = new PageLink({ tabId, signal, config });
    this.camera = new Camera(this.link, settings.screenshots ? () => tab.screenshot("jpeg") : undefined);
    this.recorder = new Recorder(context, more);
    this.#stepObserver = new StepObserver(this);
    this.findingLog = new FindingLog(context, this.recorder, this.camera);
    if (fromHere) this.findingLog.prerequisite = "Bring the page to the state in which this run began.";
  }

  get state(): State {
    return this.recorder.state;
  }

  get trail(): JudgedStep[] {
    return this.recorder.trail;
  }

  get canReload(): boolean {
    return !this.context.settings.fromHere;
  }

  get remainingMs(): number {
    return this.context.settings.budgetMs - this.recorder.elapsedMs;
  }

  /** A fresh load. "From here" takes the page as it is. */
  async load(): Promise<JudgedStep> {
    const { settings, url, result } = this.context;
    const isFirst = this.#firstUrl === undefined;
    if (!isFirst) this.#checkLimits();
    await this.#withdrawPointer();
    if (this.#undoes) await unlessAborted(Promise.resolve(this.link.top?.call("undo")), this.context.signal);
    this.link.detach();
    if (this.canReload) await this.tab.load();
    const observation = await this.#stepObserver.enterDocument(settings.ready);
    if (!this.expectsLogin)
      checkArrival(url, fold(NO_PAGE, { action: { load: url }, observation }).after, this.#firstUrl);
    this.#firstUrl ??= observation.page.url;
    if (isFirst) result.finalUrl = observation.page.url;
    result.stats.states ||= 1;
    this.needsReload = false;
    return this.#conclude({ load: url }, observation, {});
  }

  async act(action: Action, options: ActOptions = {}): Promise<JudgedStep> {
    this.#checkLimits();
    await this.#withdrawPointer();
    const isPictured = this.mode !== "search" && (options.picture ?? this.wantsPicture(action));
    const picture = isPictured ? await this.camera.snapshot(this.state, this.state.layers.at(-1)?.node) : undefined;
    const observe = (reach: Extent): Promise<Observation> =>
      this.#stepObserver.observe({ reach, hurry: this.#hurries });
    let observation = await perform(this, action, observe, options.secret);
    if (options.dwell && observation.pending && options.dwell(fold(this.state, { action, observation }).after)) {
      observation = extend(observation, await observe("near"));
    }
    const judged = await this.#conclude(action, observation, options, picture);
    this.#isHovering = probeOf(action, "hover") !== undefined;
    if (probeOf(action, "click") ?? probeOf(action, "hover")) this.needsReload ||= surelyActs(judged.step);
    this.needsReload ||= observation.keyframe === true;
    return judged;
  }

  press(key: string, options?: ActOptions): Promise<JudgedStep> {
    return this.act({ key }, options);
  }

  finish(): void {
    this.recorder.finish();
    this.findingLog.finish();
  }

  get #undoes(): boolean {
    return this.canReload && !this.context.settings.allowWrites;
  }

  /** The pointer outlasts a load, and would hover whatever comes under it. */
  async #withdrawPointer(): Promise<void> {
    if (this.#isHovering) await withdrawPointer(this.tab);
    this.#isHovering = false;
  }

  get #hurries(): boolean {
    return this.mode === "search";
  }

  #checkLimits(): void {
    const { settings, result, signal } = this.context;
    signal.throwIfAborted();
    if (this.remainingMs <= 0) throw new RunEnd("budget", "The time ran out.");
    if (result.stats.steps >= (settings.maxSteps ?? Infinity))
      throw new RunEnd("budget", "The limit on steps was reached.");
  }

  /** A fault is worth the patient wait until it is known. A search has then seen enough, and a replay must confirm it. */
  #isOpenQuestion({ id }: Fault): boolean {
    const status = this.findingLog.get(id)?.status;
    return this.#hurries ? status === undefined : status !== "confirmed" && status !== "withdrawn";
  }

  async #conclude(
    action: Action,
    quick: Observation,
    { patient }: ActOptions,
    picture?: JudgedStep["picture"],
  ): Promise<JudgedStep> {
    const { recorder, findingLog } = this;
    let observation = quick;
    let weighed = await recorder.weigh(action, observation);
    const suspected = weighed.faults.filter((fault) => this.#isOpenQuestion(fault));
    const insists = (now: Weighed): boolean =>
      typeof patient === "function" ? patient(now.step) : patient === true && suspected.length === 0;
    for (
      let idle = false;
      !idle && (insists(weighed) || weighed.faults.some((fault) => this.#isOpenQuestion(fault)));
    ) {
      // A fact of the loaded page gets no replay, so it is never hurried.
      const isLoad = "load" in action;
      ({ observation, idle } = await this.#stepObserver.linger(observation, this.#hurries && !isLoad, !isLoad));
      weighed = await recorder.weigh(action, observation);
    }
    const cleared = suspected.filter(({ id }) => !weighed.faults.some((fault) => fault.id === id));
    const known = new Set(weighed.faults.filter(({ id }) => findingLog.get(id)).map(({ id }) => id));
    const judged = recorder.commit(weighed, { picture, cleared, startsTask: this.startsTask });
    this.startsTask = false;
    if (this.mode !== "confirm") findingLog.searchSteps++;
    await this.#file(judged, known);
    for (const inspect of this.inspectors) await inspect(judged);
    for (const listener of this.listeners) listener(judged);
    return judged;
  }

  async #file(judged: JudgedStep, known: Set<string>): Promise<void> {
    const { findingLog } = this;
    for (const suspicion of await findingLog.note(judged)) {
      const fault = judged.faults.find(({ id }) => id === suspicion.fault.id) as Fault;
      if (!known.has(fault.id) && findingLog.propertyOf(fault)?.withdrawnIfNamed) {
        // A custom element can have a name that no script outside it can read.
        const node = await this.tab.accessibleNode(suspicion.selector);
        if (node?.name.replace(/[\p{Co}\s]/gu, "")) findingLog.withdraw(suspicion);
      }
      if (suspicion.status === "confirmed" || suspicion.status === "withdrawn") continue;
      if ("load" in judged.step.action)
        await findingLog.report(suspicion, fault, this.canReload ? "loaded" : "in-place");
      else if (this.mode === "check")
        await findingLog.report(suspicion, fault, this.canReload ? "replayed" : "in-place");
      else if (this.mode === "confirm" && known.has(fault.id)) await findingLog.report(suspicion, fault, "replayed");
    }
  }
}
