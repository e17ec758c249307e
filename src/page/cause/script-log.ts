/** Notes what the page's scripts do with keys, focus and the document, each with its call stack. Runs in the main world. */
import type { Creator } from "../../core/findings/component-source.ts";
import { creatorsInPage } from "../../core/findings/framework-marks.ts";
import type { Clue, StackFrame } from "../../core/protocol/clues.ts";
import { ASK, ask } from "../hook/channel.ts";
import { intercept, interceptGetter, interceptSetter, notice } from "../hook/intercept.ts";
import { callersOfWrapper } from "./call-stack.ts";
import { frameworkHandlers } from "./listeners.ts";

export interface Note extends Clue {
  stack: StackFrame[];
  at: number;
  /** Counts the user's inputs. */
  input: number;
  /** What was changed, or put into the document. */
  node?: Node;
  /** The element that had focus, if `node` holds it. */
  focused?: Element;
  /** How, where that is known to hide nothing by itself: an `attribute` such as `aria-expanded`, or a look at its `style`. */
  through?: "attribute" | "style";
  /** It was done by a timer that is older than the input. */
  inBackground?: boolean;
}

/** One of the browser's own events. */
export interface Delivery {
  type: string;
  key?: string;
  at: number;
  input: number;
  /** From its target up. */
  path: Node[];
  /** For each node of the path. They are read as the event comes, since React clears them from what it unmounts. */
  handlers: unknown[][];
  /** Of a key's target, for the same reason. */
  creators?: Creator[];
}

export interface ScriptLog {
  notes: Note[];
  deliveries: Delivery[];
  /** The listeners for keydown that were added to the whole page. */
  keyListeners: { handler: unknown; input: number }[];
}

const KEPT = 2_000;
/** Taking a stack costs some tens of microseconds, and an animation changes the page without end. */
const CHANGES_PER_INPUT = 200;

const HIDING_ATTRIBUTES = ["class", "style", "hidden", "inert", "open"];

const INPUTS = ["keydown", "pointerdown", "pointerover"];
const FOLLOWED = [...INPUTS, "keyup", "click", "input", "change", "submit", "focus", "focusin"];

/** What a key sets off: Enter clicks, and Escape cancels a dialog. */
const isOfKey = (event: Event): boolean =>
  event.isTrusted &&
  (event instanceof KeyboardEvent ||
    event.type === "cancel" ||
    (event.type === "click" && (event as UIEvent).detail === 0));

function deepFocus(): Element | undefined {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element && element !== document.body ? element : undefined;
}

/** The node and its ancestors, through shadow roots and slots. */
export function pathFrom(start: Node | undefined): Node[] {
  const path: Node[] = [];
  for (let node: Node | null | undefined = start; node && !path.includes(node); ) {
    path.push(node);
    node = node instanceof ShadowRoot ? node.host : ((node as Element).assignedSlot ?? node.parentNode);
  }
  return path;
}

export const isPageWide = (target: unknown): boolean =>
  [window, document, document.documentElement, document.body].some((each) => each === target);

function keep<T>(list: T[], item: T): void {
  if (list.push(item) > KEPT) list.shift();
}

/** It reads no layout or style, which would start the page's transitions early. After `lifeMs` it notes nothing. */
export function startScriptLog(log: ScriptLog, lifeMs: number): void {
  const { now } = Date;
  const endsAt = now() + lifeMs;
  let [input, changes] = [0, 0];

  function note(
    kind: Note["kind"],
    facts: Pick<Note, "node" | "focused" | "through"> = {},
    event = window.event,
  ): void {
    const stack = now() < endsAt ? callersOfWrapper() : [];
    if (stack.length === 0) return;
    const listening = event?.currentTarget;
    const listensOn = isPageWide(listening) ? "document" : listening === event?.target ? "element" : "ancestor";
    // The hook runs a slow timer early, inside an event of ours.
    const occasion: Partial<Note> =
      event && event.type !== ASK ? { event: event.type, listensOn } : { inBackground: ask("work")?.inBackground };
    keep(log.notes, { kind, stack, at: now(), input, ...facts, ...occasion });
  }

  for (const type of FOLLOWED) {
    const hear = (event: Event): void => {
      if (!event.isTrusted || now() > endsAt) return;
      if (INPUTS.includes(type)) [input, changes] = [input + 1, 0];
      const path = event.composedPath().filter((each) => each instanceof Node);
      const handlers = path.map((node) => frameworkHandlers(node, type));
      const creators = type === "keydown" && path[0] instanceof Element ? creatorsInPage(path[0]) : undefined;
      keep(log.deliveries, { creators, type, key: (event as KeyboardEvent).key, at: now(), input, path, handlers });
    };
    window.addEventListener(type, hear, { capture: true, passive: true });
  }

  notice(EventTarget.prototype, "addEventListener", (target, [type, handler]) => {
    if (type === "keydown" && isPageWide(target ?? window)) keep(log.keyListeners, { handler, input });
  });

  const keyMethods = {
    preventDefault: "cancelled-key",
    stopPropagation: "stopped-key",
    stopImmediatePropagation: "stopped-key",
  } as const;
  for (const [name, kind] of Object.entries(keyMethods)) {
    intercept(Event.prototype, name, (proceed, _, event) => {
      const result = proceed();
      if (isOfKey(event)) note(kind, {}, event);
      return result;
    });
  }

  for (const name of ["focus", "blur"]) {
    intercept(HTMLElement.prototype, name, (proceed, _, element) => {
      const [before, received] = [deepFocus(), log.deliveries.at(-1)];
      const result = proceed();
      const after = deepFocus();
      // A listener of the new focus may have moved it on, and then has the last word.
      const wasTaken = log.deliveries.at(-1) !== received;
      if (name === "blur") {
        if (before && !after) note("dropped-focus");
      } else if (!pathFrom(after).includes(element)) {
        if (!wasTaken) note("failed-focus");
      } else if (after !== before) note("moved-focus");
      return result;
    });
  }

  /** `changed` gives the node that the call is about. */
  const noting =
    <Self>(changed: (self: Self, args: unknown[]) => unknown, how?: Note["through"]) =>
    (proceed: () => unknown, args: unknown[], self: Self): unknown => {
      const node = changed(self, args);
      if (!(node instanceof Node) || now() > endsAt) return proceed();
      const [wasConnected, before] = [node.isConnected, deepFocus()];
      const focused = wasConnected && pathFrom(before).includes(node) ? before : undefined;
      const through = HIDING_ATTRIBUTES.includes(args[0] as string) ? undefined : how;
      const result = proceed();
      if (focused?.matches(":disabled")) note("disabled-focused");
      else if (focused && (!focused.isConnected || !deepFocus())) note("removed-focused");
      else if ((wasConnected || node.isConnected) && changes++ < CHANGES_PER_INPUT)
        note("changed", { node, focused, through });
      return result;
    };
  const itself = noting((self) => self);
  const wrap = (wrapper: typeof intercept, owner: object, names: string, around = itself): void => {
    for (const name of names.split(" ")) wrapper(owner, name, around);
  };
  const argument = (index: number): typeof itself =>
    noting((self, args) =>
      args[index] instanceof Node && !(args[index] instanceof DocumentFragment) ? args[index] : self,
    );

  wrap(intercept, Node.prototype, "appendChild insertBefore removeChild", argument(0));
  wrap(intercept, Node.prototype, "replaceChild", argument(1));
  wrap(intercept, Element.prototype, "append prepend before after", argument(0));
  wrap(intercept, Element.prototype, "insertAdjacentElement", argument(1));
  wrap(intercept, Element.prototype, "remove replaceWith replaceChildren insertAdjacentHTML");
  wrap(
    intercept,
    Element.prototype,
    "setAttribute removeAttribute toggleAttribute",
    noting((self) => self, "attribute"),
  );
  wrap(intercept, HTMLElement.prototype, "showPopover hidePopover togglePopover");
  wrap(intercept, HTMLDialogElement.prototype, "show showModal close");
  wrap(interceptSetter, Node.prototype, "textContent nodeValue");
  wrap(interceptSetter, CharacterData.prototype, "data");
  wrap(interceptSetter, Element.prototype, "innerHTML outerHTML className ariaExpanded ariaChecked ariaPressed");
  wrap(interceptSetter, HTMLElement.prototype, "hidden inert innerText");
  for (const type of [HTMLButtonElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement, HTMLFieldSetElement])
    wrap(interceptSetter, type.prototype, "disabled");
  // The properties of a style have no setters to wrap. A script that asks for an element's style mostly writes to it.
  wrap(
    interceptGetter,
    HTMLElement.prototype,
    "style",
    noting((self) => self, "style"),
  );

  const owners = new WeakMap<object, Element>();
  interceptGetter(Element.prototype, "classList", (proceed, _, element) => {
    const list = proceed() as DOMTokenList;
    owners.set(list, element);
    return list;
  });
  const ownerOfList = noting((list) => owners.get(list as object));
  wrap(intercept, DOMTokenList.prototype, "add remove toggle replace", ownerOfList);
}
