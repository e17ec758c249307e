/** Turns a person's keys and clicks into steps. It only listens: no key is cancelled, delayed or sent again. */
import type { Action } from "../trace/action.ts";
import type { PersonStep, Sighting } from "./api.ts";
import { deepActiveElement, deepTarget } from "./flat-tree.ts";
import { ask, type Work } from "./hook/channel.ts";
import { PATIENT_MS, REQUEST_PATIENCE_MS, type Reach } from "./limits.ts";
import type { Observer } from "./observer.ts";
import { isEditingHost } from "./role.ts";
import { settle, sleep } from "./settle.ts";

const MODIFIERS = ["Shift", "Control", "Alt", "Meta", "CapsLock", "Insert", "AltGraph"];
const EDITING_KEYS = ["Backspace", "Delete", "Dead", "Process", "Unidentified"];

/** How long a key may be held before its step is taken as it stands. */
const HELD_MS = 1_000;
/** The click that Enter or Space makes comes within this time of the key. */
const KEY_CLICK_MS = 50;
const LOOK_EVERY_MS = 120;
/** What changes with no action is passed on this often. */
const DRIFT_MS = 1_000;

const takesText = (element: Element | null): element is Element =>
  element !== null &&
  (isEditingHost(element) ||
    element.matches(
      "textarea,input:not([type=checkbox],[type=radio],[type=range],[type=button],[type=submit],[type=reset],[type=file])",
    ));

function actionOf(event: KeyboardEvent): Action {
  const { key, ctrlKey, altKey, metaKey, shiftKey } = event;
  const isCharacter = [...key].length === 1;
  const isChord = (ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph");
  if (takesText(deepActiveElement()) && (isCharacter || EDITING_KEYS.includes(key))) return { typed: 1 };
  // Type-ahead in a list spells something out too.
  if (isCharacter && key !== " " && !isChord) return { typed: 1 };
  const held = [ctrlKey && "Control", altKey && "Alt", metaKey && "Meta", shiftKey && "Shift"].filter(Boolean);
  return { key: [...held, key === " " ? "Space" : key].join("+") };
}

function reachOf(action: Action): Reach {
  if (!("key" in action)) return "typed" in action ? "near" : "page";
  if (action.key.endsWith("Tab")) return "step";
  return ["Enter", "Space", "Escape"].includes(action.key) ? "page" : "near";
}

interface Current {
  action?: Action;
  target?: Element;
  settled: boolean;
  released: boolean;
  isInput?: boolean;
  /** The most that can be said of its wait, because work of the step before may have landed in it. */
  ceiling?: Wait;
}

type Wait = Sighting["observation"]["wait"];

const WAITS: Wait[] = ["interrupted", "quick", "patient"];

/** A person's next key comes sooner than a driven run's, so only timers this short are part of the quick settle. */
const QUICK_TIMERS_MS = 250;

export function followPerson(
  observer: Observer,
  sight: (reach: Reach) => Sighting,
  send: (step: PersonStep) => void,
  signal: AbortSignal,
): void {
  const { activity, privacy, model } = observer;
  let current: Current | undefined;
  let lastSeen: Sighting["observation"] | undefined;
  let lastWork: Work | undefined;
  let quietAt = { mutations: 0, events: 0 };

  const report = (step: Current, reach: Reach, wait: Wait, final: boolean): void => {
    const sighting = sight(reach);
    sighting.observation.wait = WAITS.find((each) => each === wait || each === step.ceiling) ?? wait;
    const target = step.target && model.knownId(step.target);
    send({ action: step.action, target, sighting, final, secrets: final ? privacy.secrets : undefined });
    lastSeen = sighting.observation;
    step.action = undefined;
    lastWork = ask("work");
    quietAt = { mutations: activity.mutations(), events: activity.events() };
  };
  const hasDrifted = (): boolean => activity.mutations() !== quietAt.mutations || activity.events() !== quietAt.events;

  const hasHadItsTime = (): boolean =>
    activity.sinceAction() >= PATIENT_MS &&
    (activity.sinceAction() >= REQUEST_PATIENCE_MS || !ask("work")?.ownRequests);

  /** Ends a settled step with what was last seen of it. */
  const disown = (): void => {
    if (!current?.settled || !lastSeen) return;
    send({
      sighting: { observation: { ...lastSeen, nodes: [], removed: [], events: [] } },
      final: true,
      secrets: privacy.secrets,
    });
    current = undefined;
  };

  /** Closes the step before, with what it had done up to this moment. */
  const close = (isMovingFocus = false): void => {
    if (current?.settled && !hasDrifted()) disown();
    else if (current) report(current, "step", current.settled ? "quick" : "interrupted", true);
    else if (hasDrifted() && !isMovingFocus)
      report({ action: { wait: true }, settled: true, released: true }, "step", "quick", true);
    current = undefined;
  };

  const follow = async (action: Action, released: boolean, target?: Element): Promise<void> => {
    const work = current && lastWork;
    const isUnfinished =
      work && (work.ownRequests > 0 || work.untracked || (work.ownTimer?.afterAction ?? Infinity) <= PATIENT_MS);
    const ceiling = current?.isInput && !current.settled ? "interrupted" : isUnfinished ? "quick" : undefined;
    close("wait" in action);
    const step: Current = { action, target, settled: false, released, ceiling, isInput: !("wait" in action) };
    const isOver = (): boolean => current !== step || signal.aborted;
    const reach = reachOf(action);
    current = step;
    observer.journal.begin();
    do await sleep(0);
    while (!step.released && activity.sinceAction() < HELD_MS && !isOver());
    const rested = await settle(
      { reach, hurry: false },
      activity,
      observer.observedAt,
      reach === "step" ? undefined : QUICK_TIMERS_MS,
    );
    if (isOver()) return;
    step.settled = rested;
    report(step, reach, rested ? "quick" : "interrupted", false);
    for (let idle = false; !idle; ) {
      // Most steps are over when the next key comes, and looking less often meanwhile leaves the page its time.
      while (!hasDrifted() && !hasHadItsTime() && !isOver()) await sleep(LOOK_EVERY_MS);
      if (isOver()) return;
      if (hasDrifted()) await settle({ reach: "near", hurry: false }, activity, observer.observedAt, QUICK_TIMERS_MS);
      if (isOver()) return;
      idle = hasHadItsTime();
      step.settled = true;
      report(step, idle ? reach : "near", idle ? "patient" : "quick", idle);
    }
    current = undefined;
  };

  const on = <E extends Event>(type: string, listener: (event: E) => void): void =>
    window.addEventListener(type, (event) => event.isTrusted && listener(event as E), {
      capture: true,
      passive: true,
      signal,
    });
  const release = (): void => {
    if (current) current.released = true;
  };

  on<KeyboardEvent>("keydown", (event) => {
    if (MODIFIERS.includes(event.key)) return;
    const action = actionOf(event);
    // Only Space acts when it is let go.
    follow(action, !("key" in action) || action.key !== "Space");
  });
  on("keyup", release);
  on("pointerdown", (event) => follow({ pointer: "click" }, false, deepTarget(event)));
  on("pointerup", release);
  on("wheel", () => current && follow({ wait: true }, true));
  // A screen reader in browse mode clicks with no key and no pointer.
  on<MouseEvent>("click", (event) => {
    const isOfAKey = current?.isInput === true && (!current.settled || activity.sinceAction() < KEY_CLICK_MS);
    if (event.detail !== 0 || isOfAKey) return;
    follow({ pointer: "keyless" }, true, deepTarget(event));
    ask("begin");
  });
  // Nor is a focus move that no script made the doing of an earlier key.
  on<FocusEvent>("focusout", (event) => {
    if (!current?.settled || !event.relatedTarget || ask("work")?.movingFocus) return;
    disown();
    follow({ wait: true }, true);
  });
  on("blur", ({ target }) => {
    if (target === window) disown();
  });
  on("input", (event) => {
    const field = deepTarget(event) ?? null;
    if (takesText(field)) privacy.typed(field);
  });

  const drift = setInterval(() => !current && close(), DRIFT_MS);
  signal.addEventListener("abort", () => clearInterval(drift));
}
