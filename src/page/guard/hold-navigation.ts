import { originOf } from "../../core/guard/page-rules.ts";
import { intercept, prototypeOf } from "../hook/intercept.ts";
import type { GuardState } from "./guard-state.ts";
import { holdsUnanswered, requestOf } from "./hold-requests.ts";

const BROWSER_SCHEMES = /^(https?|file|about|blob|data|javascript):/;

/**
 * Stops a navigation before it begins, so that the page sees no `beforeunload` and loses nothing.
 * https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-navigate-event
 */
export function holdNavigation(guard: GuardState): void {
  // A router may turn a navigation into a change of view, which is not ours to stop.
  const intercepted = new WeakSet<object>();
  intercept(prototypeOf("NavigateEvent"), "intercept", (proceed, _, event) => {
    intercepted.add(event);
    return proceed();
  });

  function judge(event: NavigateEvent): void {
    const rules = guard.armed;
    const { url, sameDocument } = event.destination;
    if (!rules || !event.isTrusted || event.defaultPrevented || sameDocument || intercepted.has(event)) return;
    if (event.downloadRequest !== null || !BROWSER_SCHEMES.test(url)) {
      event.preventDefault();
      guard.report({ kind: event.downloadRequest === null ? "external-protocol" : "download" });
      return;
    }
    const isTop = window === window.top;
    const mustStay = isTop && (rules.hold || !rules.origins.includes(originOf(url)));
    const request = requestOf(event.formData ? "POST" : "GET", url);
    const held = ((event.formData !== null || !mustStay) && holdsUnanswered(guard, request, true)) || mustStay;
    if (held) event.preventDefault();
    if (isTop) guard.report({ kind: "navigation", url, held: event.defaultPrevented });
  }

  // The page may have a global of its own by this name.
  const { navigation } = window;
  if (navigation instanceof Navigation) {
    const listen = EventTarget.prototype.addEventListener.bind(navigation, "navigate", judge as EventListener);
    listen();
    // Ours stays the last listener, so that it knows what the page's own have done.
    intercept(navigation, "addEventListener", (proceed) => {
      proceed();
      navigation.removeEventListener("navigate", judge);
      listen();
    });
  }

  // Out of the back/forward cache, a document that had keys would go on with its held-back writes.
  addEventListener(
    "pageshow",
    (event) => {
      if (!event.persisted || !(guard.armed || guard.isOnCopy)) return;
      // The run may be over. If it is not, the worker tells the rules again.
      if (guard.rules?.allowWrites) guard.rules = null;
      else if (window === window.top) {
        navigation.removeEventListener("navigate", judge);
        location.reload();
      }
    },
    true,
  );
}
