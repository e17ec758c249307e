import type { Protocol } from "devtools-protocol";
import browser from "webextension-polyfill";
import { z } from "zod";
import { type Creator, checkedCreators } from "../../core/findings/component-source.ts";
import {
  type CauseQuestion,
  type Clue,
  type CodePosition,
  clueSchema,
  type PlacedClue,
  type StackFrame,
} from "../../core/protocol/clues.ts";
import type { CodeInspector } from "../../engine/driver/code-inspector.ts";
import { noteGone } from "../../engine/driver/waiting.ts";
import type { DebuggerSession } from "../cdp/debugger-session.ts";
import type { TopDocument } from "../cdp/top-document.ts";
import { SourceMaps } from "./source-maps.ts";

const SCRIPT = "/page-causes.js";
const OBJECT_GROUP = "tabwitness-causes";

/** An element that listens for more types than this is where a framework takes in all events. */
const MOST_TYPES = 25;
const MOST_LISTENERS = 4;
const MOST_WRAPPERS = 4;

const answerSchema = z.array(z.array(clueSchema));

/** Rejects when the run ends. */
type Guard = <T>(work: () => Promise<T>) => Promise<T>;

/** A document that goes away meanwhile, or a page that breaks our script, gives no clues and ends no run. */
export class DebuggerCodeInspector implements CodeInspector {
  readonly #session: DebuggerSession;
  readonly #maps: SourceMaps;
  readonly #guard: Guard;
  /** Where the script leaves its `CauseLog`. A page that is taken as it is may have one from an earlier run. */
  readonly #key = `Symbol.for("tabwitness.causes.${crypto.randomUUID()}")`;
  #source: Promise<string> | undefined;
  #isLogging = false;

  constructor(session: DebuggerSession, top: TopDocument, pageUrl: string, guard: Guard) {
    this.#session = session;
    this.#maps = new SourceMaps(session, pageUrl);
    this.#guard = guard;
    top.onCommit(() => {
      this.#isLogging = false;
      this.#maps.expectNewScripts(true);
    });
  }

  async logScripts(forMs: number): Promise<void> {
    this.#maps.expectNewScripts(false);
    if (this.#isLogging) return;
    this.#isLogging = true;
    this.#source ??= fetch(browser.runtime.getURL(SCRIPT)).then((response) => response.text());
    const wrapped = `((tabwitnessKey, tabwitnessLifeMs) => { ${await this.#source}\n})(${this.#key}, ${forMs})`;
    const expression = `${wrapped}\n//# sourceURL=${browser.runtime.getURL(SCRIPT)}`;
    await this.#guard(() => this.#session.tell("Runtime.evaluate", { expression, silent: true }));
  }

  async cluesTo(question: CauseQuestion): Promise<(() => Promise<PlacedClue[]>)[]> {
    const { lists = [], objectIds = [] } = (await this.#guard(() => this.#ask(question).catch(noteGone))) ?? {};
    const placeAll = async (clues: Clue[]): Promise<PlacedClue[]> => {
      const placed: PlacedClue[] = [];
      for (const clue of clues) {
        for (const { event, stack } of await this.#stacksOf(clue, objectIds)) {
          const positions: CodePosition[] = [];
          for (const frame of stack) positions.push(await this.#maps.place(frame));
          placed.push({ kind: clue.kind, event, listensOn: clue.listensOn, isListener: !clue.stack, positions });
        }
      }
      return placed;
    };
    return lists.map((clues) => async () => (await this.#guard(() => placeAll(clues).catch(noteGone))) ?? []);
  }

  async creatorsOfPressed(since: number): Promise<Creator[]> {
    const question = { expression: `window[${this.#key}].creators(${since})`, returnByValue: true, silent: true };
    const answer = await this.#guard(() => this.#session.send("Runtime.evaluate", question).catch(noteGone));
    return checkedCreators(answer?.result.value);
  }

  place(frame: StackFrame): Promise<CodePosition | undefined> {
    return this.#guard(() => this.#maps.place(frame).catch(noteGone));
  }

  async #ask(question: CauseQuestion): Promise<{ lists: Clue[][]; objectIds: (string | undefined)[] } | undefined> {
    const session = this.#session;
    await session.send("Runtime.releaseObjectGroup", { objectGroup: OBJECT_GROUP });
    const { result, exceptionDetails } = await session.send("Runtime.evaluate", {
      expression: `window[${this.#key}].clues(${JSON.stringify(question)})`,
      objectGroup: OBJECT_GROUP,
      silent: true,
    });
    if (exceptionDetails || !result.objectId) return noteGone(exceptionDetails?.exception?.description);
    const items = await session.send("Runtime.getProperties", { objectId: result.objectId, ownProperties: true });
    const [json, ...objects] = items.result.map(({ value }) => value);
    return { lists: answerSchema.parse(JSON.parse(json?.value)), objectIds: objects.map((each) => each?.objectId) };
  }

  async #stacksOf(
    { event, stack, handler, listeners }: Clue,
    objectIds: (string | undefined)[],
  ): Promise<{ event?: string; stack: StackFrame[] }[]> {
    if (stack) return [{ event, stack }];
    const objectId = objectIds[listeners?.of ?? handler ?? -1];
    if (!objectId) return [];
    if (!listeners) return [{ event, stack: await this.#startOf(objectId) }];
    const { listeners: all } = await this.#session.send("DOMDebugger.getEventListeners", { objectId });
    if (new Set(all.map(({ type }) => type)).size > MOST_TYPES) return [];
    const wanted = listeners.events.flatMap((name) => all.filter(({ type }) => type === name));
    const stacks = [];
    for (const { type, handler: listener } of wanted.slice(0, MOST_LISTENERS))
      stacks.push({ event: type, stack: await this.#startOf(listener?.objectId) });
    return stacks;
  }

  /** Where a function begins, as a stack of one frame. */
  async #startOf(objectId: string | undefined, depth = MOST_WRAPPERS): Promise<StackFrame[]> {
    if (!objectId) return [];
    const own = await this.#session.send("Runtime.getProperties", { objectId, ownProperties: true });
    const slot = (name: string): Protocol.Runtime.RemoteObject | undefined =>
      [...own.result, ...(own.internalProperties ?? [])].find((each) => each.name === name)?.value;
    // Vue listens with a function that holds the handler as its `value`.
    const inner = slot("[[TargetFunction]]") ?? slot("value");
    const { value: location } = slot("[[FunctionLocation]]") ?? {};
    if (inner?.type === "function" && depth > 0) return this.#startOf(inner.objectId, depth - 1);
    const url = location && (await this.#maps.urlOf(location.scriptId));
    const isPages = url && !url.startsWith("chrome-extension:");
    return isPages ? [{ url, line: location.lineNumber + 1, column: location.columnNumber + 1 }] : [];
  }
}
