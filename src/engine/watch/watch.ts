/** Judges the steps that a person takes. Reports arrive at any time, so they are handled one by one from a queue. */

import { signOf } from "../../core/properties/monitors.ts";
import type { PersonStep } from "../../core/protocol/observer.ts";
import { type Action, describeAction } from "../../core/trace/action.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import { messageOf } from "../../core/trace/message-of.ts";
import type { NodeId } from "../../core/trace/node.ts";
import { isUnsettled, type Step } from "../../core/trace/observation.ts";
import { isControl } from "../../core/trace/roles.ts";
import { speechOf } from "../../core/trace/speech.ts";
import { fold } from "../../core/trace/state.ts";
import { closest } from "../../core/trace/tree.ts";
import type { RunContext } from "../driver/context.ts";
import { FindingLog, type Suspicion } from "../session/finding-log.ts";
import type { ObserverPort } from "../session/observer-port.ts";
import { PageLink } from "../session/page-link.ts";
import { type JudgedStep, Recorder } from "../session/recorder.ts";
import { awaitStartUp } from "../session/start-up.ts";
import { WatchCamera } from "./camera.ts";
import { newActionOf, type OpenStep, reduce, type Steps } from "./steps.ts";

export type Selectors = Pick<RunContext["settings"], "include" | "exclude" | "redact">;

const READY_MS = 5_000;
/** A longer trail would make a useless witness, so the page is taken afresh as it stands. */
const LONGEST_TRAIL = 1_000;

export class Watch {
  readonly #context: RunContext;
  readonly #link: PageLink;
  readonly #camera: WatchCamera;
  readonly #recorder: Recorder;
  readonly #findingLog: FindingLog;
  #queue: Promise<void> = Promise.resolve();
  #steps: Steps = {};
  /** Steps that wait in the queue. */
  #unheard = 0;
  /** Suspicions that rest on a trigger alone, with the step of that trigger. */
  readonly #signs = new Map<Suspicion, number>();
  /** Names each observer as the source of what was typed in its document. */
  readonly #sources = new WeakMap<ObserverPort, string>();

  /**
   * A person goes from site to site, and `selectorsHere` gives the selectors for the one that the tab is on.
   * `onLeft` is called when the document that is being watched has gone.
   */
  constructor(context: RunContext, selectorsHere: () => Promise<Selectors>, onLeft: () => void) {
    const { access, signal, settings } = context;
    this.#context = context;
    this.#link = new PageLink({
      access,
      signal,
      hook: true,
      config: async () => ({
        ...(await selectorsHere()),
        secrets: [],
        byPerson: true,
        pictured: settings.screenshots,
        inUse: true,
        selfUpdating: [],
      }),
      onPersonStep: (step, from) => {
        this.#remember(from, step.typed);
        this.#unheard++;
        this.#inTurn(() => this.#hear(step, from));
      },
      onTopClosed: () => {
        this.#inTurn(() => this.#commit());
        onLeft();
      },
    });
    this.#camera = new WatchCamera(this.#link, context, settings.screenshots ? () => this.#unheard > 0 : undefined);
    this.#recorder = new Recorder(context);
    this.#recorder.activity = "Watching";
    this.#findingLog = new FindingLog(context, this.#recorder, this.#camera);
  }

  /** Does nothing while the document that it knows is still there. */
  enterPage(): void {
    this.#inTurn(() => (this.#link.isAttached ? Promise.resolve() : this.#attach()));
  }

  async finish(): Promise<void> {
    this.#inTurn(() => this.#commit());
    await this.#queue;
    this.#recorder.finish();
    this.#findingLog.finish();
  }

  #remember(from: ObserverPort, typed: readonly string[]): void {
    const source = this.#sources.get(from) ?? crypto.randomUUID();
    this.#sources.set(from, source);
    this.#context.secrets.remember(source, typed);
  }

  /** A page that cannot be watched, such as the browser's own, does not end the Watch. */
  #inTurn(work: () => Promise<void>): void {
    this.#queue = this.#queue.then(work).catch((error) => {
      if (!this.#context.signal.aborted) this.#recorder.warn(`A page could not be watched: ${messageOf(error)}`);
    });
  }

  async #attach(): Promise<void> {
    const link = this.#link;
    await this.#commit();
    this.#camera.forgetSelectors();
    if (this.#context.signal.aborted || !(await link.attach())) return;
    // Steps are heard only after the keyframe, so a page that shows anything is not waited for.
    if (link.top) await awaitStartUp(link.top, { readyMs: READY_MS, patienceMs: 0 });
    const observation = (await link.askFrames((port) => port.call("glance")))?.observation;
    if (!observation) return;
    this.#context.result.finalUrl = observation.page.url;
    this.#context.result.viewport = observation.page.viewport;
    this.#context.result.stats.states++;
    const step = { action: { load: observation.page.url }, observation };
    this.#steps = reduce(this.#steps, { type: "load", step });
    this.#camera.discard();
    await this.#takePicture(step);
    await this.#commit();
  }

  async #hear(report: PersonStep, frame: ObserverPort): Promise<void> {
    const { target, frameReport, final } = report;
    const action = newActionOf(this.#steps, report, frame);
    this.#unheard--;
    if (!frameReport) return this.#endStep(frame);
    if (action) await this.#commit();
    const heard = await this.#link.heard(report, frame);
    if (!heard) return;
    const { observation: seen, overtaken } = heard;
    const start = this.#steps.open ?? {
      action: this.#aimed(action, target),
      picture: await this.#camera.snapshot(this.#recorder.state),
    };
    this.#steps = reduce(this.#steps, {
      type: "report",
      frame,
      start,
      seen,
      waited: frameReport.observation,
      overtaken,
    });
    const step = this.#steps.open as OpenStep;
    const isNews = action !== undefined || seen.events.length + seen.nodes.length > 0;
    if (isNews && !final) {
      const { faults } = await this.#recorder.weigh(step.action, step.observation);
      const concerned = [...faults.map(({ target }) => target.id), step.observation.focus?.node ?? []].flat();
      await this.#camera.rememberSelectors(concerned);
      if (action) this.#context.emit({ type: "settled", suspect: faults.length > 0 });
    }
    if (isNews) {
      const speech = speechOf(fold(this.#recorder.state, step));
      this.#context.emit({ type: "speech", action: describeAction(step.action), speech });
      this.#camera.discard();
    }
    // A step that ends before its patient wait is ended by the next input, which the page may show already.
    const endsEarly = final && frameReport.observation.wait !== "patient";
    if (!endsEarly && !isUnsettled(step.observation)) await this.#takePicture(step);
    if (final) await this.#endStep(frame);
  }

  /** Only the frame that had the input ends its step. */
  async #endStep(frame: ObserverPort): Promise<void> {
    if (this.#steps.open?.frame !== frame) return;
    await this.#commit();
    if (this.#recorder.trail.length > LONGEST_TRAIL) await this.#attach();
  }

  /** A click is on the control round the element that was hit. */
  #aimed(action: Action = { wait: true }, hit: NodeId | undefined): Action {
    const { state } = this.#recorder;
    const clicked = closest(state, hit, (node) => isControl(node) || node.focusable || node.suggestsClick);
    return "pointer" in action && clicked ? { ...action, target: locatorOf(state, clicked) } : action;
  }

  async #commit(): Promise<void> {
    const { open } = this.#steps;
    this.#steps = reduce(this.#steps, { type: "close" });
    if (!open) return;
    const { action, observation, picture } = open;
    const judged = this.#recorder.commit(await this.#recorder.weigh(action, observation), { picture });
    const confirmation = "load" in action ? "loaded" : observation.wait === "patient" ? "in-place" : "seen-once";
    for (const suspicion of await this.#findingLog.note(judged)) {
      const fault = judged.faults.find(({ id }) => id === suspicion.fault.id);
      const isNews =
        suspicion.status === "suspected" || (suspicion.status === "seen-once" && confirmation !== "seen-once");
      if (fault && isNews) await this.#findingLog.report(suspicion, fault, confirmation);
    }
    await this.#followSigns(judged);
  }

  /** Shows what a follow-up would have to decide, and takes it back if the person's own next keys clear it. */
  async #followSigns(judged: JudgedStep): Promise<void> {
    const { step, verdicts, entry } = judged;
    for (const [suspicion, index] of this.#signs) {
      const decided = verdicts.find(
        ({ property, age }) => property === suspicion.fault.property && entry.index - age === index,
      );
      if (decided) this.#signs.delete(suspicion);
      if (decided?.verdict === "holds" && suspicion.status === "seen-once") this.#findingLog.withdraw(suspicion);
    }
    const signs = this.#recorder.monitors.pending.flatMap((pending) => signOf(pending, step) ?? []);
    const faults = signs.filter(({ id }) => !this.#findingLog.get(id));
    for (const suspicion of faults.length > 0 ? await this.#findingLog.note({ ...judged, faults }) : []) {
      this.#signs.set(suspicion, entry.index);
      await this.#findingLog.report(suspicion, suspicion.fault, "seen-once");
    }
  }

  async #takePicture(step: Step): Promise<void> {
    if (this.#context.settings.screenshots) await this.#camera.takeIfNone(fold(this.#recorder.state, step).after);
  }
}
