import { ANSWER, ASK, type Gesture, LISTENS, NOTIFIED, type Question, STOPPED } from "./channel.ts";
import { followFailures } from "./failures.ts";
import { intercept, interceptSetter, notice } from "./intercept.ts";
import { followInternals } from "./internals.ts";
import { followSchedule } from "./schedule.ts";

const INSTALLED = Symbol.for("tabwitness.hook");
const CLICK_EVENTS = ["click", "mousedown", "mouseup", "pointerdown", "pointerup"];
const HOVER_EVENTS = ["mouseenter", "mouseover", "pointerenter", "pointerover"];
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

/** With no observer to collect them, the newest are enough. */
const LISTENER_BACKLOG = 20_000;

/** Runs in the page's own world, before its scripts when the debugger is attached. It changes no behaviour. */
export function installHook(): void {
  if (INSTALLED in window) return;
  Object.defineProperty(window, INSTALLED, { value: true });
  const { stringify } = JSON;
  const Signal = CustomEvent;
  const dispatch = EventTarget.prototype.dispatchEvent;
  const tell = (target: EventTarget, type: string, detail?: string): boolean =>
    dispatch.call(target, new Signal(type, { detail, composed: true }));
  const listen = (type: string, listener: (event: Event) => void): void =>
    window.addEventListener(type, listener, { capture: true, passive: true });

  followInternals(tell);
  const schedule = followSchedule();
  let key: KeyboardEvent | undefined;
  let hasBegun = false;
  const loadFailures = followFailures(() => !hasBegun);
  const begin = (event?: Event): void => {
    key = event?.type === "keydown" ? (event as KeyboardEvent) : undefined;
    hasBegun = true;
    schedule.begin(event && (key?.key === "Tab" ? "tab" : "operation"));
  };
  const onKey = (event: Event): void => {
    if (event.isTrusted && event !== key && !MODIFIERS.includes((event as KeyboardEvent).key)) begin(event);
  };
  listen("keydown", onKey);
  // Watch comes to a page whose listeners are already ahead of ours.
  notice(Event.prototype, "stopImmediatePropagation", (event) => {
    if (event?.currentTarget !== window || !event.isTrusted) return;
    if (event.type === "keydown") onKey(event);
    tell(window, STOPPED);
  });
  listen("pointerdown", (event) => event.isTrusted && begin(event));
  for (const type of [
    "keyup",
    "pointerover",
    "click",
    "transitionend",
    "animationend",
    "toggle",
    "hashchange",
    "popstate",
  ]) {
    listen(type, schedule.resume);
  }

  const listening: Record<Gesture, WeakRef<EventTarget>[]> = { click: [], hover: [] };
  const nominate = (target: unknown, type: unknown): void => {
    const gesture = CLICK_EVENTS.includes(type as string) ? "click" : HOVER_EVENTS.includes(type as string) && "hover";
    if (gesture && (target instanceof Element || target === document) && listening[gesture].length < LISTENER_BACKLOG)
      listening[gesture].push(new WeakRef(target as EventTarget));
  };
  for (const type of ["click", ...HOVER_EVENTS]) {
    interceptSetter(HTMLElement.prototype, `on${type}`, (proceed, [handler], element) => {
      if (handler) nominate(element, type);
      return proceed();
    });
  }

  let movingFocus = false;
  for (const name of ["focus", "blur"]) {
    intercept(HTMLElement.prototype, name, (proceed) => {
      const outer = movingFocus;
      movingFocus = true;
      try {
        return proceed();
      } finally {
        movingFocus = outer;
      }
    });
  }

  let watchesScroll: true | undefined;
  const noteScrollWatcher = (): void => {
    watchesScroll = true;
  };
  notice(IntersectionObserver.prototype, "observe", noteScrollWatcher);
  for (const owner of [window, Document.prototype, HTMLElement.prototype]) {
    interceptSetter<object>(owner, "onscroll", (proceed) => {
      noteScrollWatcher();
      return proceed();
    });
  }

  listen(ASK, (event) => {
    const question = (event as CustomEvent<Question>).detail;
    if (question === "begin") begin();
    if (question === "release") schedule.release();
    if (question === "hurry") schedule.hurry();
    if (question === "skip") schedule.skip();
    if (typeof question === "number") schedule.advance(question);
    if (question === "listeners") {
      for (const [gesture, references] of Object.entries(listening))
        for (const target of references.splice(0).flatMap((each) => each.deref() ?? [])) tell(target, LISTENS, gesture);
    }
    const failures = question === "failures" ? loadFailures : undefined;
    const adopted = question === "adopt" ? schedule.adopt() : undefined;
    const cancelledKey = key?.defaultPrevented ? key.timeStamp : undefined;
    tell(
      window,
      ANSWER,
      stringify({ ...schedule.work(), cancelledKey, watchesScroll, movingFocus, adopted, failures }),
    );
  });

  notice(EventTarget.prototype, "addEventListener", (target, [type]) =>
    type === "scroll" || type === "scrollend" ? noteScrollWatcher() : nominate(target, type),
  );
  for (const owner of [Element.prototype, Document.prototype]) {
    notice(owner, "ariaNotify", (target, [text]) => tell(target, NOTIFIED, String(text)));
  }
}
