import { intercept, prototypeOf } from "../hook/intercept.ts";
import type { GuardState } from "./guard-state.ts";

/** By interface, calls that ask the user for a permission, a device or a payment, or use one that they once gave. */
const PROMPTS = {
  MediaDevices: ["getUserMedia", "getDisplayMedia"],
  Clipboard: ["read", "readText"],
  Navigator: ["requestMIDIAccess"],
  Document: ["requestStorageAccess"],
  CredentialsContainer: ["get"],
  PaymentRequest: ["show"],
  Bluetooth: ["requestDevice"],
  HID: ["requestDevice"],
  USB: ["requestDevice"],
  Serial: ["requestPort"],
};
const PROMPT = "Permission prompt";

/** The browser would keep the user's answer, and counts a prompt that is dismissed against the site. */
function holdPrompts(guard: GuardState): void {
  const hold = (owner: object | undefined, name: string, held: () => unknown): void =>
    intercept(owner, name, (proceed) => (guard.armed && guard.followsKeys ? held() : proceed()));
  for (const [owner, names] of Object.entries(PROMPTS))
    for (const name of names) hold(prototypeOf(owner), name, () => guard.holdChange(PROMPT));
  for (const name of ["getCurrentPosition", "watchPosition"])
    hold(prototypeOf("Geolocation"), name, () => guard.reportHeldChange(PROMPT, true));
  intercept(globalThis.Notification, "requestPermission", (proceed) =>
    guard.armed && guard.followsKeys && Notification.permission === "default" ? guard.holdChange(PROMPT) : proceed(),
  );
}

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
  holdPrompts(guard);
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
