import type { Protocol } from "devtools-protocol";
import type { Point } from "../../engine/driver/driver.ts";
import { pause } from "../../engine/driver/waiting.ts";
import type { DebuggerSession } from "../cdp/debugger-session.ts";
import { sendHover } from "./input.ts";

/** Scripts begin a drag after a few pixels, and follow it frame by frame. */
const MOVES = 6;
const MOVE_MS = 35;

/** Drags with the pointer. A drag of the browser's own is intercepted, or it would go to the operating system. */
export class Dragger {
  readonly #session: DebuggerSession;
  #data: Protocol.Input.DragData | undefined;

  constructor(session: DebuggerSession) {
    this.#session = session;
    session.on("Input.dragIntercepted", ({ data }) => {
      this.#data = data;
    });
  }

  async drag(from: Point, to: Point): Promise<void> {
    const session = this.#session;
    const held = { button: "left", buttons: 1 } as const;
    await session.send("Input.setInterceptDrags", { enabled: true });
    try {
      await sendHover(session, from);
      await session.send("Input.dispatchMouseEvent", { ...from, ...held, type: "mousePressed", clickCount: 1 });
      let hasEntered = false;
      // The last move is made twice, since a list may only react to a pointer that is over it already.
      for (let move = 1; move <= MOVES + 1; move++) {
        const share = Math.min(move / MOVES, 1);
        const point = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
        const data = this.#data;
        if (data)
          await session.send("Input.dispatchDragEvent", {
            ...point,
            data,
            type: hasEntered ? "dragOver" : "dragEnter",
          });
        else await session.send("Input.dispatchMouseEvent", { ...point, ...held, type: "mouseMoved" });
        hasEntered = data !== undefined;
        await pause(MOVE_MS);
      }
      if (this.#data) await session.send("Input.dispatchDragEvent", { ...to, data: this.#data, type: "drop" });
      else
        await session.send("Input.dispatchMouseEvent", { ...to, type: "mouseReleased", button: "left", clickCount: 1 });
    } finally {
      this.#data = undefined;
      await session.tell("Input.setInterceptDrags", { enabled: false });
    }
  }
}
