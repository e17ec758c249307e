import { endpointOf } from "../../core/guard/write-policy.ts";
import type { SideEffect } from "../../core/trace/observation.ts";

export interface BlockedEndpoint {
  method: string;
  endpoint: string;
  count: number;
}

/** A page that retries in a loop makes thousands of these. The first say all that there is to say. */
const MAX_EFFECTS_PER_STEP = 100;
const MAX_ENDPOINTS = 200;
const MAX_WARNINGS = 20;
const MAX_TEXT_LENGTH = 2_000;

export const clipped = (text: string): string => text.slice(0, MAX_TEXT_LENGTH);

/** What the guards saw: effects for the current step, and totals in the run's result. */
export class EffectLog {
  readonly #effects: SideEffect[] = [];
  readonly #result: { blocked: BlockedEndpoint[]; warnings: string[] };
  readonly #warned = new Set<string>();
  #leaving: Extract<SideEffect, { kind: "navigation" }> | undefined;

  constructor(result: { blocked: BlockedEndpoint[]; warnings: string[] }) {
    this.#result = result;
  }

  add(effect: SideEffect): void {
    if (this.#effects.length < MAX_EFFECTS_PER_STEP) this.#effects.push(effect);
  }

  blockedWrite(method: string, url: string): void {
    const endpoint = clipped(endpointOf(url));
    this.add({ kind: "blocked-write", method, endpoint });
    const { blocked } = this.#result;
    const known = blocked.find((entry) => entry.method === method && entry.endpoint === endpoint);
    if (known) known.count++;
    else if (blocked.length < MAX_ENDPOINTS) blocked.push({ method, endpoint, count: 1 });
    else this.warn(`Writes to more than ${MAX_ENDPOINTS} endpoints were held back. Only the first are listed.`);
  }

  /** The page, the network and the new document may each tell of the same navigation. */
  navigation(url: string, held: boolean): void {
    const earlier = this.#leaving;
    if (earlier && !held) return;
    if (earlier && this.#effects.includes(earlier)) this.#effects.splice(this.#effects.indexOf(earlier), 1);
    const effect = { kind: "navigation", url: clipped(url), held } as const;
    this.#leaving = held ? undefined : effect;
    this.add(effect);
  }

  /** The next navigation is another one. */
  noteInput(): void {
    this.#leaving = undefined;
  }

  warn(warning: string): void {
    if (this.#warned.has(warning) || this.#warned.size >= MAX_WARNINGS) return;
    this.#warned.add(warning);
    this.#result.warnings.push(warning);
  }

  take(): SideEffect[] {
    return this.#effects.splice(0);
  }
}
