import type { DebuggerSession } from "./debugger-session.ts";
import type { Realm } from "./start-scripts.ts";
import type { Targets } from "./targets.ts";

export interface World extends Realm {
  /** Absent for a worker. */
  frameId?: string;
}

/** Where the page's own scripts run: the main world of each frame's present document, and each dedicated worker. */
export class Worlds {
  #all: World[] = [];

  constructor(session: DebuggerSession, targets: Targets) {
    session.on("Runtime.executionContextCreated", ({ context: { id, auxData } }, sessionId) => {
      if (auxData?.isDefault || targets.kindOf(sessionId) === "worker")
        this.#all = [...this.#all, { sessionId, contextId: id, frameId: auxData?.frameId }];
    });
    session.on("Runtime.executionContextDestroyed", ({ executionContextId }, from) =>
      this.#forget(({ sessionId, contextId }) => sessionId === from && contextId === executionContextId),
    );
    session.on("Runtime.executionContextsCleared", (_, from) => this.#forget(({ sessionId }) => sessionId === from));
    session.on("Target.detachedFromTarget", (target) =>
      this.#forget(({ sessionId }) => sessionId === target.sessionId),
    );
  }

  get all(): readonly World[] {
    return this.#all;
  }

  ofFrame(frameId: string | undefined): World | undefined {
    return this.#all.findLast((world) => frameId !== undefined && world.frameId === frameId);
  }

  #forget(isGone: (world: World) => boolean): void {
    this.#all = this.#all.filter((world) => !isGone(world));
  }
}
