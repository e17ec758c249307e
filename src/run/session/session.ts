/** A driven tab under observation: it takes one action at a time, waits for its outcome, and records it. */

import type { DrivenTab } from "../../browser/driven-tab.ts";
import { RunEnd } from "../../browser/run-end.ts";
import { pause, unlessAborted } from "../../browser/waiting.ts";
import type { Sighting } from "../../observe/api.ts";
import { MAX_DEPTH, MAX_ELEMENTS, PATIENT_MS, type Reach } from "../../observe/limits.ts";
import type { Fault } from "../../properties/monitors.ts";
import type { Property } from "../../properties/property.ts";
import { surelyActs } from "../../properties/words/feedback.ts";
import { type Action, isArrow, isTab, keyOf, probeOf } from "../../trace/action.ts";
import { isPopup } from "../../trace/layers.ts";
import { locate } from "../../trace/locate.ts";
import { extend, type Observation } from "../../trace/observation.ts";
import { focused, fold, NO_PAGE, type State, type Transition } from "../../trace/state.ts";
import type { RunContext } from "../context.ts";
import { checkArrival, checkReadiness } from "./arrival.ts";
import { Camera } from "./camera.ts";
import { Ledger } from "./ledger.ts";
import { PageLink } from "./page-link.ts";
import { comparePixels, type Hands, point, setFocus, withdrawPointer } from "./probes.ts";
import { type Moment, Recorder, type Weighed } from "./recorder.ts";
import { withoutSecrets } from "./secret-effects.ts";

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

/** While the page's own request is in flight, the patient wait goes on up to this. */
const REQUEST_PATIENCE_MS = 6_000;
const REQUEST_POLL_MS = 100;
const READY_MS = 15_000;
/** A document may be replaced again while the observer is on its way in. */
const ATTACH_TRIES = 5;

function reachOf(action: Action, state: State): Reach {
  const key = keyOf(action) ?? "";
  if (isTab(action) || "focus" in action) return state.layers.some(isPopup) || "focus" in action ? "near" : "step";
  if (probeOf(action, "focus-pixels") || isArrow(action)) return "near";
  if ([...key].length === 1) return focused(state)?.field ? "page" : "near";
  return "page";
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
  #restless: string[] | undefined;
  #firstUrl: string | undefined;
  #isHovering = false;

  constructor(tab: DrivenTab, context: RunContext, more: readonly Property[] = []) {
    const { tabId, signal, settings } = context;
    const { include, exclude, redact, fromHere } = settings;
    this.context = context;
    this.tab = tab;
    const config = () => ({
      include,
      exclude,
      redact,
      secrets: this.secrets,
      byPerson: false,
      inUse: fromHere,
      undoes: this.#undoes,
      restless: this.#restless ?? [],
    });
    this.link = new PageLink({ tabId, signal, config });
    this.camera = new Camera(this.link, settings.screenshots ? () => tab.screenshot("jpeg") : undefined);
    this.recorder = new Recorder(context, more);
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
    const observation = await this.#enterDocument(settings.ready);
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
    let observation = await this.#perform(action, options.secret);
    if (options.dwell && observation.pending && options.dwell(fold(this.state, { action, observation }).after)) {
      observation = extend(observation, await this.#observe("near"));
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

  #hands(reach: Reach): Hands {
    return { tab: this.tab, link: this.link, camera: this.camera, observe: () => this.#observe(reach) };
  }

  async #perform(action: Action, secret?: string): Promise<Observation> {
    const { tab, state } = this;
    const reach = reachOf(action, state);
    const locator =
      "probe" in action
        ? action.probe.target
        : "focus" in action
          ? action.focus
          : "pointer" in action
            ? action.target
            : undefined;
    const node = locator && locate(state, locator)?.id;
    if (node !== undefined) {
      if ("focus" in action) return setFocus(this.#hands(reach), node);
      const kind = "probe" in action ? action.probe.kind : "click";
      return kind === "focus-pixels" ? comparePixels(this.#hands(reach), node) : point(this.#hands(reach), node, kind);
    }
    if ("key" in action) await tab.press(action.key);
    if ("text" in action) await tab.type(action.text);
    if ("typed" in action) await tab.type(secret ?? "a".repeat(action.typed));
    if ("back" in action) await tab.back();
    return this.#observe(reach);
  }

  #observe(reach: Reach): Promise<Observation> {
    return this.#sight((port) => port.call("observe", { reach, hurry: this.#hurries })).then(
      ({ observation }) => observation,
    );
  }

  /** What the observers say or, if the top document has been replaced, the keyframe of the new one. */
  async #sight(ask: Parameters<PageLink["sight"]>[0]): Promise<Sighting> {
    const sighting = await this.link.sight(ask);
    await this.tab.arrived();
    const effects = withoutSecrets(this.tab.takeEffects(), this.secrets);
    if (sighting?.cut) this.recorder.warn(CUT_WARNING);
    if (sighting && this.link.isAttached) return { ...sighting, observation: { ...sighting.observation, effects } };
    return { observation: { ...(await this.#enterDocument(undefined, true)), effects }, idle: true };
  }

  async #enterDocument(selector: string | undefined, mayBeBlank = false): Promise<Observation> {
    const { link, tab, context } = this;
    let failure: unknown;
    for (let tries = 0; tries < ATTACH_TRIES; tries++) {
      await tab.arrived();
      const isAttached = await link.attach().catch((error) => {
        context.signal.throwIfAborted();
        failure = error;
      });
      const timeout = Math.min(READY_MS, Math.max(this.remainingMs, 1_000));
      const readiness = isAttached
        ? await unlessAborted(Promise.resolve(link.top?.call("ready", selector, timeout)), context.signal)
        : undefined;
      if (readiness && !mayBeBlank) checkReadiness(readiness, selector);
      if (readiness) this.#restless ??= await link.top?.call("learn");
      const sighting = readiness && (await link.sight((port) => port.call("glance")));
      if (sighting?.cut) this.recorder.warn(CUT_WARNING);
      if (sighting && link.isAttached) return sighting.observation;
      await pause(100);
    }
    throw new RunEnd(
      "error",
      `The page could not be observed${failure instanceof Error ? `: ${failure.message}` : "."}`,
    );
  }

  /** A fault is worth the patient wait until it is known. A search has then seen enough, and a replay must confirm it. */
  #isOpenQuestion({ id }: Fault): boolean {
    const status = this.ledger.get(id)?.status;
    return this.#hurries ? status === undefined : status !== "confirmed" && status !== "withdrawn";
  }

  /** A request that the hook cannot follow, such as a script's, gets the plain patient wait. A page's polling gets no more. */
  #awaitsServer({ afterMs, pending }: Observation): boolean {
    const limit = pending ? REQUEST_PATIENCE_MS : this.#hurries ? 0 : PATIENT_MS;
    return this.tab.requestsInFlight() > 0 && afterMs < limit;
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
      const untilMs = this.#awaitsServer(observation)
        ? Math.max(PATIENT_MS, observation.afterMs + REQUEST_POLL_MS)
        : PATIENT_MS;
      // A fact of the loaded page gets no replay, so it is never hurried.
      const more = await this.#sight((port) => port.call("linger", this.#hurries && !("load" in action), untilMs));
      idle = more.idle === true && ("load" in action || !this.#awaitsServer(more.observation));
      if (more.idle && !idle) await pause(REQUEST_POLL_MS);
      observation = { ...extend(observation, more.observation), wait: "patient" };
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

const CUT_WARNING = `The page has more than ${MAX_ELEMENTS} rendered elements or ${MAX_DEPTH} levels of nesting. What lies beyond was not observed.`;
