import type { DebuggerSession } from "../cdp/debugger-session.ts";
import type { Targets } from "../cdp/targets.ts";

/** A service worker serves every tab of its site, so it cannot be put on the copy. A run goes round it if it can. */
export class ServiceWorkers {
  /** One has answered a request of the page. */
  hasServed = false;
  /** It makes up answers, as a mock of the server does, or has spoken to the page. */
  isNeeded = false;
  readonly #session: DebuggerSession;
  readonly #targets: Targets;
  #bypass = false;

  constructor(session: DebuggerSession, targets: Targets) {
    this.#session = session;
    this.#targets = targets;
    session.on("Network.responseReceived", ({ response }) => {
      if (!response.fromServiceWorker) return;
      this.hasServed = true;
      this.isNeeded ||= response.serviceWorkerResponseSource === "fallback-code";
    });
    targets.onEach(({ kind, sessionId }) =>
      this.#bypass && kind !== "service-worker"
        ? [session.send("Network.setBypassServiceWorker", { bypass: true }, sessionId)]
        : [],
    );
  }

  async bypass(bypass: boolean): Promise<void> {
    if (bypass === this.#bypass) return;
    this.#bypass = bypass;
    for (const sessionId of this.#targets.ofKind("page").filter(Boolean)) {
      void this.#session.tell("Network.setBypassServiceWorker", { bypass }, sessionId);
    }
    await this.#session.tell("Network.setBypassServiceWorker", { bypass });
  }
}
