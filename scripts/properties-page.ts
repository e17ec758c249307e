import type { Rule } from "../src/core/findings/finding.ts";
import { ruleOf } from "../src/core/properties/index.ts";
import type { Property } from "../src/core/properties/property.ts";
import { describeBasis } from "../src/core/report/wording.ts";

/** Outside code spans, `<dialog>` would be taken for markup. */
const prose = (text: string): string =>
  text.replace(/`[^`]*`|[<*|]/g, (part) => (part.length > 1 ? part : `\\${part}`));

const fenced = (code: string, language: string): string => `\`\`\`${language}\n${code}\n\`\`\``;

const row = ({ id, paperId = "", tier, wcag, title }: Rule): string =>
  `| [\`${id}\`](#${id}) | ${paperId} | ${tier} | ${wcag.join(", ")} | ${prose(title)} |`;

function exceptionsOf({ exceptions = {}, yieldsTo = [] }: Property): string {
  const items = [
    ...Object.entries(exceptions).map(
      ([name, { reason, review }]) => `- \`${name}\`${review ? " (for review)" : ""}: ${prose(reason)}`,
    ),
    ...yieldsTo.map((id) => `- Not reported where [\`${id}\`](#${id}) reports the same cause.`),
  ];
  return items.length > 0 ? `**Exceptions.**\n\n${items.join("\n")}` : "";
}

function section(property: Property): string {
  const rule = ruleOf(property);
  const { id, title, tier, harm, fix, example, formula, helpUrl } = rule;
  return [
    `## ${id}`,
    `**${prose(title)}.** Tier: ${tier}. Severity: ${rule.severity}. Basis: ${describeBasis(rule, rule)}.${helpUrl ? ` [Guidance](${helpUrl}).` : ""}`,
    prose(harm),
    `**Fix.** ${prose(fix)}`,
    example && fenced(example, example.startsWith("<") ? "html" : ""),
    formula && `**Formula.**\n\n${fenced(formula, "text")}`,
    exceptionsOf(property),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The text of docs/properties.md. */
export const propertiesPage = (properties: readonly Property[]): string => `# Properties

<!-- \`npm run docs\` writes this page from src/core/properties. -->

Tabwitness checks these ${properties.length} properties, and runs axe-core's rules as \`axe/<rule>\`. \`tabwitness explain <id>\` prints one.

- **Tier.** A *violation* stops or misleads a keyboard or screen-reader user, and fails a run. A *review* finding needs a
  person's judgement, and never does.
- **Severity.** *Critical*: the user cannot go on, or cannot use a control at all. *Serious*: they lose their place, or are
  not told what they need. *Moderate*: there is a way round. *Minor*: it costs a little time.
- **Basis.** Who forbids it. Only a finding whose basis is WCAG fails its criteria; the others are related to them.
- **Paper.** The property's id in A11yLTLNav (Ge, Peng, Shi, Greenman and Jiang, arXiv 2609.17959). It works as an alias.
- **Formula.** [The glossary](glossary.md#reading-a-formula) has a key.
- **Exceptions.** Cases that get no verdict, or only a review finding.

| Property | Paper | Tier | WCAG | What must hold |
| --- | --- | --- | --- | --- |
${properties.map(ruleOf).map(row).join("\n")}

${properties.map(section).join("\n\n")}
`;
