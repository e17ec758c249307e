/** Watches a driven tab from one document to the next: what its observers say, and what its guards saw. */

import type { FrameReport, Pace, Readiness } from "../../core/protocol/observer.ts";
import { MAX_DEPTH, MAX_ELEMENTS, PATIENT_MS, REQUEST_PATIENCE_MS } from "../../core/protocol/observer-limits.ts";
import { extend, type Observation } from "../../core/trace/observation.ts";
import { RunEnd } from "../driver/run-end.ts";
import { becomesTrue, pause, unlessAborted } from "../driver/waiting.ts";
import { checkReadiness } from "./arrival.ts";
import type { PageLink } from "./page-link.ts";
import { withoutSecrets } from "./secret-effects.ts";
import type { Session } from "./session.ts";

const POLL_MS = 100;
const READY_MS = 15_000;
const SHORTEST_READY_MS = 1_000;
/** Scripts that a loaded page asks for are waited for this long at most. */
const IMPORTS_MS = 2_000;
/** A document may be replaced again while the observer is on its way in. */
const ATTACH_TRIES = 5;

const CUT_WARNING = `The page has more than ${MAX_ELEMENTS} rendered elements or ${MAX_DEPTH} levels of nesting. What lies beyond was not observed.`;

export class StepObserver {
  /** Selectors of what changed by itself after the first load. */
  selfUpdating: string[] | undefined;
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  /** The quick settle. */
  async observe(pace: Pace): Promise<Observation> {
    return (await this.#sight((port) => port.call("observe", pace))).observation;
  }

  /** One stretch of the patient wait. It is `idle` when no more is needed. */
  async linger(
    soFar: Observation,
    hurry: boolean,
    mindsRequests: boolean,
  ): Promise<{ observation: Observation; idle: boolean }> {
    // A request that the hook cannot follow, such as for a script, gets the plain patient wait. Polling gets no more.
    const awaitsServer = ({ afterMs, pending }: Observation): boolean => {
      const limit = pending ? REQUEST_PATIENCE_MS : hurry ? 0 : PATIENT_MS;
      return mindsRequests && this.#session.tab.requestsInFlight() > 0 && afterMs < limit;
    };
    const untilMs = awaitsServer(soFar) ? Math.max(PATIENT_MS, soFar.afterMs + POLL_MS) : PATIENT_MS;
    const more = await this.#sight((port) => port.call("linger", hurry, untilMs));
    const idle = more.idle === true && !awaitsServer(more.observation);
    if (more.idle && !idle) await pause(POLL_MS);
    return { observation: { ...extend(soFar, more.observation), wait: "patient" }, idle };
  }

  /** The keyframe of the top document, once it is ready. */
  async enterDocument(selector: string | undefined, mayBeBlank = false): Promise<Observation> {
    const { link, tab, context } = this.#session;
    let failure: unknown;
    for (let tries = 0; tries < ATTACH_TRIES; tries++) {
      await tab.arrived();
      const isAttached = await link.attach().catch((error) => {
        context.signal.throwIfAborted();
        failure = error;
      });
      const readiness = isAttached ? await this.#awaitReadiness(selector) : undefined;
      if (readiness && !mayBeBlank) checkReadiness(readiness, selector);
      if (readiness) this.selfUpdating ??= await link.top?.call("learn");
      const frameReport = readiness && (await this.#ask((port) => port.call("glance")));
      if (frameReport && link.isAttached) return frameReport.observation;
      await pause(POLL_MS);
    }
    throw new RunEnd(
      "error",
      `The page could not be observed${failure instanceof Error ? `: ${failure.message}` : "."}`,
    );
  }

  /** An app may show its shell, and only then import the rest of itself, which the hook in the page cannot follow. */
  async #awaitReadiness(selector: string | undefined): Promise<Readiness | undefined> {
    const { link, tab, context } = this.#session;
    const deadline = performance.now() + IMPORTS_MS;
    for (;;) {
      const timeout = Math.min(READY_MS, Math.max(this.#session.remainingMs, SHORTEST_READY_MS));
      const wasImporting = tab.isLoadingScript();
      const readiness = link.top && (await unlessAborted(link.top.call("ready", selector, timeout), context.signal));
      const leftMs = deadline - performance.now();
      if (readiness !== "ready" || !(wasImporting || tab.isLoadingScript()) || leftMs <= 0) return readiness;
      await becomesTrue(() => !tab.isLoadingScript(), leftMs);
    }
  }

  async #ask(question: Parameters<PageLink["sight"]>[0]): Promise<FrameReport | undefined> {
    const frameReport = await this.#session.link.sight(question);
    if (frameReport?.cut) this.#session.recorder.warn(CUT_WARNING);
    return frameReport;
  }

  /** What the observers say or, if the top document has been replaced, the keyframe of the new one. */
  async #sight(question: Parameters<PageLink["sight"]>[0]): Promise<FrameReport> {
    const { link, tab, secrets } = this.#session;
    const frameReport = await this.#ask(question);
    await tab.arrived();
    const effects = withoutSecrets(tab.takeEffects(), secrets);
    if (frameReport && link.isAttached)
      return {
        ...frameReport,
        observation: { ...frameReport.observation, effects: [...frameReport.observation.effects, ...effects] },
      };
    return { observation: { ...(await this.enterDocument(undefined, true)), effects }, idle: true };
  }
}
