/** Unlike `decodeURIComponent`, this does not throw on a stray percent sign or on bytes that are no UTF-8. */
export const percentDecoded = (text: string): string =>
  new URLSearchParams(`text=${text.replace(/[+&]/g, encodeURIComponent)}`).get("text") ?? "";
