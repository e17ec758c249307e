/** Keeps the cookies that scripts set out of the browser's jar. The worker adds them to the page's requests. */
import { type CookieChange, parseCookies, readAssignment, withChanges } from "../../../core/guard/cookies.ts";
import { intercept, interceptGetter, interceptSetter, prototypeOf } from "../../hook/intercept.ts";
import type { GuardState } from "../guard-state.ts";
import type { Tokens } from "../tokens.ts";

export function copyCookies(guard: GuardState, tokens: Tokens): void {
  /** Whether the change must stay out of the jar. */
  function keepsOut(change: CookieChange): boolean {
    const [name, value] = change;
    const old = new Map(parseCookies(document.cookie)).get(name);
    const renewsToken = value !== null && tokens.noteChange(name, old, guard.followsKeys);
    if (!guard.isolates) return false;
    guard.overlay.set("cookie", name, value);
    guard.report({ kind: "cookie", host: location.hostname, change });
    return !renewsToken;
  }

  interceptGetter(Document.prototype, "cookie", (proceed) =>
    withChanges(proceed() as string, guard.overlay.changes("cookie")),
  );
  interceptSetter(Document.prototype, "cookie", (proceed, [assignment]) =>
    keepsOut(readAssignment(String(assignment))) ? undefined : proceed(),
  );

  const store = prototypeOf("CookieStore");
  const nameIn = (query: unknown): string | undefined =>
    typeof query === "string" ? query : (query as CookieInit)?.name;
  for (const method of ["set", "delete"]) {
    intercept(store, method, (proceed, [first, second]) => {
      const { value = String(second), expires } =
        typeof first === "string" ? ({} as CookieInit) : (first as CookieInit);
      const isRemoval = method === "delete" || (expires ?? Infinity) <= Date.now();
      return keepsOut([nameIn(first) ?? "", isRemoval ? null : value]) ? Promise.resolve() : proceed();
    });
  }
  for (const method of ["get", "getAll"]) {
    intercept(store, method, (proceed, [query]) => {
      if (guard.overlay.changes("cookie").size === 0) return proceed();
      const found = parseCookies(document.cookie)
        .filter(([name]) => name === (nameIn(query) ?? name))
        .map(([name, value]) => ({ name, value }));
      return Promise.resolve(method === "get" ? (found[0] ?? null) : found);
    });
  }
}
