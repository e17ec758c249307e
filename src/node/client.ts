import { setTimeout as sleep } from "node:timers/promises";
import type { CDPSession } from "puppeteer-core";
import { type Client, type Command, NODE_BINDING, type Replies, type WorkerEvent } from "../core/protocol/commands.ts";

/** What a browser driver gives us of the extension's service worker. */
export interface WorkerLink {
  /** Resolves to the expression's awaited value. */
  evaluate(expression: string): Promise<unknown>;
  /** Defines `NODE_BINDING` in the worker. */
  listen(listener: (payload: string) => void): Promise<void>;
  /** Aborted when the worker or the browser is gone. */
  lost: AbortSignal;
}

export interface NodeClient extends Client {
  /** The extension's id for the tab that has this DevTools target id. */
  tabIdOf(targetId: string): Promise<number>;
  lost: AbortSignal;
}

/** The worker can be attached to before its script has run. */
const START_POLL_MS = 20;
const START_TIMEOUT_MS = 30_000;

export async function connectClient({ evaluate, listen, lost }: WorkerLink): Promise<NodeClient> {
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await evaluate(`"tabwitness" in globalThis`))) {
    if (Date.now() > deadline) throw new Error("The extension's service worker did not start.");
    await sleep(START_POLL_MS);
  }
  const listeners = new Set<(event: WorkerEvent) => void>();
  await listen((payload) => {
    const event = JSON.parse(payload) as WorkerEvent;
    for (const listener of [...listeners]) listener(event);
  });

  return {
    lost,
    async send<C extends Command>(command: C): Promise<Replies[C["command"]]> {
      const { reply, error } = (await evaluate(
        `(async () => tabwitness.send(${JSON.stringify(command)}))().then((reply) => ({ reply }), (error) => ({ error: String(error?.message ?? error) }))`,
      )) as { reply: Replies[C["command"]]; error?: string };
      if (error !== undefined) throw new Error(error);
      return reply;
    },
    subscribe(listener): () => void {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    async tabIdOf(targetId): Promise<number> {
      const targets = (await evaluate("chrome.debugger.getTargets()")) as chrome.debugger.TargetInfo[];
      const tabId = targets.find(({ id }) => id === targetId)?.tabId;
      if (tabId === undefined) throw new Error("The extension cannot see this tab.");
      return tabId;
    },
  };
}

/** An attached DevTools session also keeps the worker from being stopped for idleness. */
export function linkBySession(session: CDPSession, lost: AbortSignal): WorkerLink {
  return {
    lost,
    async evaluate(expression): Promise<unknown> {
      const { result, exceptionDetails } = await session.send("Runtime.evaluate", {
        expression,
        awaitPromise: true,
        returnByValue: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
      return result.value;
    },
    async listen(listener): Promise<void> {
      session.on("Runtime.bindingCalled", ({ name, payload }) => name === NODE_BINDING && listener(payload));
      await session.send("Runtime.addBinding", { name: NODE_BINDING });
    },
  };
}
