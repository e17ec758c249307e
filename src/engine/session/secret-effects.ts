import { Secrets } from "../../core/privacy/secrets.ts";
import type { SideEffect } from "../../core/trace/observation.ts";

/** Redacts text as the observers do. */
export function redactor(secrets: readonly string[]): (text: string) => string {
  const privacy = new Secrets();
  for (const secret of secrets) privacy.hide(secret);
  return (text) => privacy.clean(text);
}

/** Effects come from the guards and pass no observer, yet an address or an alert may repeat what was typed. */
export function withoutSecrets(effects: SideEffect[], secrets: readonly string[]): SideEffect[] {
  if (secrets.length === 0) return effects;
  const clean = redactor(secrets);
  return effects.map((effect) => {
    if (effect.kind === "navigation") return { ...effect, url: clean(effect.url) };
    if (effect.kind === "browser-dialog") return { ...effect, message: clean(effect.message) };
    return effect.kind === "blocked-write" ? { ...effect, endpoint: clean(effect.endpoint) } : effect;
  });
}
