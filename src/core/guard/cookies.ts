/** Cookies that are set during a run, and kept out of the browser's jar. */

/** A `null` value removes the cookie. */
export type CookieChange = [name: string, value: string | null];

/** By its name, or by a value that holds something as long as a token. */
export const mayBeCredential = (name: string, value = ""): boolean =>
  /token|auth(?!or(?!i[sz]|ity))|sess|jwt|credential|oidc|msal|[cx]srf|sid$/i.test(name) || /[\w+/%-]{16,}/.test(value);

function splitPair(pair: string): [string, string] {
  const equals = pair.indexOf("=");
  return [pair.slice(0, Math.max(equals, 0)).trim(), pair.slice(equals + 1).trim()];
}

export const parseCookies = (header: string): [string, string][] => header.split("; ").filter(Boolean).map(splitPair);

/** Reads what a script assigns to `document.cookie`. Its path and domain are ignored. */
export function readAssignment(assignment: string): CookieChange {
  const [pair = "", ...rest] = assignment.split(";");
  const attributes = new Map(rest.map(splitPair).map(([name, value]) => [name.toLowerCase(), value]));
  const maxAge = attributes.get("max-age");
  const hasExpired = maxAge ? Number(maxAge) <= 0 : Date.parse(attributes.get("expires") ?? "") <= Date.now();
  const [name, value] = splitPair(pair);
  return [name, hasExpired ? null : value];
}

/** A `Cookie` header, or `document.cookie`, with the changes made. */
export function withChanges(header: string, changes: ReadonlyMap<string, string | null>): string {
  if (changes.size === 0) return header;
  return [...parseCookies(header).filter(([name]) => !changes.has(name)), ...changes]
    .flatMap(([name, value]) => (value === null ? [] : name ? `${name}=${value}` : value))
    .join("; ");
}
