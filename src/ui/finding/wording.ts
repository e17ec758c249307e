import type { Finding } from "../../core/findings/finding.ts";

export const CONFIRMATION_LABELS: Record<Finding["confirmation"], string> = {
  replayed: "Confirmed: it happened again from a fresh load, by these keys alone.",
  loaded: "Confirmed: it is so on the page as it loads.",
  "in-place": "Confirmed in place: the page did not put it right when given time.",
  "seen-once": "Seen once: it did not recur, or has not been tried again.",
};

const OPERATORS = {
  G: "always",
  F: "eventually",
  X: "next",
  U: "until",
  W: "unless",
  "∀": "for each",
  "→": "implies",
  "∧": "and",
  "∨": "or",
  "¬": "not",
};

/** The meanings of the operators that a formula uses. */
export function legendOf(formula: string): string {
  const used = new Set(formula.match(/\b[A-Z]\b|[^\w\s]/g));
  return Object.entries(OPERATORS)
    .flatMap(([symbol, meaning]) => (used.has(symbol) ? `${symbol} ${meaning}` : []))
    .join(" · ");
}
