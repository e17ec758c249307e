/** A formula in words, for readers who do not know its symbols. */
import type { Atom, Formula } from "./formula.ts";

/** "closingDialogs − exceptions" is "closing dialogs, but for the exceptions". */
const wordsOf = (name: string): string =>
  name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(" − ", ", but for the ");

/** `hasFocus(invoker)` is "the invoker has focus". A name that is no verb phrase keeps its variables in brackets. */
function readAtom<S, T>({ name, variables }: Atom<S, T>): string {
  const [subject, ...others] = variables.map(wordsOf);
  if (subject && others.length === 0 && /^(is|has|may|was)[A-Z]/.test(name)) return `the ${subject} ${wordsOf(name)}`;
  return `${wordsOf(name)}${subject ? ` (${[subject, ...others].join(", ")})` : ""}`;
}

function read<S, T>(formula: Formula<S, T>): string {
  const operand = (part: Formula<S, T>): string => ("parts" in part || "left" in part ? `[${read(part)}]` : read(part));
  switch (formula.op) {
    case "atom":
      return readAtom(formula);
    case "not":
      return `not ${operand(formula.body)}`;
    case "next":
      return `after that step, ${read(formula.body)}`;
    case "always":
      return `at every step, ${read(formula.body)}`;
    case "eventually":
      return `sooner or later, ${read(formula.body)}`;
    case "within":
      return `within ${formula.ms / 1000} seconds, ${read(formula.body)}`;
    case "forEach":
      return `for each of the ${wordsOf(formula.domain.name)}: ${read(formula.body)}`;
    case "and":
    case "or":
      return formula.parts.map(operand).join(` ${formula.op} `);
    case "implies":
      return `if ${operand(formula.left)}, then ${operand(formula.right)}`;
    case "until":
    case "weakUntil":
      return `${operand(formula.left)} ${formula.op === "until" ? "until" : "unless"} ${operand(formula.right)}`;
  }
}

export const readAloud = <S, T>(formula: Formula<S, T>): string =>
  `${read(formula).replace(/^./, (first) => first.toUpperCase())}.`;
