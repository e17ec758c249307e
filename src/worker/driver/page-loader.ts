import { COPY_PREFIX } from "../../core/guard/page-rules.ts";
import { pause, settlesWithin } from "../../engine/driver/waiting.ts";
import type { DebuggerSession } from "../cdp/debugger-session.ts";
import type { RequestsInFlight } from "../cdp/requests.ts";
import type { TopDocument } from "../cdp/top-document.ts";
import type { EffectLog } from "../guards/effect-log.ts";
import type { Guards } from "../guards/guards.ts";
import { WARNINGS } from "../guards/warnings.ts";
import { prepareToLeave } from "./clean-up.ts";
import type { HealthCheck } from "./health-check.ts";

/** A page that is about to be discarded and does not answer in this time is taken for hung. */
export const LAST_ANSWER_MS = 1_500;
/** The guard in the page outlasts the debugger, so a slow server need not be waited for longer. */
export const LAST_LOAD_MS = 5_000;
/** A page that has an answer stores it within this time. */
const STORING_MS = 100;

interface Surroundings {
  tabId: number;
  session: DebuggerSession;
  top: TopDocument;
  log: EffectLog;
  guards: Guards;
  health: HealthCheck;
  requests: RequestsInFlight;
}

/** Replaces the tab's document under the guards: for each fresh load, and once more as a run ends. */
export class PageLoader {
  readonly #with: Surroundings;

  constructor(surroundings: Surroundings) {
    this.#with = surroundings;
  }

  async loadAfresh(url: string): Promise<void> {
    await this.#with.guards.prepareLoad();
    await this.#leaveFor(url);
    await this.#with.top.arrived();
  }

  /** Discards the document that had the keys, and loads the page on its real stores. */
  async giveBack(url: string): Promise<void> {
    const discard = async (): Promise<void> => {
      if (this.#with.top.awaitsServer) await this.#with.session.tell("Page.stopLoading");
      if (await this.#with.health.answersWithin(LAST_ANSWER_MS)) {
        await settlesWithin(LAST_ANSWER_MS, this.#with.guards.discardCopy());
        await this.#with.guards.prepareReturn();
        await this.#leaveFor(url);
      } else {
        await this.#escapeTo(url);
      }
      await this.#with.top.departed();
      // Once the new document answers, the old one has sent all that it will.
      await this.#with.health.answersWithin(LAST_ANSWER_MS);
      // A token that it spends is lost if the tab is closed before the answer is stored.
      if (this.#with.guards.writesAtStart) await this.#awaitRequests();
    };
    await settlesWithin(LAST_LOAD_MS, discard());
    if (this.#with.guards.touched) this.#with.log.warn(WARNINGS["reload-unfinished"]);
  }

  async #awaitRequests(): Promise<void> {
    await this.#with.top.arrived();
    do await pause(STORING_MS);
    while (this.#with.requests.count > 0 && !this.#with.session.detached.aborted);
    await pause(STORING_MS);
  }

  async #leaveFor(url: string): Promise<void> {
    const canReload = await prepareToLeave(this.#with.tabId, url);
    await this.#navigate(canReload ? undefined : url);
  }

  /** A reload would wait for the hung process, and extensions may not end a script. A blank page gets another process. */
  async #escapeTo(url: string): Promise<void> {
    await this.#navigate("about:blank");
    await this.#with.top.arrived();
    await this.#with.guards.prepareReturn();
    const source = `for (const key in sessionStorage) if (key.startsWith("${COPY_PREFIX}")) delete sessionStorage[key]`;
    await this.#with.session.send("Page.addScriptToEvaluateOnNewDocument", { source, worldName: "Tabwitness" });
    await this.#navigate(url);
  }

  /** Without a URL, reloads. */
  async #navigate(url: string | undefined): Promise<void> {
    this.#with.guards.noteReload();
    this.#with.top.beginLoad();
    await (url ? this.#with.session.send("Page.navigate", { url }) : this.#with.session.send("Page.reload"));
  }
}
