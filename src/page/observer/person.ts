/** Turns a person's keys and clicks into steps. It only listens: no key is cancelled, delayed or sent again. */

import type { FrameReport, ObserverApi, PersonStep } from "../../core/protocol/observer.ts";
import { type Extent, PATIENT_MS, REQUEST_PATIENCE_MS } from "../../core/protocol/observer-limits.ts";
import { type Action, isTab } from "../../core/trace/action.ts";
import { ask } from "../hook/channel.ts";
import { takesTyping } from "./fields.ts";
import { deepActiveElement, deepTarget, flatContains } from "./flat-tree.ts";
import { FocusLooks } from "./look.ts";
import type { Observer } from "./observer.ts";
import { hearRealInput } from "./real-input.ts";
import { hasEditContext } from "./role.ts";
import { settle, sleep } from "./settle.ts";

const MODIFIERS = ["Shift", "Control", "Alt", "Meta", "CapsLock", "Insert", "AltGraph"];
const EDITING_KEYS = ["Backspace", "Delete", "Dead", "Process", "Unidentified"];

const HIDING_PROPERTY = /^(opacity|visibility|transform|scale|translate|(max-)?(height|width)|left|right)$/;

/** How long a key may be held before its step is taken as it stands. */
const HELD_MS = 1_000;
/** The click that Enter or Space makes comes within this time of the key. */
const KEY_CLICK_MS = 50;
const LOOK_EVERY_MS = 120;
/** What changes with no action is passed on this often. */
const DRIFT_MS = 1_000;

const characterOf = ({ key }: KeyboardEvent): string => ([...key].length === 1 ? key : "");

function actionOf(event: KeyboardEvent): Action {
  const { key, ctrlKey, altKey, metaKey, shiftKey } = event;
  const isCharacter = characterOf(event) !== "";
  const isChord = (ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph");
  if (takesTyping(deepActiveElement()) && (isCharacter || EDITING_KEYS.includes(key))) return { typed: 1 };
  // Type-ahead in a list spells something out too.
  if (isCharacter && key !== " " && !isChord) return { typed: 1 };
  const held = [ctrlKey && "Control", altKey && "Alt", metaKey && "Meta", shiftKey && "Shift"].filter(Boolean);
  return { key: [...held, key === " " ? "Space" : key].join("+") };
}

function reachOf(action: Action): Extent {
  if (!("key" in action)) return "typed" in action ? "near" : "page";
  if (action.key.endsWith("Tab")) return "step";
  return ["Enter", "Space", "Escape"].includes(action.key) ? "page" : "near";
}

interface Current {
  action: Action;
  target?: Element;
  settled: boolean;
  released: boolean;
  begunAt: number;
  /** The next input has ended it. */
  cutOff?: boolean;
  /** The worker has been told of its action. */
  announced?: true;
  /** Its wait is reported as no longer than this, because work of the step before may have ended during it. */
  ceiling?: Wait;
}

const isInput = (step: Current | undefined): step is Current => step !== undefined && !("wait" in step.action);

type Wait = FrameReport["observation"]["wait"];

const WAITS: Wait[] = ["interrupted", "quick", "patient"];

/** A person's next key comes sooner than a driven run's, so only timers this short are part of the quick settle. */
const QUICK_TIMERS_MS = 250;

/** A ripple outlasts a person's next key, and is only a drawing inside a control. */
function isWorthWaitingFor({ effect }: Animation): boolean {
  const target = effect instanceof KeyframeEffect ? effect.target : null;
  return (
    !target?.matches(":empty") || !target.parentElement?.closest("button,a[href],label,[role=button],[role^=menuitem]")
  );
}

export function followPerson(
  observer: Observer,
  read: (reach: Extent) => FrameReport,
  send: (step: PersonStep) => void,
  { signal, isPictured }: { signal: AbortSignal; isPictured: boolean },
): ObserverApi["isOvertaken"] {
  const { privacy, model } = observer;
  const activity = { ...observer.activity, animations: () => observer.activity.animations().filter(isWorthWaitingFor) };
  const looks = new FocusLooks();
  let current: Current | undefined;
  let unread = "";
  let lastInputAt = 0;
  let quietAt = { mutations: 0, events: 0 };

  const report = (step: Current, reach: Extent, wait: Wait, final: boolean): void => {
    const frameReport = read(reach);
    frameReport.observation.wait = WAITS.find((each) => each === wait || each === step.ceiling) ?? wait;
    if (wait !== "interrupted" && step.ceiling === "interrupted") frameReport.observation.rested = true;
    const { focus } = frameReport.observation;
    if (focus && looks.isUnchanged(deepActiveElement(), focus.outlined)) focus.styledAsBefore = true;
    const target = step.target && model.knownId(step.target);
    send({
      action: step.announced ? undefined : step.action,
      target,
      frameReport,
      final,
      begunAt: step.begunAt,
      cutOff: step.cutOff === true,
      typed: privacy.texts,
    });
    step.announced = true;
    quietAt = { mutations: activity.mutations(), events: activity.events() };
  };
  const hasDrifted = (): boolean => activity.mutations() !== quietAt.mutations || activity.events() !== quietAt.events;

  const hasHadItsTime = (): boolean =>
    activity.sinceAction() >= PATIENT_MS &&
    (activity.sinceAction() >= REQUEST_PATIENCE_MS || !ask("work")?.ownRequests);

  /** Ends a settled step with what was last seen of it. */
  const endAsLastSeen = (): void => {
    if (!current?.settled) return;
    send({ final: true, begunAt: current.begunAt, cutOff: true, typed: privacy.texts });
    current = undefined;
  };

  /** Closes the step before, with what it had done up to this moment. */
  const close = (next?: Action): void => {
    const cutOff = next !== undefined;
    // The next step's own message ends it too, but a picture must be called off at once.
    if (current?.settled && !hasDrifted()) isPictured && endAsLastSeen();
    else if (current) report({ ...current, cutOff }, "step", current.settled ? "quick" : "interrupted", true);
    else if (hasDrifted() && !(next && "wait" in next)) {
      const drift: Current = { action: { wait: true }, settled: true, released: true, begunAt: Date.now(), cutOff };
      report(drift, "step", "quick", true);
    }
    current = undefined;
  };

  const follow = async (action: Action, released: boolean, target?: Element): Promise<void> => {
    const work = current && observer.work;
    const isUnfinished =
      work && (work.ownRequests > 0 || work.untracked || (work.ownTimer?.afterAction ?? Infinity) <= PATIENT_MS);
    const ceiling = isInput(current) && !current.settled ? "interrupted" : isUnfinished ? "quick" : undefined;
    close(action);
    const step: Current = { action, target, settled: false, released, ceiling, begunAt: Date.now() };
    if (isInput(step)) lastInputAt = step.begunAt;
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
      reach === "step" ? {} : { timers: QUICK_TIMERS_MS },
    );
    if (isOver()) return;
    step.settled = rested;
    report(step, reach, rested ? "quick" : "interrupted", false);
    for (let idle = false; !idle; ) {
      // The next key usually ends the step first, so this polls slowly to keep the cost low.
      while (!hasDrifted() && !hasHadItsTime() && !isOver()) await sleep(LOOK_EVERY_MS);
      if (isOver()) return;
      if (hasDrifted())
        await settle({ reach: "near", hurry: false }, activity, observer.observedAt, { timers: QUICK_TIMERS_MS });
      if (isOver()) return;
      idle = hasHadItsTime();
      step.settled = true;
      report(step, idle ? reach : "near", idle ? "patient" : "quick", idle);
    }
    current = undefined;
  };

  const on = hearRealInput(signal);
  const release = (): void => {
    if (current) current.released = true;
  };

  on<KeyboardEvent>("keydown", (event) => {
    if (MODIFIERS.includes(event.key)) return;
    const action = actionOf(event);
    // Such an editor has no value to read, and sends no `input` event.
    const editor = deepActiveElement();
    unread = "typed" in action && hasEditContext(editor) ? unread + characterOf(event) : "";
    if (editor && unread) privacy.typed(editor, unread);
    // Only Space acts when it is let go.
    follow(action, !("key" in action) || action.key !== "Space");
  });
  on("keyup", release);
  on("pointerdown", (event) => follow({ pointer: "click" }, false, deepTarget(event)));
  on("pointerup", release);
  on("wheel", () => current && follow({ wait: true }, true));
  // A screen reader in browse mode clicks with no key and no pointer.
  on<MouseEvent>("click", (event) => {
    const isOfAKey = isInput(current) && (!current.settled || activity.sinceAction() < KEY_CLICK_MS);
    if (event.detail !== 0 || isOfAKey) return;
    follow({ pointer: "keyless" }, true, deepTarget(event));
    ask("begin");
  });
  on<FocusEvent>("focusout", ({ relatedTarget }) => {
    if (!current || !(relatedTarget instanceof Element)) return;
    if (!current.settled && isTab(current.action)) looks.noteBeforeFocus(relatedTarget);
    // A focus move that no script made is not the doing of an earlier key.
    if (!current.settled || ask("work")?.movingFocus) return;
    endAsLastSeen();
    follow({ wait: true }, true);
  });
  // A key that leaves the page may not have time to settle, and its step would be lost.
  globalThis.navigation?.addEventListener(
    "navigate",
    ({ destination }) => {
      if (current && !current.announced && !destination.sameDocument) report(current, "step", "interrupted", false);
    },
    { signal },
  );
  on("blur", ({ target }) => {
    if (target === window) endAsLastSeen();
  });
  // What holds focus may fade or fold away after the key, with no further mutation.
  on<TransitionEvent>("transitionend", ({ target, propertyName }) => {
    const holdsFocus = target instanceof Element && flatContains(target, deepActiveElement());
    if (holdsFocus && HIDING_PROPERTY.test(propertyName)) observer.journal.count++;
  });
  on("input", (event) => {
    // A closed shadow root hides the event's target.
    const field = [deepTarget(event) ?? null, deepActiveElement()].find(takesTyping);
    if (field) privacy.typed(field);
  });

  const drift = setInterval(() => !current && close(), DRIFT_MS);
  signal.addEventListener("abort", () => clearInterval(drift));
  return (begunAt) => lastInputAt > begunAt || (isInput(current) && !current.announced);
}
