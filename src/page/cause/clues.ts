/** Picks from the log what bears on one fault. */
import type { CauseSource } from "../../core/properties/property.ts";
import type { CauseLog, CauseQuestion, Clue, StackFrame } from "../../core/protocol/clues.ts";
import { findElement } from "../../core/protocol/find-element.ts";
import { frameworkHandlers, jQueryHandlers } from "./listeners.ts";
import { type Delivery, isPageWide, type Note, pathFrom, type ScriptLog, startScriptLog } from "./script-log.ts";

/** A listener that is further above an element than this is unlikely to be about it. */
const MOST_HOLDERS = 8;

/** A helper may do its work through another, or in a callback. */
const HELPER_DEPTH = 3;

const RELEASES = ["mouseup", "pointerup"];
const CLICKS = ["click", "mousedown", "pointerdown", ...RELEASES];
const HOVERS = ["mouseenter", "mouseover", "pointerenter", "pointerover"];
const POINTER = [...CLICKS, ...HOVERS];
const KEYS = ["keydown", "keyup", "keypress"];
/** Of the events that one action sets off, the most specific comes first. */
const OF_ACTION = ["submit", "click", "input", "change", ...KEYS];
const OF_TAB = ["focus", "focusin", ...KEYS];

const NATIVE_CONTROL = "a[href], button, input, select, summary, textarea";

/** A control may be transparent by design, so `opacityProperty` is only for what holds one. */
const isHidden = (node: Node | undefined, opacityProperty = false): boolean =>
  node instanceof Element &&
  (!node.checkVisibility({ visibilityProperty: true, opacityProperty }) || node.matches("[inert]"));

function canHaveHidden({ node, through }: Note): boolean {
  if (through !== "style") return !through;
  return /\b(?:display: none|visibility: hidden)/.test((node as Element).getAttribute("style") ?? "");
}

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
  // Not by `Array.from`, which the page may have redefined.
  return stack.slice([...Array(HELPER_DEPTH).keys()].map(isHelper).lastIndexOf(true) + 1);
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
    if (source === "change") return [this.#cluesOf(this.#changeOfTarget())];
    if (source === "component") return [this.#customElement()];
    if (source === "layer-listener") return [...this.#handling(KEYS, pathFrom(this.#target)), this.#addedWithTarget()];
    if (source === "key-listener") return this.#handling(KEYS, key?.path ?? pathFrom(this.#target));
    // Of a composite, it is the item with focus that takes the click.
    const clicked = key?.path.includes(this.#target as Node) ? key.path : pathFrom(this.#target);
    if (source === "click-listener") return [this.#hoverThatShows(), ...this.#handling(POINTER, clicked)];
    const own = this.#deliveries.filter(({ input }) => input === key?.input);
    const handlers = (key?.key === "Tab" ? OF_TAB : OF_ACTION)
      .flatMap((type) => own.find((delivery) => delivery.type === type) ?? [])
      .flatMap(({ type, path, handlers }) => this.#handling([type], path, handlers));
    // A router may answer with no listener of its own, and draw the view later.
    const effect = this.#notes.find(
      ({ input, node, inBackground }) => input === key?.input && node && !isPageWide(node) && !inBackground,
    );
    return [...handlers, this.#cluesOf(effect, "listener")];
  }

  #cluesOf(note: Note | undefined, kind = note?.kind): Clue[] {
    if (!note || !kind) return [];
    const { event, listensOn, stack, node } = note;
    return [{ kind, event, listensOn, stack: node ? withoutHelpers(stack, this.#log.notes) : stack }];
  }

  #indexOf(object: unknown): number {
    return this.objects.push(object) - 1;
  }

  #heldKey(key: Delivery | undefined): Clue[] {
    const held = this.#notes.filter(({ kind, input }) => kind.endsWith("-key") && input === key?.input);
    return this.#cluesOf(held.find(({ kind }) => kind === "cancelled-key") ?? held[0]);
  }

  #lastOnFocus(): Clue[] {
    const hiding = this.#hiding();
    const last = this.#notes.findLast((note) => /-focus(ed)?$/.test(note.kind) || note === hiding);
    return this.#cluesOf(last, last === hiding ? "hid-focused" : last?.kind);
  }

  /** Of the changes round a focused element that is now hidden, the one most likely to have hidden it. */
  #hiding(): Note | undefined {
    const aboveTarget = pathFrom(this.#target);
    const changes = this.#notes.filter(
      ({ node, focused }) =>
        !isPageWide(node) &&
        (focused ? isHidden(focused) : aboveTarget.includes(node as Node) && isHidden(node, node !== this.#target)),
    );
    const doubt = (note: Note): number => 2 * Number(!isHidden(note.node)) + Number(!canHaveHidden(note));
    return changes.sort((a, b) => doubt(a) - doubt(b))[0];
  }

  /** The first change that the latest input made to the target itself or, failing that, round it or in it. */
  #changeOfTarget(): Note | undefined {
    const target = this.#target;
    const above = pathFrom(target).filter((node) => !isPageWide(node));
    const changes = this.#log.notes.filter(
      ({ node }) => above.includes(node as Node) || target?.contains(node ?? null),
    );
    const latest = changes.filter(({ input }) => input === changes.at(-1)?.input);
    return isPageWide(target) ? undefined : (latest.find(({ node }) => node === target) ?? latest[0]);
  }

  /** A layer often listens on the whole page for as long as it is open. */
  #addedWithTarget(): Clue[] {
    const shown = this.#changeOfTarget();
    return this.#log.keyListeners
      .filter(({ input }) => input === shown?.input)
      .map(({ handler }) => ({
        kind: "listener",
        event: "keydown",
        listensOn: "document",
        handler: this.#indexOf(handler),
      }));
  }

  /** A native control needs no key listener. What keeps it from the keyboard is that only hovering shows it. */
  #hoverThatShows(): Clue[] {
    if (!this.#target?.matches(NATIVE_CONTROL)) return [];
    const path = pathFrom(this.#target).filter((node) => !isPageWide(node));
    const showing = this.#log.notes.findLast(
      ({ event = "", node }) => HOVERS.includes(event) && path.includes(node as Node),
    );
    return this.#cluesOf(showing, "listener");
  }

  /** The one whose shadow root holds the target. */
  #customElement(): Clue[] {
    const root = this.#target?.getRootNode();
    if (!(root instanceof ShadowRoot) || !root.host.localName.includes("-")) return [];
    return [{ kind: "component", handler: this.#indexOf(Reflect.get(root.host, "render") ?? root.host.constructor) }];
  }

  /** The listeners of the path's first element and the first thing that such an event made a script do; then its ancestors'. */
  #handling(types: string[], path: Node[], recorded?: unknown[][]): Clue[][] {
    const listenersOn = (node: Node): Clue["listeners"] => ({
      on: this.#indexOf(node),
      for: this.#indexOf(path[0]),
      events: types,
    });
    const listenersAt = (node: Node, index: number): Clue[] => {
      const listener = { kind: "listener", listensOn: index === 0 ? "element" : "ancestor" } as const;
      const handlers = types.flatMap((event) =>
        [
          ...(recorded?.[index] ?? frameworkHandlers(node, event)),
          ...jQueryHandlers(node, path.slice(index + 1), event),
        ]
          .filter((handler) => typeof handler === "function")
          .map((handler): Clue => ({ ...listener, event, handler: this.#indexOf(handler) })),
      );
      return [...handlers, { ...listener, listeners: listenersOn(node) }];
    };
    const [own = [], ...above] = path
      .filter((node, index) => index < MOST_HOLDERS && !isPageWide(node))
      .map(listenersAt);
    // What follows the release of a button is mostly tidying up.
    const effects = types
      .filter((type) => !RELEASES.includes(type))
      .flatMap((type) => this.#notes.find(({ event, node }) => event === type && !isPageWide(node)) ?? []);
    const seen = effects.flatMap((effect) => this.#cluesOf(effect, "listener"));
    // Of a click, the listener itself is wanted, since a key must do all that it does.
    if (types === POINTER) for (const clue of seen) clue.stack = clue.stack?.toReversed();
    const delegated: Clue[] = path[0]
      ? [{ kind: "listener", listensOn: "document", listeners: listenersOn(document) }]
      : [];
    return [[...own, ...seen], ...above, delegated];
  }
}

/** The frame that a selector leads into, with the rest of the selector. */
function frameOn(selector: string): [rest: string, frame: Element] | undefined {
  const parts = selector.split(" >>> ");
  for (let length = 1; length < parts.length; length++) {
    const holder = findElement(parts.slice(0, length).join(" >>> "));
    if (holder && "contentWindow" in holder) return [parts.slice(length).join(" >>> "), holder];
  }
  return undefined;
}

export function causeLog(): CauseLog {
  const log: ScriptLog = { notes: [], deliveries: [], keyListeners: [] };
  const { stringify } = JSON;
  return {
    follow: (lifeMs) => startScriptLog(log, lifeMs),
    clues(question) {
      const [rest, frame] = frameOn(question.selector) ?? [];
      if (frame) return [stringify(rest), frame];
      const inquiry = new Inquiry(log, question);
      return [stringify(question.sources.flatMap((source) => inquiry.cluesFrom(source))), ...inquiry.objects];
    },
    creators: (since) => log.deliveries.find(({ at, creators }) => at >= since && creators)?.creators ?? [],
  };
}
