/** Takes secrets out of addresses, and keeps what says which page it is (`?tab=orders`), so that a replay can get there. */

export const REDACTED = "REDACTED";

const SECRET_NAME =
  /token|secret|passw|credential|session|signature|auth(?!or)|authori[sz]|api.?key|access.?key|e.?mail|(?:^|[^a-z])(?:key|code|sig|sid|pwd?|pass|pin|otp|jwt|csrf|xsrf|nonce|ticket|invite)(?:$|[^a-z])/;

/** Shorter values are page numbers and product codes, and would be found by chance in other text. */
const MIN_SECRET_LENGTH = 8;

const USER_INFO = /(?<=:\/\/)([^\s/?#"<>]+)(?=@)/g;
/** The backslash is for an address inside a CSS selector. */
const PARAMETER = /(?<=[?&#;])([\w.%[\]-]+\\?)=([^\s&#;"<>]+)/g;
const ADDRESS = /(?:https?|wss?):\/\/[^\s/"<>]+([^\s"<>]*)|^(\/\S*)$/g;
/** A UUID, a JWT, or a run of letters and digits too long to be a word. */
const TOKEN =
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\beyJ[\w-]+\.[\w.-]+|(?<![a-z\d])(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}/i;

const decoded = (value: string): string => new URLSearchParams(`v=${value}`).get("v") ?? value;

function isSecret(name: string, value: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase();
  const plain = decoded(value);
  const mixed = plain.length >= MIN_SECRET_LENGTH && /\d/.test(plain) && /[a-z]/i.test(plain);
  // An "=" is another address inside this one, as in ?next=, with parameters of its own.
  return SECRET_NAME.test(words) || mixed || /[@=]/.test(plain);
}

/** Works on an address, or on any text with addresses in it. `found` collects what was taken out. */
export function withoutSecrets(text: string, found?: Set<string>): string {
  if (!/[=/]/.test(text)) return text;
  const hide = (secret: string): string => {
    for (const form of [secret, decoded(secret)]) {
      if (form.length >= MIN_SECRET_LENGTH && form !== REDACTED) found?.add(form);
    }
    return REDACTED;
  };
  return text
    .replace(USER_INFO, (info) => hide(info.slice(info.indexOf(":") + 1)))
    .replace(PARAMETER, (all, name, value) => (isSecret(name, value) ? `${name}=${hide(value)}` : all))
    .replace(ADDRESS, (all: string, afterHost: string | undefined, path: string | undefined) => {
      const rest = afterHost ?? path ?? "";
      const hidden = rest.replace(/[^/?#&;=]+/g, (segment) => (TOKEN.test(segment) ? hide(segment) : segment));
      return all.slice(0, all.length - rest.length) + hidden;
    });
}
