/** Turns positions in the scripts that a page runs into positions in their sources. */
import {
  FlattenMap,
  isIgnored,
  LEAST_UPPER_BOUND,
  originalPositionFor,
  type TraceMap,
} from "@jridgewell/trace-mapping";
import type { Protocol } from "devtools-protocol";
import { fileOf } from "../../core/findings/source-file.ts";
import type { CodePosition, StackFrame } from "../../core/protocol/clues.ts";
import { noteGone } from "../../engine/driver/waiting.ts";
import type { DebuggerSession, SessionId } from "../cdp/debugger-session.ts";

type Script = Protocol.Debugger.ScriptParsedEvent;

/** A map that takes longer is done without, and the run goes on. */
const FETCH_MS = 5_000;

export class SourceMaps {
  readonly #session: DebuggerSession;
  readonly #origin: string | undefined;
  /** By session: the ids of the scripts that its process has listed. A reload in the same process may reuse them. */
  readonly #urlsById = new Map<SessionId, { isolate: string; urls: Map<string, string> }>();
  /** By session: the ids of the scripts that have made a request in its document. They spare the listing. */
  readonly #requesters = new Map<SessionId, Map<string, string>>();
  /** The sessions whose scripts have been listed since the page last ran new ones. */
  readonly #listed = new Set<SessionId>();
  /** By address, and then by first line: the inline scripts of a page share its address. */
  readonly #scripts = new Map<string, Map<number, Script>>();
  /** By the hash of their script. */
  readonly #maps = new Map<string, Promise<TraceMap | undefined>>();

  /** Maps are fetched from the origin of `pageUrl` only. */
  constructor(session: DebuggerSession, pageUrl: string) {
    this.#session = session;
    this.#origin = /^https?:/.test(pageUrl) ? new URL(pageUrl).origin : undefined;
    session.on("Runtime.executionContextCreated", () => this.expectNewScripts());
    session.on("Runtime.executionContextsCleared", (_, sessionId) => this.#requesters.set(sessionId, new Map()));
    session.on("Network.requestWillBeSent", ({ initiator }, sessionId) => {
      for (const { scriptId, url } of initiator.stack?.callFrames ?? [])
        if (url) this.#requesters.get(sessionId)?.set(scriptId, url);
    });
    session.on("Debugger.scriptParsed", (script, sessionId) => {
      const { scriptId, url, startLine } = script;
      this.#urlsById.get(sessionId)?.urls.set(scriptId, url);
      this.#scripts.set(url, (this.#scripts.get(url) ?? new Map()).set(startLine, script));
    });
  }

  /** The page may have run new scripts since they were last listed. */
  expectNewScripts(): void {
    this.#listed.clear();
  }

  async urlOf(scriptId: string, sessionId: SessionId): Promise<string | undefined> {
    const requester = this.#requesters.get(sessionId)?.get(scriptId);
    if (requester) return requester;
    const { id: isolate } = await this.#session.send("Runtime.getIsolateId", undefined, sessionId);
    const earlier = this.#urlsById.get(sessionId);
    const known = earlier?.isolate === isolate ? earlier : { isolate, urls: new Map<string, string>() };
    if (known !== earlier) this.#listed.delete(sessionId);
    this.#urlsById.set(sessionId, known);
    if (!known.urls.has(scriptId)) await this.#listScripts(sessionId);
    return known.urls.get(scriptId);
  }

  async place({ url, ...position }: StackFrame, sessionId?: SessionId): Promise<CodePosition> {
    if (!this.#scripts.has(url)) await this.#listScripts(sessionId);
    const { line, column } = position;
    const script = [...(this.#scripts.get(url)?.values() ?? [])].find(
      ({ startLine, endLine }) => startLine < line && line <= endLine + 1,
    );
    const map = script && (await this.#mapOf(script));
    if (script && map) {
      const inScript = {
        line: line - script.startLine,
        column: Math.max(column - 1 - (line === script.startLine + 1 ? script.startColumn : 0), 0),
      };
      const original = [undefined, LEAST_UPPER_BOUND]
        .map((bias) => originalPositionFor(map, { ...inScript, bias: bias as typeof LEAST_UPPER_BOUND | undefined }))
        .find(({ source }) => source !== null);
      if (original?.source) {
        const { source } = original;
        // A function's name in the script may be a minifier's.
        const place = { file: fileOf(source), line: original.line, column: original.column + 1 };
        return { ...place, isIgnored: isIgnored(map, source), isMapped: true };
      }
    }
    return { ...position, file: fileOf(url), isIgnored: false, isMapped: false };
  }

  /** Turning the domain on reports every script. It is off at other times, since it slows the page's loads. */
  async #listScripts(sessionId: SessionId): Promise<void> {
    if (this.#listed.has(sessionId)) return;
    this.#listed.add(sessionId);
    await this.#session.tell("Debugger.enable", { maxScriptsCacheSize: 0 }, sessionId);
    await this.#session.tell("Debugger.disable", undefined, sessionId);
  }

  #mapOf({ hash, url, sourceMapURL }: Script): Promise<TraceMap | undefined> | undefined {
    if (sourceMapURL && !this.#maps.has(hash)) this.#maps.set(hash, this.#load(sourceMapURL, url).catch(noteGone));
    return this.#maps.get(hash);
  }

  /** The worker asks, and not the page, whose requests are held after a key. */
  async #load(reference: string, scriptUrl: string): Promise<TraceMap | undefined> {
    const address = new URL(reference, scriptUrl);
    const isInline = address.protocol === "data:";
    if (!isInline && address.origin !== this.#origin) return undefined;
    const signal = AbortSignal.timeout(FETCH_MS);
    const response = await fetch(address, { credentials: "include", redirect: "error", signal });
    if (!response.ok) return undefined;
    const map = new FlattenMap(await response.text(), isInline ? scriptUrl : address.href);
    // The text of the sources is most of a map's size.
    map.sourcesContent = undefined;
    return map;
  }
}
