import { print } from "../ltl/print.ts";
import { readAloud } from "../ltl/read-aloud.ts";
import * as catalogue from "./catalogue.ts";
import type { Property } from "./property.ts";
import { type Severity, severityOf } from "./severity.ts";

/** The paper's properties come first, in its order. Its ids begin with a capital, which sorts before any of ours. */
const rank = ({ paperId, id }: Property): string => paperId ?? id;

export const properties: readonly Property[] = Object.values(catalogue).sort((a, b) => (rank(a) < rank(b) ? -1 : 1));

type Text = "id" | "paperId" | "title" | "problem" | "tier" | "basis" | "wcag" | "harm" | "fix" | "example";
type Derived = { severity: Severity; helpUrl?: string; formula: string; reading: string };

/** What is said of a property, as plain data. */
export function ruleOf(property: Property): Pick<Property, Text> & Derived {
  const { id, paperId, title, problem, tier, basis, wcag, harm, fix, example, pattern, formula } = property;
  return {
    ...{ id, paperId, title, problem, tier, severity: severityOf(property), basis, wcag, harm, fix, example },
    helpUrl: pattern && `https://www.w3.org/WAI/ARIA/apg/patterns/${pattern}/`,
    formula: print(formula),
    reading: readAloud(formula),
  };
}

export const rules = properties.map(ruleOf);
