import { describeUnknown } from "../core/files/spelling.ts";
import { ALL_AXE_RULES, isAxeRule } from "../core/findings/gate/modes.ts";
import type { KnownProperty } from "../core/options/config.ts";
import { rules } from "../core/properties/index.ts";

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
