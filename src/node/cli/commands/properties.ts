import { rules } from "../../../core/properties/index.ts";
import { propertyNamed } from "../../catalogue.ts";
import { explainProperty, listProperties } from "../property-text.ts";

const asJson = (value: unknown): string => JSON.stringify(value, undefined, 2);

export const propertiesCommand = ({ json }: { json?: true }): void =>
  console.log((json ? asJson : listProperties)(rules));

export async function explainCommand(name: string): Promise<void> {
  if (!name.startsWith("axe/")) return console.log(explainProperty(propertyNamed(name, rules)));
  const { default: axe } = await import("axe-core");
  const axeRules = axe.getRules().map((rule) => ({ ...rule, id: `axe/${rule.ruleId}` }));
  const { id, help, description, helpUrl } = propertyNamed(name, axeRules);
  console.log(`${id}: ${help}\n\n${description}.\n${helpUrl}`);
}
