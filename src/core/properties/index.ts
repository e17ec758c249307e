import { print } from "../ltl/print.ts";
import * as catalogue from "./catalogue.ts";
import type { Property } from "./property.ts";

/** The paper's properties come first, in its order. Its ids begin with a capital, which sorts before any of ours. */
const rank = ({ paperId, id }: Property): string => paperId ?? id;

export const properties: readonly Property[] = Object.values(catalogue).sort((a, b) => (rank(a) < rank(b) ? -1 : 1));

type Text = "id" | "paperId" | "title" | "tier" | "basis" | "wcag" | "harm" | "fix" | "example";

/** What is said of a property, as plain data. */
export function ruleOf(property: Property): Pick<Property, Text> & { helpUrl?: string; formula: string } {
  const { id, paperId, title, tier, basis, wcag, harm, fix, example, pattern, formula } = property;
  const helpUrl = pattern && `https://www.w3.org/WAI/ARIA/apg/patterns/${pattern}/`;
  return { id, paperId, title, tier, basis, wcag, harm, fix, example, helpUrl, formula: print(formula) };
}

export const rules = properties.map(ruleOf);
