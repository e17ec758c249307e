/** A driven tab under observation: it takes one action at a time, waits for its outcome, and records it. */

import { changesUrl, hasSideEffect, mayAct, surelyActs, wouldHaveLeft } from "../../core/model/effect.ts";
import { activationOf } from "../../core/model/keys.ts";
import { isTooltip, opensOrClosesLayer } from "../../core/model/layers.ts";
import type { Extent } from "../../core/protocol/observer-limits.ts";
import { type Action, conditionOf, isTab, keyOf, probeOf } from "../../core/trace/action.ts";
import { extend, type Observation } from "../../core/trace/observation.ts";
import { fold, NO_PAGE, type State, type Transition } from "../../core/trace/state.ts";
import { compareOrder } from "../../core/trace/tree.ts";
import type { RunContext } from "../driver/context.ts";
import type { Driver } from "../driver/driver.ts";
import { RunEnd } from "../driver/run-end.ts";
import { AnswerTrials } from "./answer-trials.ts";
import { checkArrival } from "./arrival.ts";
import { Camera } from "./camera.ts";
import { Causes } from "./causes.ts";
import { Conditions } from "./conditions/conditions.ts";
import { FindingLog } from "./finding-log.ts";
import { type HeldReads, heldReadsFor } from "./held-reads.ts";
import { type LinkOptions, PageLink } from "./page-link.ts";
import { perform } from "./perform.ts";
import { CHECK, type Policy } from "./policy.ts";
import { withdrawPointer } from "./probes.ts";
import { Proofs } from "./proofs.ts";
import { type JudgedStep, Recorder, type Weighed } from "./recorder.ts";
import { StepObserver } from "./step-observer.ts";
import { Stopwatch } from "./stopwatch.ts";

export interface ActOptions {
  /** Pay the patient wait even if nothing is about to fail. */
  patient?: boolean | ((step: Transition) => boolean);
  /** Give a Tab that lands here the time that a tooltip needs. */
  dwell?: (state: State) => boolean;
  picture?: boolean;
  /** A Tab that only leads to the keys in question, and that no open suspicion rests on, is hurried in a replay too. */
  isOnTheWay?: boolean;
  /** What a `typed` action types. It is never recorded. */
  secret?: string;
  /** The step repeats one whose verdicts were counted already. */
  repeats?: boolean;
}

/** Anything less, such as a held navigation or a new message, leaves a search free to go on. */
const changesControls = (step: Transition): boolean =>
  opensOrClosesLayer(step) ||
  changesUrl(step) ||
  step.viewReplaced ||
  step.observation.removed.some((id) => step.before.nodes.get(id)?.focusable) ||
  step.observation.nodes.some(({ id, focusable }) => focusable && !step.before.nodes.has(id)) ||
  step.altered.some(({ from, to }) => JSON.stringify(from.states) !== JSON.stringify(to.states));

/** The page now has the same controls under other names, and a search would take each for a new one. */
function translatesPage({ action, before, after }: Transition): boolean {
  const [from, to] = [before.page.lang, after.page.lang];
  return "key" in action && !isTab(action) && from !== undefined && to !== undefined && from !== to;
}

/** A key that would have left the page has brought a layer or controls, which no user gets to. */
const revealsOnWayOut = (step: Transition): boolean =>
  wouldHaveLeft(step) && (!step.opened.every(isTooltip) || step.shown.some(({ controls }) => controls > 0));

/** A comparison of pixels takes focus away for a moment, which has closed what a key had opened. No witness can repeat that. */
const closesByBlur = ({ action, closed }: Transition): boolean =>
  probeOf(action, "focus-pixels") !== undefined &&
  closed.some((layer) => !isTooltip(layer) && layer.openedBy !== "focus");

/** A control has done nothing so far. If its effect came with the next action, it would be taken for that one's. */
function hasYetToAnswer(step: Transition): boolean {
  const control = activationOf(step)?.control;
  return control !== undefined && !mayAct(step, control);
}

/** The browser may hand a Tab that left the page straight back to the page's first stop. */
const mayHaveLeftPage = ({ action, before, after }: Transition): boolean =>
  isTab(action) &&
  (!after.focus ||
    (keyOf(action) === "Tab" && compareOrder(after, after.focus.node, before.focus?.node ?? after.focus.node) <= 0));

export class Session {
  /** Texts that this run types, which the observers redact wherever the page echoes them. */
  readonly secrets: string[] = [];
  readonly context: RunContext;
  readonly tab: Driver;
  readonly link: PageLink;
  readonly camera: Camera;
  readonly recorder: Recorder;
  readonly findingLog: FindingLog;
  readonly proofs = new Proofs(this);
  readonly conditions = new Conditions(this);
  readonly stopwatch: Stopwatch;
  readonly #stepObserver: StepObserver;
  readonly #listeners = new Set<(judged: JudgedStep) => void>();
  readonly #inspectors: ((judged: JudgedStep) => Promise<void>)[] = [];
  readonly #answerTrials: AnswerTrials;
  /** The actions since the last load. */
  #taken: { action: Action; options: ActOptions; startsTask: boolean }[] = [];
  #heldReads: HeldReads | undefined;
  /** How many writes had been held back before the last action. */
  #heldBefore = 0;
  #policy = CHECK;
  #needsReload = false;
  #startsTask = false;
  #firstUrl: string | undefined;
  #isHovering = false;

  /** With `only`, findings with other ids are not reported. */
  constructor(tab: Driver, context: RunContext, only?: ReadonlySet<string>) {
    const { access, signal, settings } = context;
    const { include, exclude, redact, fromHere } = settings;
    this.context = context;
    this.tab = tab;
    this.stopwatch = new Stopwatch(context.result);
    const config: LinkOptions["config"] = async () => ({
      include,
      exclude,
      redact,
      secrets: this.secrets,
      byPerson: false,
      inUse: fromHere,
      selfUpdating: this.#stepObserver.selfUpdating ?? [],
    });
    this.link = new PageLink({ access, signal, config });
    this.camera = new Camera(
      this.link,
      context.secrets,
      settings.screenshots ? () => this.stopwatch.time("pictures", () => tab.screenshot("jpeg")) : undefined,
    );
    this.recorder = new Recorder(context);
    this.#stepObserver = new StepObserver(this);
    this.#answerTrials = new AnswerTrials(tab, () =>
      this.#stepObserver.observe({ reach: "near", hurry: this.#hurries }),
    );
    this.findingLog = new FindingLog(context, this.recorder, this.camera, only);
    const causes = new Causes(tab.code, this.recorder);
    this.findingLog.findCode = (suspicion) => causes.find(suspicion);
    if (fromHere) this.findingLog.prerequisite = "Bring the page to the state in which this run began.";
  }

  get policy(): Policy {
    return this.#policy;
  }

  /** A pointer probe, a new document or a key that would have led to one, another language or a write that stays pending has changed the page in a way that a witness should not lean on. */
  get needsReload(): boolean {
    return this.#needsReload;
  }

  /** The next action would cost a load, since the page has acted on a made-up answer. */
  get isPageSpent(): boolean {
    return this.#answerTrials.isPageSpent;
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

  /** The listener is told of each committed step, until the function that this returns is called. */
  onStep(listener: (judged: JudgedStep) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** The inspector is awaited before the listeners, while the page is as the step left it. It may add faults. */
  inspectSteps(inspector: (judged: JudgedStep) => Promise<void>): void {
    this.#inspectors.push(inspector);
  }

  /** The next action does not depend on the actions before it on the same element. */
  beginTask(): void {
    this.#startsTask = true;
  }

  /** A fresh load, after which the policy holds until the next. "From here" takes the page as it is. */
  async load(policy: Policy, options: Pick<ActOptions, "repeats"> = {}): Promise<JudgedStep> {
    const { settings, url, result } = this.context;
    const isFirst = this.#firstUrl === undefined;
    if (!isFirst) this.#checkLimits();
    await this.#withdrawPointer();
    this.continueAs(policy);
    this.#taken = [];
    this.#heldReads = undefined;
    this.#answerTrials.isPageSpent = false;
    const observation = await this.stopwatch.time("loads", () => this.#enter(isFirst));
    if (isFirst && settings.fromHere) await this.#rememberFields(observation);
    if (!policy.expectsLogin)
      checkArrival(this.context, fold(NO_PAGE, { action: { load: url }, observation }).after, this.#firstUrl);
    this.#firstUrl ??= observation.page.url;
    if (isFirst) result.finalUrl = observation.page.url;
    result.stats.states ||= 1;
    this.#needsReload = false;
    return (await this.#conclude({ load: url }, observation, options)) as JudgedStep;
  }

  /** Goes on from the page as it is, under another policy. */
  continueAs(policy: Policy): void {
    this.#policy = policy;
  }

  async act(action: Action, options: ActOptions = {}): Promise<JudgedStep> {
    this.#checkLimits();
    if (this.isPageSpent) await this.#retrace();
    await this.#withdrawPointer();
    if (!this.#hurries) await this.tab.code.logScripts(this.remainingMs);
    const isPictured = !this.#hurries && (options.picture ?? this.#policy.pictures?.(action, this.state));
    const picture = isPictured ? await this.camera.snapshot(this.state, this.state.layers.at(-1)?.node) : undefined;
    const hurry = this.#hurries || (isTab(action) && options.isOnTheWay === true && !isPictured);
    const observe = (reach: Extent): Promise<Observation> =>
      this.stopwatch.time("waits", () => this.#stepObserver.observe({ reach, hurry }));
    this.#heldBefore = this.#heldWrites;
    this.#heldReads = heldReadsFor(action, this.state, this.#heldReads);
    this.tab.holdsReads = this.#heldReads !== undefined;
    // A probe only asks what the pointer would do. A new document would drop the question.
    this.tab.navigation = "probe" in action ? "hold" : this.#policy.navigation;
    let observation = await this.stopwatch.time(probeOf(action, "focus-pixels") ? "pictures" : "keys", () =>
      perform(this, action, observe, options.secret),
    );
    if (options.dwell && observation.pending && options.dwell(fold(this.state, { action, observation }).after)) {
      observation = extend(observation, await observe("near"));
    }
    const judged = await this.#conclude(action, observation, options, picture);
    if (!judged) return this.#retrace().then(() => this.act(action, options));
    if (mayHaveLeftPage(judged.step)) await this.tab.returnFocus(!judged.step.after.focus);
    if (isTab(action) && !judged.step.after.focus) await this.link.takeKeysFromFrames();
    this.#taken.push({ action, options, startsTask: judged.startsTask === true });
    this.#isHovering = probeOf(action, "hover") !== undefined || conditionOf(action) === "hover";
    if (probeOf(action, "click") ?? probeOf(action, "hover"))
      this.#needsReload ||= surelyActs(judged.step) && (!this.#hurries || changesControls(judged.step));
    this.#needsReload ||= observation.keyframe === true || probeOf(action, "drag") !== undefined;
    return judged;
  }

  press(key: string, options?: ActOptions): Promise<JudgedStep> {
    return this.act({ key }, options);
  }

  finish(): void {
    this.recorder.finish();
    this.findingLog.finish();
  }

  /** A person may have filled the fields of a page that is taken as it is. */
  async #rememberFields({ nodes }: Observation): Promise<void> {
    for (const port of new Set(nodes.flatMap(({ id }) => this.link.portOf(id) ?? [])))
      this.context.secrets.remember(crypto.randomUUID(), (await port.call("textsInFields")) ?? []);
  }

  /** The first load is the user's own, on the real stores. Keys go only to a page that is on a copy of them. */
  async #enter(isFirst: boolean): Promise<Observation> {
    this.link.detach();
    if (this.canReload) await this.tab.load();
    const observation = await this.#stepObserver.enterDocument(this.context.settings.ready);
    return isFirst && (await this.tab.leaveRealStores()) ? this.#enter(false) : observation;
  }

  /** The page has acted on a made-up answer, so it is loaded again and brought to where it was. */
  async #retrace(): Promise<void> {
    const [taken, startsTask, trail] = [this.#taken, this.#startsTask, this.trail];
    await this.load(this.#policy, { repeats: true });
    const isBack = await this.#policy.returnTo?.(trail);
    if (isBack === false) await this.load(this.#policy, { repeats: true });
    for (const step of isBack ? [] : taken) {
      this.#startsTask = step.startsTask;
      await this.act(step.action, { ...step.options, repeats: true });
    }
    this.#startsTask = startsTask;
  }

  /** The pointer outlasts a load, and would hover whatever comes under it. */
  async #withdrawPointer(): Promise<void> {
    if (this.#isHovering) await withdrawPointer(this.tab);
    this.#isHovering = false;
  }

  get #heldWrites(): number {
    return this.context.result.blocked.reduce((sum, { count }) => sum + count, 0);
  }

  get #hurries(): boolean {
    return this.#policy.mode === "search";
  }

  #checkLimits(): void {
    const { settings, result, signal } = this.context;
    signal.throwIfAborted();
    if (this.remainingMs <= 0) throw new RunEnd("budget", "The time ran out.");
    if (result.stats.steps >= (settings.maxSteps ?? Infinity))
      throw new RunEnd("budget", "The limit on steps was reached.");
  }

  /** Resolves to nothing if the page has acted on a made-up answer. */
  async #conclude(
    action: Action,
    quick: Observation,
    { patient, repeats }: ActOptions,
    picture?: JudgedStep["picture"],
  ): Promise<JudgedStep | undefined> {
    const { recorder, findingLog } = this;
    // Retracing the given keys would send their allowed writes again.
    const mayRetrace = this.#policy.mode !== "check" || this.context.settings.allowRequests.length === 0;
    const weigh = async (seen: Observation): Promise<Weighed | undefined> => {
      const sifted = await this.#answerTrials.sift(
        action,
        this.state,
        seen,
        mayRetrace ? this.#policy.mode : undefined,
      );
      return sifted && recorder.weigh(action, sifted);
    };
    let weighed = await weigh(quick);
    if (!weighed) return undefined;
    const suspected = weighed.faults.filter((fault) => this.proofs.isOpenQuestion(fault));
    const insists = (now: Weighed): boolean =>
      hasYetToAnswer(now.step) ||
      (typeof patient === "function" ? patient(now.step) : patient === true && suspected.length === 0);
    // No wait changes what a comparison of pixels has found.
    for (
      let idle = probeOf(action, "focus-pixels") !== undefined;
      !idle &&
      !this.isPageSpent &&
      (insists(weighed) || weighed.faults.some((fault) => this.proofs.isOpenQuestion(fault)));
    ) {
      // A fact of the loaded page gets no replay, so it is never hurried.
      const isLoad = "load" in action;
      const soFar = weighed.step.observation;
      const later = await this.stopwatch.time("waits", () =>
        this.#stepObserver.linger(soFar, this.#hurries && !isLoad, !isLoad),
      );
      idle = later.idle;
      weighed = await weigh(later.observation);
      if (!weighed) return undefined;
    }
    const { step } = weighed;
    if (this.#answerTrials.note(step) || this.isPageSpent) this.#needsReload = true;
    this.#needsReload ||=
      this.canReload && [translatesPage, revealsOnWayOut, closesByBlur].some((spoils) => spoils(step));
    const cleared = suspected.filter(({ id }) => !weighed.faults.some((fault) => fault.id === id));
    // A page may poll by POST at any time, so a Tab or a picture counts only if the page waits on what it sent.
    const onlyLooks = isTab(action) || probeOf(action, "focus-pixels") !== undefined;
    const writes = this.#heldWrites > this.#heldBefore && (!onlyLooks || hasSideEffect(step, "blocked-write"));
    // A replay repeats what the search has counted.
    const isReplay = this.#policy.mode === "confirm";
    const judged = recorder.commit(
      weighed,
      { picture, cleared, writes, startsTask: this.#startsTask },
      !isReplay && !repeats,
    );
    this.#startsTask = false;
    if (!isReplay) findingLog.searchSteps++;
    await this.proofs.file(judged);
    for (const inspect of this.#inspectors) await inspect(judged);
    for (const listener of this.#listeners) listener(judged);
    return judged;
  }
}
