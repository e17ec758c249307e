/** Takes secrets out of addresses, and keeps what says which page it is (`?tab=orders`), so that a replay can get there. */

import { REDACTED_IN_ADDRESS as REDACTED } from "./marks.ts";
import { percentDecoded } from "./percent-decoded.ts";

const SECRET_NAME =
  /token|secret|passw|credential|session|signature|auth(?!or)|authori[sz]|api.?key|access.?key|e.?mail|(?:^|[^a-z])(?:key|code|sig|sid|pwd?|pass|pin|otp|jwt|csrf|xsrf|nonce|ticket|invite)(?:$|[^a-z])/;

/** Shorter values are page numbers and product codes, and would be found by chance in other text. */
const MIN_SECRET_LENGTH = 8;

const USER_INFO = /(?<=:\/\/)([^\s/?#"<>]+)(?=@)/g;
/** The backslash is for an address inside a CSS selector. */
const PARAMETER = /(?<=[?&#;])([\w.%[\]-]+\\?)=([^\s&#;"<>]+)/g;
const ADDRESS = /(?:(?:https?|wss?):\/\/[^\s/"<>]+|^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?)([^\s"<>]*)|^(\/\S*)$/g;
/** A UUID, a JWT, or a run of letters and digits too long to be a word. */
const TOKEN =
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\beyJ[\w-]+\.[\w.-]+|(?<![a-z\d])(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}/i;

/** Both cases and digits, with no stretch that could be a word. */
const RANDOM = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d.*\d)(?!.*[a-z]{4})[\w-]{10,}$/;
/** What follows one of these in a path is a key to an account. */
const BEFORE_TOKEN = /(?:reset|token|invit|verif|confirm|activat|magic|share|unsubscribe)[a-z_-]*\/$/i;

const isMixed = (text: string): boolean => text.length >= MIN_SECRET_LENGTH && /\d/.test(text) && /[a-z]/i.test(text);

const isToken = (segment: string, before: string): boolean =>
  TOKEN.test(segment) || RANDOM.test(segment) || (isMixed(segment) && BEFORE_TOKEN.test(before));

export const hasSecretName = (name: string): boolean =>
  SECRET_NAME.test(name.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase());

/** In a query, a plus sign is a space. */
const decoded = (value: string): string => percentDecoded(value.replaceAll("+", " "));

/** The id of a Storybook story, such as `forms-input--size-2`, which is all that tells its page from the others. */
const STORY_ID = /^[\p{Ll}\p{Lo}\d-]+--[\p{Ll}\p{Lo}\d-]+$/u;

function isSecret(name: string, value: string): boolean {
  const plain = decoded(value);
  if (name === "id" && STORY_ID.test(plain) && !TOKEN.test(plain)) return false;
  // An "=" is another address inside this one, as in ?next=, with parameters of its own.
  return hasSecretName(name) || isMixed(plain) || /[@=]/.test(plain);
}

export const withoutQueryValues = (address: string): string => address.replace(PARAMETER, `$1=${REDACTED}`);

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
      const hidden = rest.replace(/[^/?#&;=]+/g, (segment, at: number) =>
        isToken(segment, rest.slice(0, at)) ? hide(segment) : segment,
      );
      return all.slice(0, all.length - rest.length) + hidden;
    });
}
