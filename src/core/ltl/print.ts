import type { Atom, Formula } from "./formula.ts";

export interface Piece {
  text: string;
  failed: boolean;
}

const SYMBOLS = {
  not: "¬",
  next: "X ",
  always: "G ",
  eventually: "F ",
  and: " ∧ ",
  or: " ∨ ",
  implies: " → ",
  until: " U ",
  weakUntil: " W ",
} as const;

/** The formula as text, split so that the given atoms can be marked. */
export function printMarked<S, T>(formula: Formula<S, T>, failed: readonly Atom<S, T>[]): Piece[] {
  const pieces: Piece[] = [];
  const write = (text: string, marked = false): void => {
    const last = pieces.at(-1);
    if (last && !last.failed && !marked) last.text += text;
    else pieces.push({ text, failed: marked });
  };
  const operand = (part: Formula<S, T>): void => {
    const bare = part.op === "atom" || ("body" in part && part.op !== "forEach");
    if (!bare) write("(");
    visit(part);
    if (!bare) write(")");
  };
  const visit = (part: Formula<S, T>): void => {
    if (part.op === "atom") {
      const name = part.variables.length > 0 ? `${part.name}(${part.variables.join(", ")})` : part.name;
      write(name, failed.includes(part));
    } else if (part.op === "forEach") {
      write(`∀ ${part.variables.join(", ") || "_"} ∈ ${part.domain.name}: `);
      visit(part.body);
    } else if ("body" in part) {
      write(part.op === "within" ? `F[≤ ${part.ms / 1000} s] ` : SYMBOLS[part.op]);
      operand(part.body);
    } else {
      for (const [i, side] of ("parts" in part ? part.parts : [part.left, part.right]).entries()) {
        if (i > 0) write(SYMBOLS[part.op]);
        operand(side);
      }
    }
  };
  visit(formula);
  return pieces;
}

export const print = <S, T>(formula: Formula<S, T>): string =>
  printMarked(formula, [])
    .map((piece) => piece.text)
    .join("");
