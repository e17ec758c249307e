/** What stands in the place of a secret. */

export const REDACTED = "[redacted]";

/** Brackets are not allowed in most parts of an address. */
export const REDACTED_IN_ADDRESS = "REDACTED";

export const escapeForPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export const ANY_MARK = new RegExp(`${escapeForPattern(REDACTED)}|${REDACTED_IN_ADDRESS}`);

export const isRedacted = (text: string): boolean => ANY_MARK.test(text);

/** Whether redacting `whole` could have given `redacted`. */
export const matchesRedacted = (redacted: string, whole: string): boolean =>
  new RegExp(`^${redacted.split(ANY_MARK).map(escapeForPattern).join(".+")}$`, "s").test(whole);
