/**
 * What was typed in a tab. It is kept until the tab closes, so that every later run there is redacted too. Session
 * storage is held in memory, is closed to pages and content scripts, and outlasts the worker.
 */
import browser from "webextension-polyfill";
import { Redactor } from "../core/privacy/redactor.ts";
import { secretsKey } from "../core/privacy/secrets-key.ts";
import type { RunSecrets } from "../engine/driver/context.ts";
import { noteGone } from "../engine/driver/waiting.ts";

interface Kept {
  /** By the document or the task that they came from. */
  texts: Record<string, string[]>;
  /** Whole addresses by their redacted form, so that a stored run can still be replayed in this tab. */
  addresses: Record<string, string>;
}

export const forgetSecretsOfClosedTabs = (): void =>
  browser.tabs.onRemoved.addListener((tabId) => void browser.storage.session.remove(secretsKey(tabId)));

export class TabSecrets implements RunSecrets {
  readonly #tabId: number;
  readonly #kept: Kept;
  readonly #ofClient: readonly string[];
  #redactor: Redactor | undefined;

  /** `ofClient`: texts that the client of this run redacts itself, and that only pictures must mask here. */
  static async load(tabId: number, ofClient: readonly string[] = []): Promise<TabSecrets> {
    const stored = (await browser.storage.session.get(secretsKey(tabId))) as Record<string, Kept>;
    return new TabSecrets(tabId, stored[secretsKey(tabId)] ?? { texts: {}, addresses: {} }, ofClient);
  }

  private constructor(tabId: number, kept: Kept, ofClient: readonly string[]) {
    this.#tabId = tabId;
    this.#kept = kept;
    this.#ofClient = ofClient;
  }

  get texts(): string[] {
    return [...this.#typed, ...this.#ofClient];
  }

  remember(source: string, texts: readonly string[]): void {
    const own = texts.filter((text) => text !== "" && !this.#ofClient.includes(text));
    if (own.join("\n") === (this.#kept.texts[source] ?? []).join("\n")) return;
    this.#kept.texts[source] = own;
    this.#redactor = undefined;
    this.#save();
  }

  redact<T>(data: T): T {
    this.#redactor ??= new Redactor([...new Set(this.#typed)]);
    return this.#redactor.withoutTexts(data);
  }

  /** Notes an address that a replay may start from. */
  keepAddress(url: string): void {
    const redacted = this.redact({ url }).url;
    if (redacted === url || this.#kept.addresses[redacted] === url) return;
    this.#kept.addresses[redacted] = url;
    this.#save();
  }

  wholeAddress(url: string): string {
    return this.#kept.addresses[url] ?? url;
  }

  get #typed(): string[] {
    return Object.values(this.#kept.texts).flatMap((texts) => texts.filter((text) => !this.#ofClient.includes(text)));
  }

  #save(): void {
    browser.storage.session.set({ [secretsKey(this.#tabId)]: this.#kept }).catch(noteGone);
  }
}
