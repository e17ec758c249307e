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
import type { DebuggerSession, SessionId } from "../cdp/debugger-session.ts";
import { unlessHung } from "../cdp/start-scripts.ts";
import type { TopDocument } from "../cdp/top-document.ts";
import type { World, Worlds } from "../cdp/worlds.ts";
import { type Listener, Listeners } from "./listeners.ts";
import { SourceMaps } from "./source-maps.ts";

const SCRIPT = "/page-causes.js";
const OBJECT_GROUP = "tabwitness-causes";
const MOST_FRAMES = 30;

/** Lists of clues, or the rest of the selector if that leads into a frame. */
const answerSchema = z.union([z.array(z.array(clueSchema)), z.string()]);

/** Rejects when the run ends. */
type Guard = <T>(work: () => Promise<T>) => Promise<T>;

interface Answer {
  sessionId: SessionId;
  lists: Clue[][];
  objectIds: (string | undefined)[];
}

/** A document that goes away meanwhile, or a page that breaks our script, gives no clues and ends no run. */
export class DebuggerCodeInspector implements CodeInspector {
  readonly #session: DebuggerSession;
  readonly #top: TopDocument;
  readonly #maps: SourceMaps;
  readonly #guard: Guard;
  readonly #worlds: Worlds;
  readonly #followed = new WeakSet<World>();
  /** Where the script leaves its `CauseLog`. A page that is taken as it is may have one from an earlier run. */
  readonly #key = `Symbol.for("tabwitness.causes.${crypto.randomUUID()}")`;
  #source: Promise<string> | undefined;

  constructor(session: DebuggerSession, top: TopDocument, worlds: Worlds, pageUrl: string, guard: Guard) {
    this.#session = session;
    this.#top = top;
    this.#maps = new SourceMaps(session, pageUrl);
    this.#guard = guard;
    this.#worlds = worlds;
  }

  async logScripts(forMs: number): Promise<void> {
    this.#maps.expectNewScripts();
    const frames = this.#worlds.all.filter(({ frameId }) => frameId).slice(0, MOST_FRAMES);
    const fresh = frames.filter((world) => !this.#followed.has(world));
    if (fresh.length === 0) return;
    const follow = (world: World): Promise<unknown> => {
      this.#followed.add(world);
      return unlessHung(world.sessionId, this.#evaluate(world, `follow(${forMs})`).catch(noteGone));
    };
    await this.#guard(() => Promise.all(fresh.map(follow)));
  }

  async cluesTo(question: CauseQuestion): Promise<(() => Promise<PlacedClue[]>)[]> {
    const answer = await this.#guard(() => this.#ask(this.#top.frameId, question).catch(noteGone));
    if (!answer) return [];
    return answer.lists.map(
      (clues) => async () => (await this.#guard(() => this.#placeAll(clues, answer).catch(noteGone))) ?? [],
    );
  }

  async creatorsOfPressed(since: number): Promise<Creator[]> {
    const world = this.#worlds.ofFrame(this.#top.frameId);
    const answer =
      world && (await this.#guard(() => this.#evaluate(world, `creators(${since})`, true).catch(noteGone)));
    return checkedCreators(answer?.value);
  }

  place(frame: StackFrame): Promise<CodePosition | undefined> {
    return this.#guard(() => this.#maps.place(frame).catch(noteGone));
  }

  /** Calls a method of the document's `CauseLog`, which is made if there is none. */
  async #evaluate(
    { sessionId, contextId }: World,
    call: string,
    returnByValue = false,
  ): Promise<{ value?: unknown; objectId?: string }> {
    const url = browser.runtime.getURL(SCRIPT);
    this.#source ??= fetch(url).then((response) => response.text());
    const log = `((tabwitnessKey) => { if (!window[tabwitnessKey]) { ${await this.#source}\n} return window[tabwitnessKey]; })`;
    const expression = `${log}(${this.#key}).${call}\n//# sourceURL=${url}`;
    const question = { expression, contextId, returnByValue, objectGroup: OBJECT_GROUP, silent: true };
    const { result, exceptionDetails } = await this.#session.send("Runtime.evaluate", question, sessionId);
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description);
    return result;
  }

  async #ask(frameId: string | undefined, question: CauseQuestion): Promise<Answer | undefined> {
    const session = this.#session;
    const world = this.#worlds.ofFrame(frameId);
    if (!world) return undefined;
    const { sessionId } = world;
    await session.send("Runtime.releaseObjectGroup", { objectGroup: OBJECT_GROUP }, sessionId);
    const { objectId = "" } = await this.#evaluate(world, `clues(${JSON.stringify(question)})`);
    const items = await session.send("Runtime.getProperties", { objectId, ownProperties: true }, sessionId);
    const [json, ...objects] = items.result.map(({ value }) => value);
    const [said, objectIds] = [answerSchema.parse(JSON.parse(json?.value)), objects.map((each) => each?.objectId)];
    if (typeof said !== "string") return { sessionId, lists: said, objectIds };
    const { node } = await session.send("DOM.describeNode", { objectId: objectIds[0] }, sessionId);
    return node.frameId === frameId ? undefined : this.#ask(node.frameId, { ...question, selector: said });
  }

  async #placeAll(clues: Clue[], answer: Answer): Promise<PlacedClue[]> {
    const placed: PlacedClue[] = [];
    for (const clue of clues) {
      for (const { event, stack } of clue.stack ? [clue] : await this.#listenersOf(clue, answer)) {
        const positions: CodePosition[] = [];
        for (const frame of stack ?? []) positions.push(await this.#maps.place(frame, answer.sessionId));
        placed.push({ kind: clue.kind, event, listensOn: clue.listensOn, isListener: !clue.stack, positions });
      }
    }
    return placed;
  }

  /** Where each begins, as a stack of one frame. */
  async #listenersOf(
    { event, listensOn, handler, listeners }: Clue,
    { sessionId, objectIds }: Answer,
  ): Promise<Pick<Clue, "event" | "stack">[]> {
    const finder = new Listeners(this.#session, sessionId);
    const objectAt = (index = -1): string => objectIds[index] ?? "";
    const found: ((Listener & { event?: string }) | undefined)[] = listeners
      ? await finder.on(objectAt(listeners.on), listeners.events, objectAt(listeners.for), listensOn === "document")
      : [await finder.unwrap(objectAt(handler))];
    const stacks = [];
    for (const { location, event: heard = event } of found.filter((each) => each !== undefined)) {
      const url = await this.#maps.urlOf(location.scriptId, sessionId);
      if (!url || url.startsWith("chrome-extension:")) continue;
      stacks.push({
        event: heard,
        stack: [{ url, line: location.lineNumber + 1, column: (location.columnNumber ?? 0) + 1 }],
      });
    }
    return stacks;
  }
}
