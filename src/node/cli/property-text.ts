import type { Rule } from "../../core/findings/finding.ts";
import { describeBasis } from "../../core/report/wording.ts";

const LABEL_WIDTH = 9;

export function listProperties(rules: readonly Rule[]): string {
  const width = Math.max(...rules.map(({ id }) => id.length));
  const row = ({ id, paperId = "", tier, title }: Rule): string =>
    [id.padEnd(width), paperId.padEnd("L2-21".length), tier.padEnd("violation".length), title].join("  ");
  return rules.map(row).join("\n");
}

export function explainProperty(rule: Rule): string {
  const { id, paperId, title, tier, harm, fix, example, formula, helpUrl } = rule;
  const facts = {
    Tier: tier,
    Severity: rule.severity,
    Basis: describeBasis(rule, rule),
    Harm: harm,
    Fix: fix,
    Example: example,
    Formula: formula,
    See: helpUrl,
  };
  const lines = Object.entries(facts).flatMap(([label, text]) =>
    text ? label.padEnd(LABEL_WIDTH) + text.replaceAll("\n", `\n${" ".repeat(LABEL_WIDTH)}`) : [],
  );
  return [`${id}${paperId ? ` (${paperId})` : ""}: ${title}`, "", ...lines].join("\n");
}
