import { render } from "preact";
import type { Drawing } from "../../core/protocol/drawing.ts";
import { findElement } from "../../core/protocol/find-element.ts";
import css from "./overlay.css?inline";
import { boxOf, Scene, type SceneProps } from "./scene.tsx";
import { followTabPath } from "./tab-path.ts";

/** Layout can shift with no event to tell of it. */
const REDRAW_MS = 500;
/** Time to read an outline or a caption. They go by themselves, as DevTools can close with no chance to wipe them. */
const LINGER_MS = 8_000;

/** What is drawn over the page. With nothing to show it leaves no element, listener or timer behind. */
export class Overlay {
  readonly #host = document.createElement("tabwitness-overlay");
  readonly #layer = document.createElement("div");
  readonly #scene: SceneProps = { stops: [], outline: undefined, caption: null };
  #path: AbortController | undefined;
  #shown: AbortController | undefined;
  #frame = 0;
  readonly #fading = new Map<"outline" | "caption", ReturnType<typeof setTimeout>>();

  constructor() {
    const style = document.createElement("style");
    style.textContent = css;
    this.#layer.popover = "manual";
    // The panel says all of this in text.
    this.#layer.ariaHidden = "true";
    this.#host.attachShadow({ mode: "closed" }).append(style, this.#layer);
  }

  /** Tells whether the outlined element is on show. */
  draw(drawing: Drawing): boolean {
    const { path, outline, caption } = drawing;
    for (const part of ["outline", "caption"] as const) if (drawing[part]) this.#fadeLater(part);
    const scene = this.#scene;
    if (path !== undefined) this.#followPath(path);
    if (caption !== undefined) scene.caption = caption;
    if (outline !== undefined) {
      const candidates = [outline?.selector, outline?.instead].flatMap((each) => (each && findElement(each)) || []);
      scene.outline = outline ? { element: candidates.find(boxOf) ?? candidates[0], label: outline.label } : undefined;
      if (outline?.reveal) scene.outline?.element?.scrollIntoView({ block: "center", inline: "nearest" });
    }
    if (this.#path || scene.outline || scene.caption) this.#show(caption?.key?.endsWith("Tab") ?? false);
    else this.#hide();
    return boxOf(scene.outline?.element) !== undefined;
  }

  #fadeLater(part: "outline" | "caption"): void {
    clearTimeout(this.#fading.get(part));
    this.#fading.set(
      part,
      setTimeout(() => this.draw({ [part]: null }), LINGER_MS),
    );
  }

  #followPath(on: boolean): void {
    if (on === Boolean(this.#path)) return;
    this.#path?.abort();
    this.#path = on ? new AbortController() : undefined;
    this.#scene.stops = [];
    if (!this.#path) return;
    followTabPath(this.#path.signal, (stops) => {
      this.#scene.stops = stops;
      this.#redraw();
    });
  }

  #show(afterTab: boolean): void {
    if (!this.#shown) {
      this.#shown = new AbortController();
      const { signal } = this.#shown;
      addEventListener("scroll", this.#redraw, { capture: true, passive: true, signal });
      const timer = setInterval(this.#redraw, REDRAW_MS);
      signal.addEventListener("abort", () => clearInterval(timer));
    }
    if (!this.#host.isConnected) document.documentElement.append(this.#host);
    // The top layer stacks in the order shown, so this lifts it over a modal dialog that opened since. It costs a
    // layout, which Tab, the commonest key, is spared.
    if (!afterTab) this.#layer.togglePopover(false);
    this.#layer.togglePopover(true);
    this.#redraw();
  }

  #hide(): void {
    this.#shown?.abort();
    this.#shown = undefined;
    this.#host.remove();
  }

  readonly #redraw = (): void => {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => render(<Scene {...this.#scene} />, this.#layer));
  };
}
