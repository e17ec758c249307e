/**
 * A read may make the server set a preference, such as the language, in a cookie. The browser stores it before any
 * guard can hold it, so it is put back at once. A cookie that may be a session's is left: its old value may be spent.
 */
import type { Protocol } from "devtools-protocol";
import { type CookieChange, mayBeCredential, readAssignment } from "../../core/guard/cookies.ts";
import type { DebuggerSession } from "../cdp/debugger-session.ts";
import type { Posture } from "./posture.ts";

interface Request {
  url?: string;
  /** As they were when it was sent. */
  cookies?: Protocol.Network.Cookie[];
  followsKey?: boolean;
}

/** `onChange` hears of each cookie that was put back, so that the rest of the load can still send it. */
export function keepServerCookiesOut(
  session: DebuggerSession,
  posture: Posture,
  onChange: (host: string, change: CookieChange) => void,
): () => Promise<unknown> {
  const requests = new Map<string, Request>();
  /** Names of cookies that the server replaces with no key pressed. */
  const rotating = new Set<string>();
  let restoring: Promise<unknown> = Promise.resolve();
  const note = (id: string, facts: Request): unknown => requests.set(id, { ...requests.get(id), ...facts });

  function restore(url: string, name: string, old: Protocol.Network.Cookie | undefined): Promise<void> {
    if (!old) return session.tell("Network.deleteCookies", { name, url });
    const { value, domain, path, secure, httpOnly, sameSite, expires, partitionKey } = old;
    const scope = { url, path, domain: domain.startsWith(".") ? domain : undefined, partitionKey };
    return session.tell("Network.setCookie", {
      name,
      value,
      ...scope,
      secure,
      httpOnly,
      sameSite,
      expires: old.session ? undefined : expires,
    });
  }

  session.on("Network.requestWillBeSent", ({ requestId, request }) => {
    const { rules, touched, reloading } = posture;
    note(requestId, { url: request.url, followsKey: touched && !reloading && !rules.allowWrites });
  });
  session.on("Network.requestWillBeSentExtraInfo", ({ requestId, associatedCookies }) => {
    note(requestId, { cookies: associatedCookies.map(({ cookie }) => cookie) });
  });
  session.on("Network.responseReceivedExtraInfo", ({ requestId, headers, statusCode }) => {
    const { url, cookies, followsKey } = requests.get(requestId) ?? {};
    if (statusCode < 300 || statusCode > 399) requests.delete(requestId);
    const lines = Object.entries(headers).find(([name]) => name.toLowerCase() === "set-cookie")?.[1];
    if (!url || !cookies || !lines) return;
    for (const change of lines.split("\n").map(readAssignment)) {
      const [name, value] = change;
      const old = cookies.find((cookie) => cookie.name === name);
      if (value === (old?.value ?? null)) continue;
      if (!followsKey && old) rotating.add(name);
      if (!followsKey || rotating.has(name) || mayBeCredential(name, `${value} ${old?.value}`)) continue;
      onChange(new URL(url).hostname, change);
      restoring = Promise.all([restoring, restore(url, name, old)]);
    }
  });
  return () => restoring;
}
