/** One page that is open for browsing, in a browser of its own. */

import type { Evidence } from "../../core/findings/evidence.ts";
import type { Finding } from "../../core/findings/finding.ts";
import type { BrowseOrder, BrowseReply } from "../../core/protocol/browsing.ts";
import { messageOf } from "../../core/trace/message-of.ts";
import { untestedResult } from "../follow-run.ts";
import type { Outcome, PageEvent, RunOptions } from "../options.ts";
import { outcomeOf } from "../outcome.ts";
import { withPages } from "../pages.ts";
import { resolveOptions } from "../resolve-options.ts";
import { jobsFor, withRunners } from "../run-jobs.ts";

/** A client that forgets to close a page does not keep a browser for ever. */
const LONGEST_VISIT_MS = 60 * 60_000;

/** The visit is over. The message may quote the page. */
export class VisitEnded extends Error {}

export class Visit {
  readonly #stop = new AbortController();
  /** Resolves, once the browser is gone, to why. */
  readonly #ended: Promise<string>;
  readonly #findings = new Map<string, Finding>();
  #hear: (reply: BrowseReply) => void = () => undefined;
  #order: (order: BrowseOrder) => void = () => undefined;

  /** `onFinding` gets an outcome with that finding alone. */
  constructor(page: string, given: RunOptions, onFinding: (outcome: Outcome) => void) {
    this.#ended = this.#run(page, given, onFinding).catch(messageOf);
  }

  /** With no order, waits for the load. Orders must come one at a time. */
  async ask(order?: BrowseOrder): Promise<BrowseReply> {
    const heard = new Promise<BrowseReply>((resolve) => {
      this.#hear = resolve;
    });
    if (order) this.#order(order);
    const reply = await Promise.race([heard, this.#ended]);
    if (typeof reply === "string") throw new VisitEnded(reply);
    return reply;
  }

  finding(id: string): Finding | undefined {
    return this.#findings.get(id);
  }

  async close(): Promise<void> {
    this.#stop.abort();
    await this.#ended;
  }

  async #run(page: string, given: RunOptions, onFinding: (outcome: Outcome) => void): Promise<string> {
    const options = await resolveOptions({ ...given, budgetMs: LONGEST_VISIT_MS, maxSteps: undefined, workers: 1 });
    const [viewport, colorScheme] = [[options.viewport].flat()[0], [options.colorScheme].flat()[0]];
    const pictured = new Map<string, Evidence>();
    const onEvent = (event: PageEvent): void => {
      if (event.type !== "finding") return;
      const { finding, rule, evidence = pictured.get(finding.id) } = event;
      this.#findings.set(finding.id, finding);
      if (evidence) pictured.set(finding.id, evidence);
      const result = { ...untestedResult(page, ""), viewport, colorScheme, findings: [finding], rules: [rule] };
      onFinding(outcomeOf([{ result, evidence: evidence ? [evidence] : [] }], options));
    };
    const steer = (reply: BrowseReply): Promise<BrowseOrder> =>
      new Promise((resolve) => {
        this.#order = resolve;
        this.#hear(reply);
      });
    const [finished] = await withPages([page], (pages) =>
      withRunners({ ...options, onEvent, signal: this.#stop.signal }, (runJobs) =>
        runJobs(
          pages.flatMap((one) =>
            jobsFor(one, { kind: "browse" }, { viewport, colorScheme }).map((job) => ({ ...job, steer })),
          ),
        ),
      ),
    );
    return finished?.result.stats.cause ?? "The page was closed.";
  }
}
