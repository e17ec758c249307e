/** Notices when a stored token is spent for a new one. If the new one is lost, the user is logged out. */
import { mayBeCredential } from "../../core/guard/cookies.ts";
import { mayChangeData, type OutgoingRequest } from "../../core/guard/write-policy.ts";

export interface Exchange {
  request: OutgoingRequest;
  /** Its headers, as text. */
  headers: string;
  /** It has turned out to renew a token. */
  onRenewal?(): void;
}

/** A page stores a new token as soon as it has read the answer. */
const STORED_WITHIN_MS = 500;
/** A stored value may be JSON with a token somewhere in it. */
const TOKEN = /[\w.~+/-]{16,}/g;
/** The name of a place in a list, which may be called a token too. */
const CURSOR = /cursor|continuation|(?<![a-z])(page|next)_?token|nextPageToken/i;
const SEARCH = /(?<![a-z])(search|query|filter|list|feed|suggest|autocomplete)/i;

export const asksForRenewal = ({ url }: OutgoingRequest): boolean => /(?<![a-z])(refresh|renew|rotate)/i.test(url);

function carried({ request: { url, body = "" }, headers }: Exchange, stored: string): boolean {
  const sent = `${url} ${headers} ${body}`;
  const tokens = stored.match(TOKEN) ?? [];
  return tokens.some((token) => sent.includes(token)) || sent.split(/[\s=&":,?]+/).includes(stored.replaceAll('"', ""));
}

/**
 * A key changes many a stored value that a request has just carried, such as a cursor or a query. So after one, a read
 * of the first load renews nothing. A value whose name does not say that it is a credential is not renewed by a search,
 * nor if only the address carried it, unless that speaks of a credential.
 */
function mayRenewAfterKey(exchange: Exchange, name: string, old: string): boolean {
  const { request, onRenewal } = exchange;
  if (onRenewal || CURSOR.test(name)) return false;
  if (mayBeCredential(name)) return true;
  const { pathname = "", search = "" } = URL.parse(request.url) ?? {};
  if (SEARCH.test(pathname) || !(mayChangeData(request) || mayBeCredential(name, old))) return false;
  return mayBeCredential(pathname + search) || carried({ ...exchange, request: { ...request, url: "" } }, old);
}

export class Tokens {
  #answered: { exchange: Exchange; at: number }[] = [];

  /** For the first load's reads, and for writes that the user has allowed. */
  noteAnswer(exchange: Exchange): void {
    this.#answered = [...this.#recent(), { exchange, at: performance.now() }];
  }

  /** Whether this change to a stored value keeps a token that a request has just renewed. */
  noteChange(name: string, old: string | null | undefined, followsKeys: boolean): boolean {
    const renewals = this.#recent()
      .filter(({ exchange }) => !followsKeys || mayRenewAfterKey(exchange, name, old ?? ""))
      .filter(({ exchange }) => (old && carried(exchange, old)) || (mayBeCredential(name) && !exchange.onRenewal));
    for (const { exchange } of renewals) exchange.onRenewal?.();
    return renewals.length > 0;
  }

  #recent(): { exchange: Exchange; at: number }[] {
    return this.#answered.filter(({ at }) => performance.now() - at < STORED_WITHIN_MS);
  }
}
