/** A new window has no guards, so a form sent to one would write. The worker closes any that opens all the same. */

import { intercept, notice } from "../hook/intercept.ts";
import type { GuardState } from "./guard-state.ts";
import { holdsUnanswered, requestOf } from "./hold-requests.ts";

/** The observer's hook would take our listeners for the page's, and each element that has one for a control. */
const { addEventListener: listen } = EventTarget.prototype;

function hasFrameNamed(owner: Window | null, name: string): boolean {
  try {
    const frame = Reflect.get(owner ?? window, name);
    return Boolean(frame) && frame.window === frame;
  } catch {
    // A window of another origin throws on any name but those of its frames.
    return false;
  }
}

const opensWindow = (target: string): boolean =>
  !/^(|_self|_parent|_top)$/i.test(target) && ![window, parent, top].some((owner) => hasFrameNamed(owner, target));

const baseTarget = (): string => document.querySelector<HTMLBaseElement>("base[target]")?.target ?? "";

/** Runs `decide` when the page's last listener has, if none of them cancelled the event. */
function beforeDefault(event: Event, decide: () => void): void {
  const path = event.composedPath();
  const done = new AbortController();
  for (const node of path) {
    const listener = (heard: Event): void => {
      if (heard !== event || !(event.cancelBubble || node === path.at(-1))) return;
      done.abort();
      if (!event.defaultPrevented) decide();
    };
    for (const capture of [true, false]) {
      const ifStopped = (heard: Event): unknown => event.cancelBubble && listener(heard);
      listen.call(node, event.type, capture ? ifStopped : listener, {
        capture,
        signal: done.signal,
      });
    }
  }
}

/** Returns the function that guards the forms of a shadow root. */
export function holdWindows(guard: GuardState): (root: EventTarget) => void {
  // A form's fields hide its properties of the same name, so attributes are read this way.
  const { getAttribute } = Element.prototype;

  function holdsForm(form: HTMLFormElement, submitter?: HTMLElement | null): boolean {
    const read = (name: string): string | null =>
      submitter?.getAttribute(`form${name}`) ?? getAttribute.call(form, name);
    const method = read("method")?.toUpperCase();
    if (!guard.armed || method === "DIALOG" || !opensWindow(read("target") ?? baseTarget())) return false;
    if (method === "POST") holdsUnanswered(guard, requestOf(method, read("action") || location.href), true);
    guard.report({ kind: "window" });
    return true;
  }

  function onSubmit(event: Event): void {
    const { target, submitter } = event as SubmitEvent;
    if (!guard.armed || !(target instanceof HTMLFormElement)) return;
    const decide = (): unknown => !event.defaultPrevented && holdsForm(target, submitter) && event.preventDefault();
    beforeDefault(event, decide);
    // No listener of ours runs after this call.
    notice(event, "stopImmediatePropagation", decide);
  }

  const watchRoot = (root: EventTarget): void => listen.call(root, "submit", onSubmit, true);

  /** Finds the open shadow roots that were declared in markup, or attached before the guard came. */
  function watchRoots(event: Event): void {
    if (!guard.armed) return;
    for (const node of event.composedPath()) if (node instanceof ShadowRoot) watchRoot(node);
  }

  function onClick(event: MouseEvent): void {
    if (!guard.armed) return;
    const link = event
      .composedPath()
      .find((node) => node instanceof HTMLAnchorElement || node instanceof HTMLAreaElement);
    if (!link?.href) return;
    beforeDefault(event, () => {
      if (!(event.ctrlKey || event.metaKey || event.shiftKey || opensWindow(link.target || baseTarget()))) return;
      event.preventDefault();
      guard.report({ kind: link.hasAttribute("download") ? "download" : "window" });
    });
  }

  addEventListener("click", onClick, true);
  addEventListener("submit", onSubmit, true);
  // The click of a link that a script made and never attached does not reach the window.
  intercept(HTMLAnchorElement.prototype, "click", (proceed, _, link) => {
    if (!link.isConnected) listen.call(link, "click", onClick as EventListener, { capture: true, once: true });
    return proceed();
  });
  // `submit` does not leave a shadow root.
  intercept(Element.prototype, "attachShadow", (proceed) => {
    const root = proceed() as ShadowRoot;
    watchRoot(root);
    return root;
  });
  for (const type of ["keydown", "click"]) listen.call(window, type, watchRoots, true);
  intercept(HTMLFormElement.prototype, "submit", (proceed, _, form) => (holdsForm(form) ? undefined : proceed()));
  intercept(globalThis, "open", (proceed, [, target]) => {
    if (!guard.armed || !opensWindow(String(target || "_blank"))) return proceed();
    guard.report({ kind: "window" });
    return null;
  });
  return watchRoot;
}
