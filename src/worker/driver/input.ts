import type { Keystroke } from "../../core/trace/key-names.ts";
import type { Point } from "../../engine/driver/driver.ts";
import type { DebuggerSession } from "../cdp/debugger-session.ts";

export async function sendKey(session: DebuggerSession, stroke: Keystroke): Promise<void> {
  const { key, code, keyCode, text, modifiers } = stroke;
  const event = { key, code, windowsVirtualKeyCode: keyCode, modifiers };
  // On macOS the system, and not the page's renderer, turns this shortcut into its editing command.
  const commands = /^(Control|Meta)\+a$/.test(stroke.name) ? ["selectAll"] : undefined;
  // The key goes up wherever focus is by then, which may be another process, so it waits for the key to go down.
  await session.send("Input.dispatchKeyEvent", { ...event, type: text ? "keyDown" : "rawKeyDown", text, commands });
  await session.send("Input.dispatchKeyEvent", { ...event, type: "keyUp" });
}

export async function sendHover(session: DebuggerSession, { x, y }: Point): Promise<void> {
  await session.send("Input.dispatchMouseEvent", { type: "mouseMoved", x, y });
}

export async function sendClick(session: DebuggerSession, { x, y }: Point): Promise<void> {
  await sendHover(session, { x, y });
  const event = { x, y, button: "left", clickCount: 1 } as const;
  await session.send("Input.dispatchMouseEvent", { ...event, type: "mousePressed", buttons: 1 });
  await session.send("Input.dispatchMouseEvent", { ...event, type: "mouseReleased" });
}
