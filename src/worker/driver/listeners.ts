/** Finds the functions that listen for an element's events, behind the wrappers that libraries put round them. */
import type { Protocol } from "devtools-protocol";
import type { DebuggerSession, SessionId } from "../cdp/debugger-session.ts";

type Remote = Protocol.Runtime.RemoteObject;
type Slots = Map<string, Remote | undefined>;

/** A function that listens for more types than this on one element only hands events on. */
const MOST_TYPES = 8;
const MOST_LISTENERS = 40;
const MOST_WRAPPERS = 4;

export interface Listener {
  /** Where the function begins. */
  location: Protocol.Debugger.Location;
  /** Its wrapper calls it only for the elements that match one of these. */
  selectors: string[];
}

/** The names that a function calls with its first argument, or by `call` or `apply`. */
export function calleesOf(source: string): string[] {
  const [, bare, inBrackets] = /^(?:async\s+)?(?:([\w$]+)\s*=>|[^(]*\(\s*(?:\.\.\.)?([\w$]+))/.exec(source) ?? [];
  return [...source.matchAll(/(?<![\w$.])(?!function\b|async\b)([\w$]+)(\.call|\.apply)?\((?=([^()]*))/g)]
    .filter(
      ([, , indirect, args = ""]) => indirect || args.split(/[^\w$]+/).includes(bare ?? inBrackets ?? "arguments"),
    )
    .map(([, name = ""]) => name);
}

export class Listeners {
  readonly #session: DebuggerSession;
  readonly #sessionId: SessionId;

  constructor(session: DebuggerSession, sessionId: SessionId) {
    this.#session = session;
    this.#sessionId = sessionId;
  }

  /** Those on `holder` that hear of `element`. On the document, only one that names the element by a selector counts. */
  async on(
    holder: string,
    events: string[],
    element: string,
    isDocument: boolean,
  ): Promise<(Listener & { event: string })[]> {
    const { listeners } = await this.#session.send(
      "DOMDebugger.getEventListeners",
      { objectId: holder },
      this.#sessionId,
    );
    const bySite = Map.groupBy(listeners, (each) => `${each.scriptId} ${each.lineNumber} ${each.columnNumber}`);
    const specific = [...bySite.values()].filter(
      (alike) => isDocument || new Set(alike.map(({ type }) => type)).size <= MOST_TYPES,
    );
    const wanted = events.flatMap((event) => specific.flat().filter(({ type }) => type === event));
    const found = [];
    for (const { type, handler } of wanted.slice(0, MOST_LISTENERS)) {
      const listener = await this.unwrap(handler?.objectId);
      if (listener && (listener.selectors.length > 0 ? await this.#isIn(element, listener.selectors) : !isDocument))
        found.push({ ...listener, event: type });
    }
    return found;
  }

  async unwrap(objectId: string | undefined, depth = MOST_WRAPPERS): Promise<Listener | undefined> {
    const slots = await this.#slotsOf(objectId);
    const location = slots.get("[[FunctionLocation]]")?.value;
    const wrapped = depth > 0 ? await this.#wrappedBy(objectId, slots) : undefined;
    const inner = wrapped && (await this.unwrap(wrapped.objectId, depth - 1));
    if (inner) return { ...inner, selectors: [...wrapped.selectors, ...inner.selectors] };
    return location && { location, selectors: [] };
  }

  /** A wrapper passes its event on to a function that it was given, and that so has a name of its own. */
  async #wrappedBy(
    objectId: string | undefined,
    slots: Slots,
  ): Promise<{ objectId?: string; selectors: string[] } | undefined> {
    // Vue listens with a function that holds the handler as its `value`.
    const held = slots.get("[[TargetFunction]]") ?? slots.get("value");
    if (held?.type === "function") return { objectId: held.objectId, selectors: [] };
    if (!objectId) return undefined;
    const source = String(await this.#call(objectId, "function () { return String(this); }"));
    const callees = calleesOf(source);
    const scope = (await this.#slotsOf(slots.get("[[Scopes]]")?.objectId)).get("0");
    if (callees.length === 0 || !/^(?:Closure|Block)/.test(scope?.description ?? "")) return undefined;
    const variables = await this.#slotsOf(scope?.objectId);
    const names = new Set(source.split(/[^\w$]+/));
    const selectors = [...variables]
      .filter(([name, each]) => names.has(name) && each?.type === "string" && /[.#[]/.test(each.value))
      .map(([, each]) => each?.value);
    for (const name of callees) {
      const callee = variables.get(name);
      if (callee?.type === "function" && (await this.#slotsOf(callee.objectId)).get("name")?.value !== name)
        return { objectId: callee.objectId, selectors };
    }
    return undefined;
  }

  async #isIn(element: string, selectors: string[]): Promise<boolean> {
    // `:is` forgives what is no selector.
    const declaration = "function (selector) { return this.closest(selector) !== null; }";
    return (await this.#call(element, declaration, `:is(${selectors.join()}):not(html, body)`)) === true;
  }

  async #call(objectId: string, functionDeclaration: string, value?: string): Promise<unknown> {
    const call = { objectId, functionDeclaration, arguments: [{ value }], returnByValue: true, silent: true };
    return (await this.#session.send("Runtime.callFunctionOn", call, this.#sessionId)).result.value;
  }

  async #slotsOf(objectId: string | undefined): Promise<Slots> {
    if (!objectId) return new Map();
    const own = await this.#session.send("Runtime.getProperties", { objectId, ownProperties: true }, this.#sessionId);
    return new Map([...own.result, ...(own.internalProperties ?? [])].map(({ name, value }) => [name, value]));
  }
}
