/** A password, a card's number or a one-time code. The observer records no value of such a field. */
export const holdsSecret = ({ type, autocomplete = "" }: { type?: string; autocomplete?: string }): boolean =>
  type === "password" || /password|cc-number|cc-csc|one-time-code/.test(autocomplete);
