/** What leaves the machine has no secret from an address, neither in the address nor where the page repeats it. */
import { REDACTED, withoutSecrets } from "../findings/url-secrets.ts";

/** The page's own addresses. Those of its links lose their secrets too, but are too many to look for in all text. */
const ADDRESS_KEYS = new Set(["url", "urls", "finalUrl", "load", "endpoint"]);

/** Our own vocabulary, hashes and pictures, which a chance match would break. */
const KEPT_KEYS = new Set(
  `id findingId formerIds property tier basis confirmation status stoppedBecause kind type wait key signature place
  rule rules tool screenshot strategy`.split(/\s+/),
);

function mapText(value: unknown, change: (text: string, key: string) => string, key = ""): unknown {
  if (KEPT_KEYS.has(key)) return value;
  if (typeof value === "string") return change(value, key);
  if (Array.isArray(value)) return value.map((item) => mapText(item, change, key));
  if (typeof value !== "object" || value === null) return value;
  const copy: Record<string, unknown> = { ...value };
  for (const name in copy) copy[name] = mapText(copy[name], change, name);
  return copy;
}

/** A page that begins with "/" is a file, whose folders may have names that look like tokens. */
export const addressWithoutSecrets = (address: string, found?: Set<string>): string =>
  address.startsWith("/") ? withoutSecrets(`.${address}`, found).slice(1) : withoutSecrets(address, found);

/** A copy of plain data, with the same shape. */
export function scrub<T>(data: T): T {
  const found = new Set<string>();
  const addressesClean = mapText(data, (text, key) =>
    ADDRESS_KEYS.has(key) ? addressWithoutSecrets(text, found) : withoutSecrets(text),
  );
  if (found.size === 0) return addressesClean as T;
  const longestFirst = [...found].sort((a, b) => b.length - a.length);
  const echo = new RegExp(longestFirst.map((secret) => secret.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|"), "g");
  return mapText(addressesClean, (text) => text.replace(echo, REDACTED)) as T;
}
