/** Watches a driven tab from one document to the next: what its observers say, and what its guards saw. */

import type { FrameReport, Pace } from "../../core/protocol/observer.ts";
import { MAX_DEPTH, MAX_ELEMENTS, PATIENT_MS, REQUEST_PATIENCE_MS } from "../../core/protocol/observer-limits.ts";
import type { NodeId } from "../../core/trace/node.ts";
import { extend, type Observation } from "../../core/trace/observation.ts";
import { RunEnd } from "../driver/run-end.ts";
import { becomesTrue, pause, unlessAborted } from "../driver/waiting.ts";
import { checkReadiness } from "./arrival.ts";
import type { ObserverPort } from "./observer-port.ts";
import type { Question } from "./page-link.ts";
import { asBackground } from "./probes.ts";
import { withoutSecrets } from "./secret-effects.ts";
import type { Session } from "./session.ts";
import { awaitStartUp, CONTENT_MS, LONGEST_LOAD_MS, type Progress, StartLoads, type WaitOptions } from "./start-up.ts";

const POLL_MS = 100;
const SHORTEST_READY_MS = 1_000;
/** A document may be replaced again while the observer is on its way in. */
const ATTACH_TRIES = 5;

const CUT_WARNING = `The page has more than ${MAX_ELEMENTS} rendered elements or ${MAX_DEPTH} levels of nesting. What lies beyond was not observed.`;

export class StepObserver {
  readonly #session: Session;
  readonly #startLoads = new StartLoads();
  readonly #skippedFrames = new Set<NodeId | string>();

  constructor(session: Session) {
    this.#session = session;
  }

  get selfUpdating(): string[] {
    return this.#startLoads.selfUpdating;
  }

  /** The quick settle. A control may first have to load the script for what it shows, which only the debugger sees. */
  async observe(pace: Pace): Promise<Observation> {
    const { tab } = this.#session;
    const look = async (): Promise<Observation> =>
      (await this.#report((port) => port.call("observe", pace))).observation;
    let observation = await look();
    const deadline = performance.now() + PATIENT_MS;
    while (pace.reach === "page" && !observation.keyframe && tab.isLoadingScript() && performance.now() < deadline) {
      await becomesTrue(() => !tab.isLoadingScript(), deadline - performance.now());
      observation = extend(observation, await look());
    }
    return observation;
  }

  /** One stretch of the patient wait. It is `idle` when no more is needed. */
  async linger(
    soFar: Observation,
    hurry: boolean,
    mindsRequests: boolean,
  ): Promise<{ observation: Observation; idle: boolean }> {
    const { tab } = this.#session;
    // A request that the hook cannot follow, such as for a script, gets the plain patient wait. Polling gets no more.
    const awaitsServer = ({ afterMs, pending }: Observation): boolean => {
      const limit = pending ? REQUEST_PATIENCE_MS : hurry ? 0 : PATIENT_MS;
      return mindsRequests && tab.requestsInFlight() > (hurry ? tab.pollsInFlight() : 0) && afterMs < limit;
    };
    const untilMs = awaitsServer(soFar) ? Math.max(PATIENT_MS, soFar.afterMs + POLL_MS) : PATIENT_MS;
    const more = await this.#report((port) =>
      port.call("linger", { hurry, untilMs, longPolls: this.#startLoads.longPolls }),
    );
    const idle = more.idle === true && !awaitsServer(more.observation);
    if (more.idle && !idle) await pause(POLL_MS);
    if (mindsRequests && more.observation.afterMs >= REQUEST_PATIENCE_MS) tab.giveUpOnPolls();
    return { observation: { ...extend(soFar, more.observation), wait: "patient" }, idle };
  }

  /** The keyframe of a load of the start address, once it has settled. */
  enterDocument(selector: string | undefined): Promise<Observation> {
    return this.#inNewDocument(async (port) => {
      const end = await this.#awaitStart(port, selector);
      if (end) checkReadiness(this.#session, end, selector);
      return end && this.#keyframe();
    });
  }

  /** The keyframe of a document that an action led to. It may be blank. */
  #enterNext(): Promise<Observation> {
    return this.#inNewDocument(async (port) => (await awaitStartUp(port, this.#waits)) && this.#keyframe());
  }

  get #waits(): WaitOptions {
    const { tab, remainingMs } = this.#session;
    return { network: tab, readyMs: Math.min(CONTENT_MS, Math.max(remainingMs, SHORTEST_READY_MS)) };
  }

  async #awaitStart(port: ObserverPort, selector: string | undefined): Promise<Progress | undefined> {
    const { isFirst } = this.#startLoads;
    // The first load may be waiting on a long poll, so it leaves half of the time for the keys.
    const patienceMs = Math.min(LONGEST_LOAD_MS, this.#session.remainingMs / (isFirst ? 2 : 1));
    const end = await this.#startLoads.await(port, { ...this.#waits, selector, patienceMs });
    // A later load that the budget cut short is not judged.
    if (!isFirst && this.#session.remainingMs <= 0) throw new RunEnd("budget", "The time ran out.");
    return end;
  }

  async #keyframe(): Promise<Observation | undefined> {
    const first = await this.#ask((port) => port.call("glance"));
    // What a frame is still setting up would be taken for the first key's doing.
    if (!first || !(await this.#session.link.settleFrames())) return first?.observation;
    const later = await this.#ask((port) => port.call("glance"));
    return later && extend(first.observation, asBackground(later.observation));
  }

  /** Starts the top document's observer, and begins again if the document is replaced before `work` is done. */
  async #inNewDocument<T>(work: (top: ObserverPort) => Promise<T | undefined>): Promise<T> {
    const { link, tab, context } = this.#session;
    let failure: unknown;
    for (let tries = 0; tries < ATTACH_TRIES; tries++) {
      await tab.arrived();
      const isAttached = await link.attach().catch((error) => {
        context.signal.throwIfAborted();
        failure = error;
      });
      const result = isAttached && link.top && (await unlessAborted(work(link.top), context.signal));
      if (result && link.isAttached) return result;
      await pause(POLL_MS);
    }
    throw new RunEnd(
      "error",
      `The page could not be observed${failure instanceof Error ? `: ${failure.message}` : "."}`,
    );
  }

  async #ask(question: Question): Promise<FrameReport | undefined> {
    const frameReport = await this.#session.link.askFrames(question);
    if (frameReport?.cut) this.#session.recorder.warn(CUT_WARNING);
    this.#nameSkippedFrames();
    return frameReport;
  }

  /** A frame that was only slow to load has its warning taken back. One with a title is known again on a later load. */
  #nameSkippedFrames(): void {
    const { link, recorder, context } = this.#session;
    // Those that were not entered come last, so that a like frame does not take their warning back.
    for (const { node, isEntered } of link.frames.toSorted((a, b) => Number(b.isEntered) - Number(a.isEntered))) {
      const warning = `${node.name ? `The frame "${node.name}"` : "A frame with no title"} could not be entered, so its content was not tested.`;
      const key = node.name ? `${node.signature} ${node.name}` : node.id;
      if (!isEntered && !node.unseen && !node.fencedOut) {
        this.#skippedFrames.add(key);
        recorder.warn(warning);
      } else if (isEntered && this.#skippedFrames.delete(key)) {
        const index = context.result.warnings.indexOf(warning);
        if (index >= 0) context.result.warnings.splice(index, 1);
      }
    }
  }

  /** What the observers say or, if the top document has been replaced, the keyframe of the new one. */
  async #report(question: Question): Promise<FrameReport> {
    const { link, tab, secrets } = this.#session;
    const frameReport = await this.#ask(question);
    await tab.arrived();
    const effects = withoutSecrets(tab.takeEffects(), secrets);
    if (frameReport && link.isAttached)
      return {
        ...frameReport,
        observation: { ...frameReport.observation, effects: [...frameReport.observation.effects, ...effects] },
      };
    return { observation: { ...(await this.#enterNext()), effects }, idle: true };
  }
}
