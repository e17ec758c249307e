/** Picks from the log what bears on one fault. */
import type { CauseSource } from "../../core/properties/property.ts";
import type { CauseLog, CauseQuestion, Clue } from "../../core/protocol/clues.ts";
import { findElement } from "../../core/protocol/find-element.ts";
import { frameworkHandlers, jQueryHandlers } from "./listeners.ts";
import { type Delivery, type Note, pathFrom, type ScriptLog, startScriptLog } from "./script-log.ts";

/** A listener that is further above an element than this is unlikely to be about it. */
const MOST_HOLDERS = 8;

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

const clueOf = ({ kind, event, listensOn, stack }: Note): Clue => ({ kind, event, listensOn, stack });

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

  #heldKey(key: Delivery | undefined): Clue[] {
    const held = this.#notes.filter(({ kind, input }) => kind.endsWith("-key") && input === key?.input);
    const first = held.find(({ kind }) => kind === "cancelled-key") ?? held[0];
    return first ? [clueOf(first)] : [];
  }

  #lastOnFocus(): Clue[] {
    const hides = ({ node, focused }: Note): boolean => focused !== undefined && isHidden(node);
    const last = this.#notes.findLast((note) => /-focus(ed)?$/.test(note.kind) || hides(note));
    return last ? [{ ...clueOf(last), kind: hides(last) ? "hid-focused" : last.kind }] : [];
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
    return first && !isPageWide(target) ? [clueOf(first)] : [];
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
    const seen = effects.map((effect): Clue => ({ ...clueOf(effect), kind: "listener" }));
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
