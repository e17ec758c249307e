import type { Severity } from "../../properties/severity.ts";
import type { Finding } from "../finding.ts";
import type { GateMode } from "../gated-report.ts";

export const ALL_AXE_RULES = "axe/*";

export const isAxeRule = (property: string): boolean => property.startsWith("axe/");

/** A config has this shape. */
export interface Modes {
  properties?: Record<string, GateMode>;
  /** The mode of the properties that are not listed. */
  gate?: GateMode;
  /** Only violations with one of these bases can fail. */
  bases?: Finding["basis"][];
  /** Only violations of this severity or worse can fail. */
  failOn?: Severity;
  /** `--gate`. It never turns on what is off, and `off` only turns the gate off: findings are still shown. */
  override?: GateMode;
}

export function modeOf(property: string, { properties = {}, gate = "enforce", override }: Modes): GateMode {
  const configured = properties[property] ?? (isAxeRule(property) ? properties[ALL_AXE_RULES] : undefined) ?? gate;
  if (configured === "off" || !override) return configured;
  return override === "off" ? "report" : override;
}

/** Ratchet means nothing without a history, so callers refuse it before the run. */
export const usesRatchet = (modes: Modes): boolean =>
  ["", ...Object.keys(modes.properties ?? {})].some((property) => modeOf(property, modes) === "ratchet");
