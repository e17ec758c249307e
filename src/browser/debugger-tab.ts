import type { Effect } from "../trace/effect.ts";
import { DebuggerSession } from "./debugger-session.ts";
import type { Area, DrivenTab, Point } from "./driven-tab.ts";
import { sendClick, sendHover, sendKey } from "./input.ts";
import { captureScreenshot, readAccessibleNode, readViewport } from "./inspect.ts";
import { parseKey } from "./key-names.ts";
import { RequestsInFlight } from "./requests.ts";
import { RunEnd } from "./run-end.ts";
import { Targets } from "./targets.ts";
import { TopDocument } from "./top-document.ts";
import { unlessAborted } from "./waiting.ts";

export interface TabOptions {
  tabId: number;
  url: string;
  /** Files of the extension to run in the main world of every frame. */
  pageScripts: readonly string[];
  signal: AbortSignal;
  end(reason: RunEnd): void;
}

export class DebuggerTab implements DrivenTab {
  navigation: DrivenTab["navigation"] = "hold";
  readonly #session: DebuggerSession;
  readonly #options: TabOptions;
  readonly #targets: Targets;
  readonly #top: TopDocument;
  readonly #requests: RequestsInFlight;
  readonly #effects: Effect[] = [];

  static async attach(options: TabOptions): Promise<DebuggerTab> {
    return new DebuggerTab(await DebuggerSession.attach(options.tabId), options);
  }

  private constructor(session: DebuggerSession, options: TabOptions) {
    this.#session = session;
    this.#options = options;
    this.#targets = new Targets(session);
    this.#top = new TopDocument(session, options.end);
    this.#requests = new RequestsInFlight(session);
    this.#top.onCommit(() => {
      this.#requests.forget();
      void session.tell("Emulation.setFocusEmulationEnabled", { enabled: true });
    });
    session.on("Page.javascriptDialogOpening", ({ type, message }, sessionId) => {
      this.#effects.push({ kind: "browser-dialog", message });
      void session.tell("Page.handleJavaScriptDialog", { accept: type === "beforeunload" }, sessionId);
    });
    session.on("Fetch.requestPaused", ({ requestId, frameId, request }) => {
      const held = frameId === this.#top.frameId && this.#touched && this.navigation === "hold";
      if (frameId === this.#top.frameId && this.#touched)
        this.#effects.push({ kind: "navigation", url: request.url, held });
      if (held) void session.tell("Fetch.failRequest", { requestId, errorReason: "Aborted" });
      else void session.tell("Fetch.continueRequest", { requestId });
    });
  }
  #touched = false;

  prepare(): Promise<void> {
    return this.#do(async () => {
      const session = this.#session;
      const sources = await Promise.all(
        this.#options.pageScripts.map(async (file) => (await fetch(chrome.runtime.getURL(file))).text()),
      );
      this.#targets.onEach(({ kind, sessionId }) =>
        kind !== "page"
          ? []
          : [
              session.send("Page.enable", {}, sessionId),
              session.send("Network.enable", {}, sessionId),
              session.send("Emulation.setFocusEmulationEnabled", { enabled: true }, sessionId),
              ...sources.map((source) =>
                session.send(
                  "Page.addScriptToEvaluateOnNewDocument",
                  { source: `(() => {${source}\n})()`, runImmediately: true },
                  sessionId,
                ),
              ),
            ],
      );
      const { frame } = (await session.send("Page.getFrameTree")).frameTree;
      this.#top.frameId = frame.id;
      this.#top.url = frame.url + (frame.urlFragment ?? "");
      await session.send("Fetch.enable", { patterns: [{ resourceType: "Document" }] });
      await this.#targets.start();
    });
  }

  load(): Promise<string> {
    return this.#do(async () => {
      const { url } = this.#options;
      this.#touched = false;
      this.#top.noteInput();
      const sameOrigin = URL.parse(this.#top.url)?.origin === new URL(url).origin;
      if (sameOrigin) {
        const expression = `History.prototype.replaceState.call(history, null, "", ${JSON.stringify(url)}); scrollTo({ top: 0, left: 0, behavior: "instant" })`;
        await this.#session.send("Runtime.evaluate", { expression });
      }
      this.#top.expect();
      if (sameOrigin && url.includes("#")) await this.#session.send("Page.reload");
      else await this.#session.send("Page.navigate", { url });
      await this.#top.arrived();
      if (this.#top.failure) throw new RunEnd("error", `${url} could not be loaded: ${this.#top.failure}.`);
      this.#effects.length = 0;
      return this.#top.url;
    });
  }

  press(key: string): Promise<void> {
    return this.#input(() => sendKey(this.#session, parseKey(key)));
  }

  async type(text: string): Promise<void> {
    for (const character of text) await this.press(character === "\n" ? "Enter" : character);
  }

  click(point: Point): Promise<void> {
    return this.#input(() => sendClick(this.#session, point));
  }

  hover(point: Point): Promise<void> {
    return this.#input(() => sendHover(this.#session, point));
  }

  back(): Promise<void> {
    return this.#input(async () => {
      await this.#session.send("Runtime.evaluate", { expression: "history.back()" });
    });
  }

  async arm(): Promise<void> {
    this.#touched = true;
  }

  arrived(): Promise<void> {
    return this.#do(() => this.#top.arrived());
  }

  takeEffects(): Effect[] {
    return this.#effects.splice(0);
  }

  requestsInFlight(): number {
    return this.#requests.count;
  }

  screenshot(format: "jpeg" | "png", clip?: Area): Promise<string> {
    return this.#do(() => captureScreenshot(this.#session, format, clip));
  }

  accessibleNode(selector: string): Promise<{ role: string; name: string } | undefined> {
    return this.#do(() => readAccessibleNode(this.#session, selector));
  }

  viewport(): Promise<{ width: number; height: number }> {
    return this.#do(() => readViewport(this.#session));
  }

  release(): Promise<void> {
    return this.#session.detach();
  }

  #input(send: () => Promise<void>): Promise<void> {
    return this.#do(async () => {
      await this.arm();
      this.#top.noteInput();
      this.#requests.forget();
      await send();
    });
  }

  async #do<T>(work: () => Promise<T>): Promise<T> {
    this.#options.signal.throwIfAborted();
    return unlessAborted(work(), this.#options.signal);
  }
}
