import { intercept, prototypeOf } from "../hook/intercept.ts";
import type { GuardState } from "./guard-state.ts";

/** Calls that reach past the page. Each seems to succeed, so that the page goes on to give its usual feedback. */
export function holdSystemCalls(guard: GuardState): void {
  function pretend(
    owner: object | undefined,
    name: string,
    kind: "print" | "clipboard" | "window",
    result?: unknown,
  ): void {
    intercept(owner, name, (proceed) => {
      if (!guard.armed) return proceed();
      guard.report({ kind });
      return result;
    });
  }
  pretend(globalThis, "print", "print");
  pretend(globalThis, "close", "window");
  pretend(Navigator.prototype, "share", "window", Promise.resolve());
  pretend(prototypeOf("Clipboard"), "write", "clipboard", Promise.resolve());
  pretend(prototypeOf("Clipboard"), "writeText", "clipboard", Promise.resolve());
  intercept(Document.prototype, "execCommand", (proceed, [command]) => {
    if (!guard.armed || !/^(copy|cut|print)$/i.test(String(command))) return proceed();
    guard.report({ kind: /print/i.test(String(command)) ? "print" : "clipboard" });
    return true;
  });
  for (const type of ["copy", "cut"]) {
    addEventListener(
      type,
      (event) => {
        if (!guard.armed || !event.isTrusted) return;
        // The page's own listener could still fill the clipboard.
        event.stopImmediatePropagation();
        event.preventDefault();
        guard.report({ kind: "clipboard" });
      },
      true,
    );
  }
}
