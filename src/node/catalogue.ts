import type { KnownProperty } from "../config/config.ts";
import { describeUnknown } from "../config/spelling.ts";
import { ALL_AXE_RULES, isAxeRule } from "../findings/gate/modes.ts";
import { rules } from "../properties/index.ts";

/** What may be named. axe-core is large, so it is loaded only if `names` mentions it. */
export async function knownProperties(names: readonly string[]): Promise<KnownProperty[]> {
  if (!names.some((name) => isAxeRule(name) && name !== ALL_AXE_RULES)) return rules;
  const { default: axe } = await import("axe-core");
  return [...rules, ...axe.getRules().map(({ ruleId }) => ({ id: `axe/${ruleId}` }))];
}

/** The one with this id or paper id. Throws with the nearest spelling. */
export function propertyNamed<T extends KnownProperty>(name: string, known: readonly T[]): T {
  const wanted = name.trim().toLowerCase();
  const property = known.find(({ id, paperId }) => id === wanted || paperId?.toLowerCase() === wanted);
  if (property) return property;
  const ids = known.map(({ id }) => id);
  throw new Error(describeUnknown("property", name, ids));
}

export async function propertyIds(names: readonly string[], custom: readonly KnownProperty[] = []): Promise<string[]> {
  const known = [{ id: ALL_AXE_RULES }, ...(await knownProperties(names)), ...custom];
  return names.map((name) => propertyNamed(name, known).id);
}
