import { z } from "zod";
import { PAGE_GUARD_KEY, type PageGuard, type PageReport, type PageRules } from "../../core/guard/page-rules.ts";
import { recordingSchema, requestSchema } from "../../core/guard/recordings.ts";
import { noteGone } from "../../engine/driver/waiting.ts";
import type { DebuggerSession } from "../cdp/debugger-session.ts";
import { type Realm, type StartScripts, unlessHung } from "../cdp/start-scripts.ts";
import type { Worlds } from "../cdp/worlds.ts";

const reportSchema: z.ZodType<PageReport> = z.discriminatedUnion("kind", [
  z.object({
    kind: z.enum(["held", "awaited"]),
    request: requestSchema,
    id: z.int().optional(),
    inBackground: z.boolean().optional(),
  }),
  z.object({ kind: z.literal("passed"), request: requestSchema }),
  z.object({ kind: z.literal("recorded"), recording: recordingSchema }),
  z.object({ kind: z.literal("connected"), to: z.enum(["store", "service-worker"]) }),
  z.object({ kind: z.literal("cookie"), host: z.string(), change: z.tuple([z.string(), z.string().nullable()]) }),
  z.object({ kind: z.literal("uncopied"), store: z.string() }),
  z.object({ kind: z.literal("navigation"), url: z.string(), held: z.boolean() }),
  z.object({ kind: z.enum(["window", "download", "print", "clipboard", "external-protocol"]) }),
]);

function readReport(payload: string): PageReport | undefined {
  try {
    return reportSchema.parse(JSON.parse(payload));
  } catch (error) {
    return noteGone(error);
  }
}

const GUARD = `this["${PAGE_GUARD_KEY}"]`;

/** A new top document has had no input, whatever the last one had. */
const rulesScript = (rules: PageRules): string =>
  `${GUARD}.setRules({ ...${JSON.stringify(rules)}, ...(this.top === this && { armed: false }) })`;

/** Speaks to the guard in each frame's main world and in each dedicated worker. */
export class PageGuardLink {
  readonly #session: DebuggerSession;
  readonly #scripts: StartScripts;
  readonly #worlds: Worlds;

  constructor(session: DebuggerSession, worlds: Worlds, scripts: StartScripts) {
    this.#session = session;
    this.#scripts = scripts;
    this.#worlds = worlds;
  }

  get realms(): readonly Realm[] {
    return this.#worlds.all;
  }

  /** The guard goes in last, so that a request which it holds never reaches the hook. */
  async install(rules: PageRules, onReport: (report: PageReport, realm: Realm) => void): Promise<void> {
    const onMessage = (payload: string, realm: Realm): void => {
      const report = readReport(payload);
      if (report) onReport(report, realm);
    };
    await this.#scripts.add({ file: "/page-guard.js", inWorkers: true, onMessage });
    this.#scripts.addEpilogue(rulesScript(rules));
  }

  /** For the documents and workers to come. */
  prepare(rules: PageRules): Promise<void> {
    return this.#scripts.setEpilogue(rulesScript(rules));
  }

  /** For those that are there, too. */
  async tell(rules: PageRules): Promise<void> {
    await Promise.all([this.prepare(rules), this.callAll("setRules", rules)]);
  }

  async callAll<M extends keyof PageGuard>(method: M, ...args: Parameters<PageGuard[M]>): Promise<void> {
    await Promise.all(this.realms.map((realm) => unlessHung(realm.sessionId, this.call(realm, method, ...args))));
  }

  /** Resolves to nothing if the frame or worker has gone. */
  async call<M extends keyof PageGuard>(
    { sessionId, contextId }: Realm,
    method: M,
    ...args: Parameters<PageGuard[M]>
  ): Promise<Awaited<ReturnType<PageGuard[M]>> | undefined> {
    const expression = `${GUARD}.${method}(...${JSON.stringify(args)})`;
    const command = {
      expression,
      contextId,
      silent: true,
      disableBreaks: true,
      awaitPromise: true,
      returnByValue: true,
    };
    return (await this.#session.send("Runtime.evaluate", command, sessionId).catch(noteGone))?.result.value;
  }
}
