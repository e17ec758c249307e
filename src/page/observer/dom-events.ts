/** Hears the DOM events that a trace records. Every listener is passive: nothing is cancelled or delayed. */

import { ask, NOTIFIED } from "../hook/channel.ts";
import { selectedIn } from "./choices.ts";
import type { Fields } from "./fields.ts";
import { deepActiveElement, deepTarget } from "./flat-tree.ts";
import type { Journal } from "./journal.ts";
import type { Mirror } from "./mirror.ts";
import type { Model } from "./model.ts";
import { tidy } from "./name.ts";
import { hasScrollControls } from "./platform.ts";
import type { Privacy } from "./privacy.ts";
import { Scrolling } from "./scrolling.ts";
import type { SecretFields } from "./secret-fields.ts";

interface Parts {
  journal: Journal;
  model: Model;
  mirror: Mirror;
  fields: Fields;
  secretFields: SecretFields;
  privacy: Privacy;
}

export class DomEvents {
  readonly media = new Set<HTMLMediaElement>();
  /** A frame has loaded a document that has no observer yet. */
  framesChanged = false;
  /** Whether they were cancelled is known only once they have been dispatched. */
  #invalid: Event[] = [];
  #targets = new WeakMap<Event, Element>();
  #lastFocused: Element | null = null;
  #isPointerInUse = false;
  #lastBlur: Event | undefined;
  readonly #scrolling = new Scrolling();
  readonly #parts: Parts;
  readonly #signal: AbortSignal;

  constructor(parts: Parts, signal: AbortSignal) {
    this.#parts = parts;
    this.#signal = signal;
    const { journal, model, mirror, fields, secretFields, privacy } = parts;
    this.listenIn(window);
    for (const type of ["keydown", "pointerdown"]) {
      this.#on(window, type, (event) => {
        journal.begin();
        this.#isPointerInUse = type === "pointerdown";
        this.#scrolling.noteAction(event);
      });
    }
    this.#on(window, "blur", ({ target }) => {
      if (target !== window || deepActiveElement() instanceof HTMLIFrameElement) return;
      journal.add({ type: "edge", ofFrame: window !== window.top || undefined });
    });
    this.#on(window, "click", (event) => this.#record("click", event));
    this.#on(window, "input", (event) => {
      const field = deepTarget(event);
      if (field) fields.edited(field);
      model.touch(mirror.entryOf(field));
      if (field) journal.add({ type: "edit", node: model.idOf(field), chosen: selectedIn(field, privacy) });
    });
    if (window === window.top && window.navigation) {
      for (const type of ["blur", "focusout"]) this.#on(window, type, (event) => (this.#lastBlur = event));
      this.#on(window.navigation, "currententrychange", (event) => {
        if ((event as NavigationCurrentEntryChangeEvent).from.url === location.href) return;
        const background = this.#isLeftByPointer ? "surely" : ask("work")?.inBackground ? "maybe" : undefined;
        journal.add({ type: "address", background });
      });
    }
    this.#on(window, NOTIFIED, (event) => {
      const said = tidy(String((event as CustomEvent).detail));
      const text = privacy.unlessRedacted(deepTarget(event) ?? document.body ?? document.documentElement, said);
      journal.add({ type: "announcement", text: secretFields.cleanAtOnce(text) });
    });
  }

  /** These events do not leave the shadow tree that they happen in. */
  listenIn(root: Window | ShadowRoot): void {
    const { journal, model } = this.#parts;
    const tree = root instanceof ShadowRoot ? root : document;
    for (const media of tree.querySelectorAll<HTMLMediaElement>("audio,video")) this.media.add(media);
    this.#on(root, "scroll", ({ target }) => {
      // An event of a slotted element passes through the slot's tree too.
      if (!(target instanceof Node) || target.getRootNode() !== tree) return;
      journal.add({ type: "scroll", underWay: this.#scrolling.noteMove(target) || undefined });
    });
    // It does not reach the window.
    this.#on(tree, "load", ({ target }) => {
      this.framesChanged ||= target instanceof HTMLIFrameElement;
    });
    // No `focusin` follows when a handler for `focus` has already sent focus away.
    this.#on(root, "focus", ({ target }) => {
      const element = target instanceof Element ? deepActiveElement() : null;
      if (element && element !== this.#lastFocused) journal.add({ type: "focus", node: model.idOf(element) });
      this.#lastFocused = element;
    });
    this.#on(root, "blur", (event) => {
      // Focus that moves among a scroller's markers and buttons stays on the scroller.
      const [from, to] = [this.#lastFocused, (event as FocusEvent).relatedTarget];
      const stays = from && to instanceof Element && from.contains(to) && hasScrollControls(from);
      if (!stays) this.#lastFocused = null;
    });
    this.#on(root, "submit", (event) => this.#record("submit", event));
    this.#on(root, "invalid", (event) => {
      const target = deepTarget(event);
      if (target) this.#targets.set(event, target);
      this.#invalid.push(event);
    });
    for (const type of ["play", "pause", "volumechange"]) {
      this.#on(root, type, ({ target }) => {
        if (target instanceof HTMLMediaElement) this.media.add(target);
        journal.add({ type: "media" });
      });
    }
  }

  finishStep(): void {
    const { journal, model } = this.#parts;
    for (const event of this.#invalid.splice(0)) {
      const field = this.#targets.get(event);
      if (field) journal.add({ type: "invalid", node: model.idOf(field), prevented: event.defaultPrevented });
    }
  }

  /** The page is hearing that a control has lost focus, as it would from a press of the pointer anywhere. */
  get #isLeftByPointer(): boolean {
    return this.#isPointerInUse && (this.#lastBlur?.eventPhase ?? Event.NONE) !== Event.NONE;
  }

  #record(type: "click" | "submit", event: Event): void {
    const target = deepTarget(event);
    if (target) this.#parts.journal.add({ type, node: this.#parts.model.idOf(target) });
  }

  #on(target: EventTarget, type: string, listener: (event: Event) => void): void {
    target.addEventListener(type, listener, { capture: true, passive: true, signal: this.#signal });
  }
}
