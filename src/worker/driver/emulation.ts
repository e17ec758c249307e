/** Shows a tab as a zoomed window or a high-contrast theme would. The browser undoes both when the debugger leaves. */

import { ZOOMED_VIEWPORT } from "../../core/trace/conditions.ts";
import type { Area, Emulated } from "../../engine/driver/driver.ts";
import { pause } from "../../engine/driver/waiting.ts";
import type { DebuggerSession } from "../cdp/debugger-session.ts";
import { readViewport } from "./inspect.ts";

/** Pictures of so small a viewport are enlarged when they are shown. */
const ZOOMED_PIXEL_RATIO = 2;
/** The page learns of a new size of its window within this time. */
const RESIZE_MS = 100;
/** After a resize, an open DevTools writes the new size over the top of the page for a second, and pictures show it. */
const SIZE_LABEL = { height: 25, goneAfterMs: 1_500 };

type Size = typeof ZOOMED_VIEWPORT;

export class Emulation {
  readonly #session: DebuggerSession;
  #current: Emulated | undefined;
  /** From before the first zoom: the viewport in CSS pixels, and the browser's own zoom. */
  #original: { size: Size; zoom: number } | undefined;
  #resizedAt = -Infinity;

  constructor(session: DebuggerSession) {
    this.#session = session;
  }

  async set(wanted: Emulated | undefined): Promise<void> {
    const changes = (condition: Emulated): boolean => (this.#current === condition) !== (wanted === condition);
    const [zoom, colours] = [changes("zoom"), changes("forced-colors")];
    this.#current = wanted;
    if (zoom) await this.#setZoom(wanted === "zoom");
    if (!colours) return;
    const features = wanted === "forced-colors" ? [{ name: "forced-colors", value: "active" }] : [];
    await this.#session.send("Emulation.setEmulatedMedia", { features });
  }

  /** A label that goes between two pictures of the area would pass for a focus indicator. */
  async outwaitSizeLabel(area: Area): Promise<void> {
    const left = this.#resizedAt + SIZE_LABEL.goneAfterMs - performance.now();
    if (left > 0 && area.y * (this.#original?.zoom ?? 1) < SIZE_LABEL.height) await pause(left);
  }

  /**
   * Puppeteer and Playwright give a tab its size through a debugger session of their own. Clearing our override takes
   * theirs away too, so it is done only once, and their size is put back.
   */
  async end(): Promise<void> {
    await this.set(undefined);
    if (!this.#original) return;
    await this.#session.send("Emulation.clearDeviceMetricsOverride");
    await pause(RESIZE_MS);
    const [{ size }, now] = [this.#original, await readViewport(this.#session)];
    if (now.width !== size.width || now.height !== size.height)
      await this.#session.send("Emulation.setVisibleSize", this.#unzoomed(size));
  }

  async #setZoom(isOn: boolean): Promise<void> {
    this.#original ??= {
      size: await readViewport(this.#session),
      zoom: (await this.#session.send("Page.getLayoutMetrics")).cssVisualViewport.zoom ?? 1,
    };
    await this.#session.send("Emulation.setDeviceMetricsOverride", {
      ...this.#unzoomed(isOn ? ZOOMED_VIEWPORT : this.#original.size),
      deviceScaleFactor: isOn ? ZOOMED_PIXEL_RATIO : 0,
      mobile: false,
      dontSetVisibleSize: true,
    });
    this.#resizedAt = performance.now();
  }

  /** The protocol counts pixels before the browser's own zoom. */
  #unzoomed({ width, height }: Size): Size {
    const zoom = this.#original?.zoom ?? 1;
    return { width: Math.round(width * zoom), height: Math.round(height * zoom) };
  }
}
