import { readDocument } from "../files/document.ts";
import type { Problem } from "../files/problems.ts";
import { describeUnknown } from "../files/spelling.ts";
import type { Rule } from "../findings/finding.ts";
import { ALL_AXE_RULES, isAxeRule, type Modes, modeOf } from "../findings/gate/modes.ts";
import type { Settings } from "../settings/settings.ts";
import { type Config, configSchema } from "./schema.ts";

export const CONFIG_NAMES = ["tabwitness.config.json", "tabwitness.config.yaml", "tabwitness.config.yml"];

/** An axe rule has no tier until it has a finding. */
export type KnownProperty = Pick<Rule, "id" | "paperId"> & Partial<Pick<Rule, "tier">>;

function propertyProblem(key: string, property: KnownProperty | undefined, config: Config): string | undefined {
  const mode = config.properties?.[key];
  if (isAxeRule(key) && config.axe === false && mode !== "off") return `${key} cannot be "${mode}" while axe is false.`;
  if (property?.tier === "review" && (mode === "enforce" || mode === "ratchet")) {
    return `${key} cannot be "${mode}": its findings are for review, and never fail a run. Use "report" or "off".`;
  }
  return undefined;
}

/**
 * `known` lists every property that may be named: ours, `axe/<rule>`, and those in the config's `customProperties`.
 * In the result, `properties` has ids in place of paper ids, and paths are still relative to the config's folder.
 */
export async function readConfig(
  input: Uint8Array | string,
  name: string,
  known: (config: Config) => Promise<readonly KnownProperty[]> | readonly KnownProperty[],
): Promise<Config> {
  const { value: config, refuse } = readDocument(input, { name, schema: configSchema });
  const problems: Problem[] = [];
  if (config.seed !== undefined && config.strategy !== "random") {
    problems.push({ path: ["seed"], message: "seed applies only with strategy: random. Guided has no randomness." });
  }
  const properties: NonNullable<Config["properties"]> = {};
  const catalogue = config.properties ? [{ id: ALL_AXE_RULES }, ...(await known(config))] : [];
  const ids = catalogue.map(({ id }) => id);
  for (const [key, mode] of Object.entries(config.properties ?? {})) {
    const property = catalogue.find(({ id, paperId }: KnownProperty) => id === key || paperId === key);
    const message = !property
      ? describeUnknown("property", key, ids)
      : property.id in properties
        ? `${property.id} is given twice, once by its paper id.`
        : propertyProblem(key, property, config);
    if (message) problems.push({ path: ["properties", key], message });
    if (property) properties[property.id] = mode;
  }
  refuse(problems);
  return config.properties ? { ...config, properties } : config;
}

/** The settings that turn off in a run what these modes turn off. */
export function settingsOf(modes: Modes): Partial<Settings> {
  const listed = Object.keys(modes.properties ?? {}).filter((id) => id !== ALL_AXE_RULES);
  const disabled = listed.filter((id) => modeOf(id, modes) === "off");
  const axeUnwanted =
    modes.properties?.[ALL_AXE_RULES] === "off" && listed.filter(isAxeRule).every((id) => disabled.includes(id));
  return { ...(axeUnwanted && { axe: false }), ...(disabled.length > 0 && { disabled }) };
}
