/** A driven tab under observation: it takes one action at a time, waits for its outcome, and records it. */

import type { DrivenTab } from "../../browser/driven-tab.ts";
import { RunEnd } from "../../browser/run-end.ts";
import { unlessAborted } from "../../browser/waiting.ts";
import type { Reach } from "../../observe/limits.ts";
import type { Fault } from "../../properties/monitors.ts";
import type { Property } from "../../properties/property.ts";
import { surelyActs } from "../../properties/words/feedback.ts";
import { type Action, probeOf } from "../../trace/action.ts";
import { extend, type Observation } from "../../trace/observation.ts";
import { fold, NO_PAGE, type State, type Transition } from "../../trace/state.ts";
import type { RunContext } from "../context.ts";
import { checkArrival } from "./arrival.ts";
import { Camera } from "./camera.ts";
import { Ledger } from "./ledger.ts";
import { Lookout } from "./lookout.ts";
import { type LinkOptions, PageLink } from "./page-link.ts";
import { perform } from "./perform.ts";
import { withdrawPointer } from "./probes.ts";
import { type Moment, Recorder, type Weighed } from "./recorder.ts";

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
  spoiled = false;
  /** The next action begins one of the explorer's tasks. */
  startsTask = false;
  /** A journey may be there to log in. */
  expectsLogin = false;
  /** Texts to redact wherever the page echoes them. */
  readonly secrets: string[] = [];
  /** Told of each committed step. */
  readonly listeners = new Set<(moment: Moment) => void>();
  /** Awaited before the listeners, while the page is as the step left it. They may add faults of their own. */
  readonly inspectors = new Set<(moment: Moment) => Promise<void>>();
  /** The property of the finding that is being replayed. */
  sought: string | undefined;
  /** Which actions are worth a picture of the page before them. */
  wantsPicture: (action: Action) => boolean = () => false;
  readonly context: RunContext;
  readonly tab: DrivenTab;
  readonly link: PageLink;
  readonly camera: Camera;
  readonly recorder: Recorder;
  readonly ledger: Ledger;
  readonly #lookout: Lookout;
  #firstUrl: string | undefined;
  #isHovering = false;

  constructor(tab: DrivenTab, context: RunContext, more: readonly Property[] = []) {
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
      restless: this.#lookout.restless ?? [],
    });
    this.link = new PageLink({ tabId, signal, config });
    this.camera = new Camera(this.link, settings.screenshots ? () => tab.screenshot("jpeg") : undefined);
    this.recorder = new Recorder(context, more);
    this.#lookout = new Lookout(this);
    this.ledger = new Ledger(context, this.recorder, this.camera);
    if (fromHere) this.ledger.prerequisite = "Bring the page to the state in which this run began.";
  }

  get state(): State {
    return this.recorder.state;
  }

  get trail(): Moment[] {
    return this.recorder.trail;
  }

  get canReload(): boolean {
    return !this.context.settings.fromHere;
  }

  get remainingMs(): number {
    return this.context.settings.budgetMs - this.recorder.elapsedMs;
  }

  /** A fresh load. "From here" takes the page as it is. */
  async load(): Promise<Moment> {
    const { settings, url, result } = this.context;
    const isFirst = this.#firstUrl === undefined;
    if (!isFirst) this.#checkLimits();
    await this.#withdrawPointer();
    if (this.#undoes) await unlessAborted(Promise.resolve(this.link.top?.call("undo")), this.context.signal);
    this.link.detach();
    if (this.canReload) await this.tab.load();
    const observation = await this.#lookout.enterDocument(settings.ready);
    if (!this.expectsLogin)
      checkArrival(url, fold(NO_PAGE, { action: { load: url }, observation }).after, this.#firstUrl);
    this.#firstUrl ??= observation.page.url;
    if (isFirst) result.finalUrl = observation.page.url;
    result.stats.states ||= 1;
    this.spoiled = false;
    return this.#conclude({ load: url }, observation, {});
  }

  async act(action: Action, options: ActOptions = {}): Promise<Moment> {
    this.#checkLimits();
    await this.#withdrawPointer();
    const isPictured = this.mode !== "search" && (options.picture ?? this.wantsPicture(action));
    const picture = isPictured ? await this.camera.snapshot(this.state, this.state.layers.at(-1)?.node) : undefined;
    const observe = (reach: Reach): Promise<Observation> => this.#lookout.observe({ reach, hurry: this.#hurries });
    let observation = await perform(this, action, observe, options.secret);
    if (options.dwell && observation.pending && options.dwell(fold(this.state, { action, observation }).after)) {
      observation = extend(observation, await observe("near"));
    }
    const moment = await this.#conclude(action, observation, options, picture);
    this.#isHovering = probeOf(action, "hover") !== undefined;
    if (probeOf(action, "click") ?? probeOf(action, "hover")) this.spoiled ||= surelyActs(moment.step);
    this.spoiled ||= observation.keyframe === true;
    return moment;
  }

  press(key: string, options?: ActOptions): Promise<Moment> {
    return this.act({ key }, options);
  }

  finish(): void {
    this.recorder.finish();
    this.ledger.finish();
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
    const status = this.ledger.get(id)?.status;
    return this.#hurries ? status === undefined : status !== "confirmed" && status !== "withdrawn";
  }

  async #conclude(
    action: Action,
    quick: Observation,
    { patient }: ActOptions,
    picture?: Moment["picture"],
  ): Promise<Moment> {
    const { recorder, ledger } = this;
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
      ({ observation, idle } = await this.#lookout.linger(observation, this.#hurries && !isLoad, !isLoad));
      weighed = await recorder.weigh(action, observation);
    }
    const cleared = suspected.filter(({ id }) => !weighed.faults.some((fault) => fault.id === id));
    const known = new Set(weighed.faults.filter(({ id }) => ledger.get(id)).map(({ id }) => id));
    const moment = recorder.commit(weighed, { picture, cleared, startsTask: this.startsTask });
    this.startsTask = false;
    if (this.mode !== "confirm") ledger.searchSteps++;
    await this.#file(moment, known);
    for (const inspect of this.inspectors) await inspect(moment);
    for (const listener of this.listeners) listener(moment);
    return moment;
  }

  async #file(moment: Moment, known: Set<string>): Promise<void> {
    const { ledger } = this;
    for (const suspicion of await ledger.note(moment)) {
      const fault = moment.faults.find(({ id }) => id === suspicion.fault.id) as Fault;
      if (!known.has(fault.id) && ledger.propertyOf(fault)?.withdrawnIfNamed) {
        // A custom element can have a name that no script outside it can read.
        const node = await this.tab.accessibleNode(suspicion.selector);
        if (node?.name.replace(/[\p{Co}\s]/gu, "")) ledger.withdraw(suspicion);
      }
      if (suspicion.status === "confirmed" || suspicion.status === "withdrawn") continue;
      if ("load" in moment.step.action) await ledger.report(suspicion, fault, this.canReload ? "loaded" : "in-place");
      else if (this.mode === "check") await ledger.report(suspicion, fault, this.canReload ? "replayed" : "in-place");
      else if (this.mode === "confirm" && known.has(fault.id)) await ledger.report(suspicion, fault, "replayed");
    }
  }
}
