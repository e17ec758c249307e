/** Picks from the log what bears on one fault. */
import type { CauseSource } from "../../core/properties/property.ts";
import type { CauseLog, CauseQuestion, Clue, StackFrame } from "../../core/protocol/clues.ts";
import { findElement } from "../../core/protocol/find-element.ts";
import { frameworkHandlers, jQueryHandlers } from "./listeners.ts";
import { type Delivery, type Note, pathFrom, type ScriptLog, startScriptLog } from "./script-log.ts";

/** A listener that is further above an element than this is unlikely to be about it. */
const MOST_HOLDERS = 8;

/** A helper may do its work through another, or in a callback. */
const HELPER_DEPTH = 3;

const CLICKS = ["click", "mousedown", "pointerdown", "mouseup", "pointerup"];
const HOVERS = ["mouseenter", "mouseover", "pointerenter", "pointerover"];
const KEYS = ["keydown", "keyup", "keypress"];
/** Of the events that one action sets off, the most specific comes first. */
const OF_ACTION = ["submit", "click", "input", "change", ...KEYS];
const OF_TAB = ["focus", "focusin", ...KEYS];

const isPageWide = (node: Node | undefined): boolean =>
  node === document || node === document.documentElement || node === document.body;

const isHidden = (node: Node | undefined): boolean =>
  node instanceof Element && (!node.checkVisibility({ visibilityProperty: true }) || node.matches("[inert]"));

const siteOf = (frame: StackFrame | undefined): string => `${frame?.url} ${frame?.line} ${frame?.column}`;

/** Code that has changed several elements for several callers is a helper, such as an `addClass`. Its caller is the cause. */
function withoutHelpers(stack: StackFrame[], notes: Note[]): StackFrame[] {
  const isHelper = (depth: number): boolean => {
    const site = siteOf(stack[depth]);
    const through = notes.filter((note) => note.node && siteOf(note.stack[depth]) === site);
    const [nodes, callers] = [
      new Set(through.map(({ node }) => node)),
      new Set(through.map((note) => siteOf(note.stack[depth + 1]))),
    ];
    return depth + 1 < stack.length && nodes.size > 1 && callers.size > 1;
  };
  return stack.slice(Array.from({ length: HELPER_DEPTH }, (_, depth) => isHelper(depth)).lastIndexOf(true) + 1);
}

class Inquiry {
  /** The functions and elements that clues point to. */
  readonly objects: unknown[] = [];
  readonly #log: ScriptLog;
  readonly #notes: Note[];
  readonly #deliveries: Delivery[];
  readonly #target: Element | undefined;

  constructor(log: ScriptLog, { selector, since }: CauseQuestion) {
    this.#log = log;
    this.#notes = log.notes.filter(({ at }) => at >= since);
    this.#deliveries = log.deliveries.filter(({ at }) => at >= since);
    this.#target = findElement(selector);
  }

  /** Lists of clues, the likeliest list first. The clues of one list are equally likely. */
  cluesFrom(source: CauseSource): Clue[][] {
    const key = this.#deliveries.find(({ type }) => type === "keydown");
    if (source === "key") return [this.#heldKey(key)];
    if (source === "focus") return [this.#lastOnFocus()];
    if (source === "change") return [this.#changeOfTarget()];
    if (source === "key-listener") return this.#handling(KEYS, key?.path ?? pathFrom(this.#target));
    if (source === "click-listener") return this.#handling([...CLICKS, ...HOVERS], pathFrom(this.#target));
    const own = this.#deliveries.filter(({ input }) => input === key?.input);
    return (key?.key === "Tab" ? OF_TAB : OF_ACTION)
      .flatMap((type) => own.find((delivery) => delivery.type === type) ?? [])
      .flatMap(({ type, path, handlers }) => this.#handling([type], path, handlers));
  }

  #clueOf({ kind, event, listensOn, stack, node }: Note): Clue {
    return { kind, event, listensOn, stack: node ? withoutHelpers(stack, this.#log.notes) : stack };
  }

  #heldKey(key: Delivery | undefined): Clue[] {
    const held = this.#notes.filter(({ kind, input }) => kind.endsWith("-key") && input === key?.input);
    const first = held.find(({ kind }) => kind === "cancelled-key") ?? held[0];
    return first ? [this.#clueOf(first)] : [];
  }

  #lastOnFocus(): Clue[] {
    const hiding = this.#hiding();
    const last = this.#notes.findLast((note) => /-focus(ed)?$/.test(note.kind) || note === hiding);
    return last ? [{ ...this.#clueOf(last), kind: last === hiding ? "hid-focused" : last.kind }] : [];
  }

  /** Of the changes round a focused element that is now hidden, the one most likely to have hidden it. */
  #hiding(): Note | undefined {
    const aboveTarget = pathFrom(this.#target);
    const changes = this.#notes.filter(
      ({ node, focused }) =>
        !isPageWide(node) && (focused ? isHidden(focused) : aboveTarget.includes(node as Node) && isHidden(node)),
    );
    const doubt = ({ node, isAttribute }: Note): number => 2 * Number(!isHidden(node)) + Number(isAttribute === true);
    return changes.sort((a, b) => doubt(a) - doubt(b))[0];
  }

  /** The first change that the latest input made to the target itself or, failing that, round it or in it. */
  #changeOfTarget(): Clue[] {
    const target = this.#target;
    const above = pathFrom(target).filter((node) => !isPageWide(node));
    const changes = this.#log.notes.filter(
      ({ node }) => above.includes(node as Node) || target?.contains(node ?? null),
    );
    const latest = changes.filter(({ input }) => input === changes.at(-1)?.input);
    const first = latest.find(({ node }) => node === target) ?? latest[0];
    return first && !isPageWide(target) ? [this.#clueOf(first)] : [];
  }

  /** The listeners of the path's first element and the first thing that such an event made a script do; then its ancestors'. */
  #handling(types: string[], path: Node[], recorded?: unknown[][]): Clue[][] {
    const listenersAt = (node: Node, index: number): Clue[] => {
      const listener = { kind: "listener", listensOn: index === 0 ? "element" : "ancestor" } as const;
      const handlers = types.flatMap((event) =>
        [
          ...(recorded?.[index] ?? frameworkHandlers(node, event)),
          ...jQueryHandlers(node, path.slice(index + 1), event),
        ]
          .filter((handler) => typeof handler === "function")
          .map((handler): Clue => ({ ...listener, event, handler: this.objects.push(handler) - 1 })),
      );
      return [...handlers, { ...listener, listeners: { of: this.objects.push(node) - 1, events: types } }];
    };
    const [own = [], ...above] = path
      .filter((node, index) => index < MOST_HOLDERS && !isPageWide(node))
      .map(listenersAt);
    const effects = types.flatMap(
      (type) => this.#notes.find(({ event, node }) => event === type && !isPageWide(node)) ?? [],
    );
    const seen = effects.map((effect): Clue => ({ ...this.#clueOf(effect), kind: "listener" }));
    return [[...own, ...seen], ...above].filter((clues) => clues.length > 0);
  }
}

export function followCauses(lifeMs: number): CauseLog {
  const log = startScriptLog(lifeMs);
  const { stringify } = JSON;
  return {
    clues(question) {
      const inquiry = new Inquiry(log, question);
      return [stringify(question.sources.flatMap((source) => inquiry.cluesFrom(source))), ...inquiry.objects];
    },
    creators: (since) => log.deliveries.find(({ at, creators }) => at >= since && creators)?.creators ?? [],
  };
}
