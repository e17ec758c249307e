/** What the worker and the guards inside the page say to each other. */
import type { WriteRules } from "./write-policy.ts";

/** The global that holds the page's `PageGuard`. A page that tampers with it still meets the guard on the network. */
export const PAGE_GUARD_KEY = "tabwitness.guard";

export interface PageRules extends WriteRules {
  hold: boolean;
  origins: string[];
}

export interface PageGuard {
  /** `null` lets the page do as it likes. */
  setRules(rules: PageRules | null): void;
  /** A later run takes over the hooks that an earlier one left. */
  reportTo(binding: (payload: string) => void): void;
}

/** From the main world, so the page could forge it. It can only make the run's verdicts more doubtful. */
export type PageReport =
  | { kind: "blocked-write"; method: string; url: string }
  | { kind: "navigation"; url: string; held: boolean }
  | { kind: "window" | "download" | "print" | "clipboard" | "external-protocol" }
  | { kind: "risk"; risk: "offline-queue" | "shared-worker" };

export interface StorageSnapshot {
  origin: string;
  local: [string, string][];
  session: [string, string][];
}

/** From an isolated world, out of the page's reach. */
export type SentryReport =
  /** A KeyboardEvent.key, or `POINTER_INPUT`. */
  | { kind: "input"; input: string }
  | { kind: "storage"; snapshot: StorageSnapshot }
  /** Another tab changed local storage. A `null` key cleared it. */
  | { kind: "foreign-storage"; origin: string; key: string | null; value: string | null };

export const POINTER_INPUT = "pointer";

/** File URLs have no origin to compare, so they count as one. */
export const originOf = (url: string): string => (url.startsWith("file:") ? "file://" : (URL.parse(url)?.origin ?? ""));
