import { z } from "zod";
import { PAGE_GUARD_KEY, type PageReport, type PageRules } from "../../core/guard/page-rules.ts";
import { noteGone, settlesWithin } from "../../engine/driver/waiting.ts";
import type { DebuggerSession, SessionId } from "../cdp/debugger-session.ts";
import { CHILD_WAIT_MS, type Targets } from "../cdp/targets.ts";
import type { TopDocument } from "../cdp/top-document.ts";
import type { EffectLog } from "./effect-log.ts";
import type { Posture } from "./posture.ts";
import { WARNINGS } from "./warnings.ts";

const reportSchema: z.ZodType<PageReport> = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("blocked-write"), method: z.string().max(32), url: z.string() }),
  z.object({ kind: z.literal("navigation"), url: z.string(), held: z.boolean() }),
  z.object({ kind: z.enum(["window", "download", "print", "clipboard", "external-protocol"]) }),
  z.object({ kind: z.literal("risk"), risk: z.enum(["offline-queue", "shared-worker"]) }),
]);

function readReport(payload: string): PageReport | undefined {
  try {
    return reportSchema.parse(JSON.parse(payload));
  } catch (error) {
    return noteGone(error);
  }
}

/** Keeps the guard in each frame's main world told of the rules, and hears what it held back. */
export class PageGuardLink {
  readonly #session: DebuggerSession;
  readonly #top: TopDocument;
  readonly #posture: Posture;
  readonly #log: EffectLog;
  readonly #worlds = new Map<SessionId, Set<number>>();

  constructor(session: DebuggerSession, targets: Targets, top: TopDocument, posture: Posture, log: EffectLog) {
    this.#session = session;
    this.#top = top;
    this.#posture = posture;
    this.#log = log;
    session.on("Runtime.executionContextCreated", ({ context }, sessionId) => {
      if (!context.auxData?.isDefault || targets.kindOf(sessionId) !== "page") return;
      this.#worlds.set(sessionId, (this.#worlds.get(sessionId) ?? new Set<number>()).add(context.id));
      void this.#tell(sessionId, context.id);
    });
    session.on("Runtime.executionContextDestroyed", ({ executionContextId }, sessionId) => {
      this.#worlds.get(sessionId)?.delete(executionContextId);
    });
    session.on("Runtime.executionContextsCleared", (_, sessionId) => this.#worlds.delete(sessionId));
    session.on("Target.detachedFromTarget", ({ sessionId }) => this.#worlds.delete(sessionId));
  }

  async tellAll(): Promise<void> {
    await Promise.all(
      [...this.#worlds].map(([sessionId, contexts]) => {
        const told = Promise.all([...contexts].map((contextId) => this.#tell(sessionId, contextId)));
        return sessionId === undefined ? told : settlesWithin(CHILD_WAIT_MS, told);
      }),
    );
  }

  hear(payload: string): void {
    const report = readReport(payload);
    if (!report) return;
    if (report.kind === "blocked-write") this.#log.blockedWrite(report.method, report.url);
    else if (report.kind === "risk") this.#posture.allowWrites || this.#log.warn(WARNINGS[report.risk]);
    else if (report.kind !== "navigation") this.#log.add(report);
    else {
      this.#log.navigation(report.url, report.held);
      if (!report.held) this.#top.expect();
    }
  }

  #tell(sessionId: SessionId, contextId: number): Promise<void> {
    const { armed, hold, origins, allowWrites, allowRequests } = this.#posture;
    const rules: PageRules | null = armed ? { hold, origins, allowWrites, allowRequests } : null;
    const expression = `this["${PAGE_GUARD_KEY}"].setRules(${JSON.stringify(rules)})`;
    return this.#session.tell("Runtime.evaluate", { expression, contextId, silent: true }, sessionId);
  }
}
