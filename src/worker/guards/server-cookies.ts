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

const isSameCookie = (a: Cookie, b: Cookie): boolean => a.name === b.name && a.domain === b.domain && a.path === b.path;

export class ServerCookies {
  readonly #session: DebuggerSession;
  readonly #onChange: (host: string, change: CookieChange) => void;
  /** The cookies of the page as the first key of the latest load found them, and of each address that it has asked for since. */
  #before: Cookie[] | undefined;
  /** Those addresses, by the id of their request. */
  readonly #addresses = new Map<string, string>();
  /** Names of cookies that the server has changed since that key. */
  readonly #changed = new Set<string>();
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
      const url = this.#addresses.get(requestId);
      for (const [name, value] of this.#before && lines ? lines.split("\n").map(readAssignment) : []) {
        const earlier = this.#before?.filter((cookie) => cookie.name === name) ?? [];
        const values = earlier.map((cookie) => cookie.value);
        if (values.length > 0 ? values.every((each) => each === value) : value === null) continue;
        if (!followsKey) this.#rotating.add(name);
        if (this.#rotating.has(name) || mayBeCredential(name, [value, ...values].join(" "))) continue;
        this.#changed.add(name);
        this.#restoring = this.#restoring.then(() => this.#restore([name, value], earlier, url)).catch(noteGone);
      }
    });
  }

  /** Call this before the first input of each load. */
  async remember(): Promise<void> {
    await this.#restoring;
    this.#before = await this.#read();
    this.#addresses.clear();
    this.#changed.clear();
  }

  /** Call this before a request goes. Its answer may set a cookie for another host or path than the page's. */
  async rememberFor(requestId: string, url: string): Promise<void> {
    if (!this.#before) return;
    await this.#restoring;
    const cookies = await this.#read([url]);
    const unknown = cookies.filter((cookie) => !this.#before?.some((known) => isSameCookie(known, cookie)));
    // One of a name that has changed may be the user's own or the run's, so the cookies of this address are left alone.
    if (unknown.some(({ name }) => this.#changed.has(name))) return;
    this.#before.push(...unknown);
    this.#addresses.set(requestId, url);
  }

  restored(): Promise<unknown> {
    return this.#restoring;
  }

  /** With no addresses, those of the page and its frames. */
  async #read(urls?: string[]): Promise<Cookie[]> {
    return (await this.#session.send("Network.getCookies", { urls })).cookies;
  }

  async #restore(change: CookieChange, earlier: Cookie[], url: string | undefined): Promise<void> {
    const inJar = [...(await this.#read()), ...(url ? await this.#read([url]) : [])];
    const now = inJar.filter(({ name }) => name === change[0]);
    for (const { name, domain, path, partitionKey } of now.filter((a) => !earlier.some((b) => isSameCookie(a, b)))) {
      this.#onChange(domain.replace(/^\./, ""), change);
      await this.#session.tell("Network.deleteCookies", { name, domain, path, partitionKey });
    }
    for (const old of earlier) {
      const { name, value, domain, path, secure, httpOnly, sameSite, partitionKey } = old;
      if (now.some((cookie) => isSameCookie(cookie, old) && cookie.value === value)) continue;
      this.#onChange(domain.replace(/^\./, ""), change);
      const expires = old.session ? undefined : old.expires;
      const cookie = { name, value, domain, path, secure, httpOnly, sameSite, partitionKey, expires };
      await this.#session.tell("Network.setCookie", cookie);
    }
  }
}
