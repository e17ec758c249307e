/** The monitors of a team's own properties. They run in the client, so that the extension loads no outside code. */
import type { Judgement, MonitorPort } from "../../core/properties/monitors.ts";
import type { Transition } from "../../core/trace/state.ts";
import type { RunContext } from "../driver/context.ts";

export class ClientMonitors implements MonitorPort {
  readonly #context: RunContext;
  /** The client hears of a commit with the next step, which saves a round trip. */
  #isCommitted = false;

  constructor(context: RunContext) {
    this.#context = context;
  }

  async judge({ action, observation }: Transition): Promise<Judgement> {
    const { signal, advanced, emit } = this.#context;
    // A Watch that has been stopped still judges its last step, and the client is no longer waited for.
    if (signal.aborted) return { faults: [], verdicts: [], errors: [] };
    const answer = advanced();
    emit({ type: "judge", step: { action, observation }, commit: this.#isCommitted });
    this.#isCommitted = false;
    return (await answer) as Judgement;
  }

  commit(): void {
    this.#isCommitted = true;
  }
}
