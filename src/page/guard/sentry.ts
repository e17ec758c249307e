import { POINTER_INPUT } from "../../core/guard/page-rules.ts";

/** Screen-reader users press Control to silence speech, and hold Insert or Caps Lock for their reader's commands. */
export const LONE_MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock", "Insert"];

/** Runs in an isolated world of each frame, and tells the worker of each real input, which the page cannot fake or hide. */
export function installSentry(report: (input: string) => void): void {
  addEventListener(
    "keydown",
    ({ isTrusted, key }) => isTrusted && key && !LONE_MODIFIERS.includes(key) && report(key),
    true,
  );
  addEventListener("pointerdown", ({ isTrusted }) => isTrusted && report(POINTER_INPUT), true);
}
