/**
 * A read may make the server set a preference, such as the language, in a cookie. The browser stores it before any
 * guard can hold it, so it is put back at once. A cookie that may be a session's is left: its old value may be spent.
 */
import type { Protocol } from "devtools-protocol";
import { type CookieChange, mayBeCredential, readAssignment } from "../../core/guard/cookies.ts";
import { noteGone } from "../../engine/driver/waiting.ts";
import type { DebuggerSession } from "../cdp/debugger-session.ts";
import type { Posture } from "./posture.ts";

type Cookie = Protocol.Network.Cookie;

export class ServerCookies {
  readonly #session: DebuggerSession;
  readonly #onChange: (host: string, change: CookieChange) => void;
  /** The page's cookies as the first key of the latest load found them. */
  #before: Cookie[] | undefined;
  /** Names of cookies that the server replaces with no key pressed. */
  readonly #rotating = new Set<string>();
  #restoring: Promise<unknown> = Promise.resolve();

  /** `onChange` hears of each cookie that is put back, so that the rest of the load can still send it. */
  constructor(session: DebuggerSession, posture: Posture, onChange: (host: string, change: CookieChange) => void) {
    this.#session = session;
    this.#onChange = onChange;
    let freshLoad: string | undefined;
    session.on("Page.frameStartedNavigating", ({ loaderId }) => {
      if (posture.reloading) freshLoad = loaderId;
    });
    session.on("Network.responseReceivedExtraInfo", ({ requestId, headers }) => {
      const lines = Object.entries(headers).find(([name]) => name.toLowerCase() === "set-cookie")?.[1];
      const followsKey = posture.touched && requestId !== freshLoad;
      for (const [name, value] of this.#before && lines ? lines.split("\n").map(readAssignment) : []) {
        const old = this.#before?.find((cookie) => cookie.name === name);
        if (value === (old?.value ?? null)) continue;
        if (!followsKey) this.#rotating.add(name);
        if (this.#rotating.has(name) || mayBeCredential(name, `${value} ${old?.value}`)) continue;
        this.#restoring = this.#restoring.then(() => this.#restore([name, value], old)).catch(noteGone);
      }
    });
  }

  /** Call this before the first input of each load. */
  async remember(): Promise<void> {
    await this.#restoring;
    this.#before = await this.#read();
  }

  restored(): Promise<unknown> {
    return this.#restoring;
  }

  async #read(): Promise<Cookie[]> {
    return (await this.#session.send("Network.getCookies", {})).cookies;
  }

  async #restore(change: CookieChange, old: Cookie | undefined): Promise<void> {
    const cookie = old ?? (await this.#read()).find(({ name }) => name === change[0]);
    if (!cookie) return;
    const { name, value, domain, path, secure, httpOnly, sameSite, partitionKey } = cookie;
    this.#onChange(domain.replace(/^\./, ""), change);
    if (!old) return this.#session.tell("Network.deleteCookies", { name, domain, path, partitionKey });
    const expires = old.session ? undefined : old.expires;
    await this.#session.tell("Network.setCookie", {
      name,
      value,
      domain,
      path,
      secure,
      httpOnly,
      sameSite,
      partitionKey,
      expires,
    });
  }
}
