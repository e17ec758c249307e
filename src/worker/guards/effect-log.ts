import type { RunResult } from "../../core/findings/result.ts";
import { endpointOf, type OutgoingRequest } from "../../core/guard/write-policy.ts";
import { hash } from "../../core/trace/hash.ts";
import type { SideEffect } from "../../core/trace/observation.ts";

export type GuardTotals = Pick<RunResult, "blocked" | "startUpWrites" | "warnings">;

/** A page that retries in a loop makes thousands of these. The first say all that there is to say. */
const MAX_EFFECTS_PER_STEP = 100;
const MAX_ENDPOINTS = 200;
const MAX_NUMBERED = 10_000;
const MAX_WARNINGS = 20;
const MAX_TEXT_LENGTH = 2_000;

export const clipped = (text: string): string => text.slice(0, MAX_TEXT_LENGTH);

/** What the guards saw: effects for the current step, and totals in the run's result. */
export class EffectLog {
  readonly #effects: SideEffect[] = [];
  readonly #result: GuardTotals;
  readonly #warned = new Set<string>();
  readonly #numbers = new Map<string, number>();
  #leaving: Extract<SideEffect, { kind: "navigation" }> | undefined;

  constructor(result: GuardTotals) {
    this.#result = result;
  }

  add(effect: SideEffect): void {
    if (this.#effects.length < MAX_EFFECTS_PER_STEP) this.#effects.push(effect);
  }

  held(request: OutgoingRequest): void {
    this.#count(this.#result.blocked, request);
  }

  /** The page waits for the answer to a held write, so what the action should have led to cannot be judged. */
  awaited(request: OutgoingRequest): void {
    const { method, url } = request;
    this.add({ kind: "blocked-write", method, endpoint: clipped(endpointOf(url)), request: this.#numberOf(request) });
  }

  passedAtStart(request: OutgoingRequest): void {
    this.#result.startUpWrites ??= [];
    this.#count(this.#result.startUpWrites, request);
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

  /** A number, since a hash in the trace would let a secret in the body be guessed. */
  #numberOf({ method, url, body, isEmpty }: OutgoingRequest): number | undefined {
    if (body === undefined && !isEmpty) return undefined;
    const identity = hash(`${method} ${url} ${body ?? ""}`);
    if (!this.#numbers.has(identity) && this.#numbers.size < MAX_NUMBERED)
      this.#numbers.set(identity, this.#numbers.size);
    return this.#numbers.get(identity);
  }

  #count(totals: RunResult["blocked"], { method, url }: OutgoingRequest): void {
    const endpoint = clipped(endpointOf(url));
    const known = totals.find((entry) => entry.method === method && entry.endpoint === endpoint);
    if (known) known.count++;
    else if (totals.length < MAX_ENDPOINTS) totals.push({ method, endpoint, count: 1 });
    else this.warn(`The page wrote to more than ${MAX_ENDPOINTS} endpoints. Only the first are listed.`);
  }
}
