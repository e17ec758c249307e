/** What becomes of the writes that the guard in the page holds: some are answered, and some cost a verdict. */
import type { Recordings } from "../../core/guard/recordings.ts";
import { type OutgoingRequest, routeOf } from "../../core/guard/write-policy.ts";
import type { Realm } from "../cdp/start-scripts.ts";
import type { EffectLog } from "./effect-log.ts";
import type { PageGuardLink } from "./page-guard-link.ts";
import type { Posture } from "./posture.ts";

const keyOf = ({ sessionId, contextId }: Realm, id?: number): string => `${sessionId} ${contextId} ${id}`;

/** A write that comes later than this after a key, while an older timer runs, is not that key's. */
const PROMPT_MS = 1_000;

export class HeldWrites {
  readonly #page: PageGuardLink;
  readonly #posture: Posture;
  readonly #log: EffectLog;
  readonly #recordings: Recordings;
  readonly #answered = new Set<string>();
  /** Those of the latest input that the page has code waiting on. One with no id cannot be answered. */
  #awaited: { realm: Realm; id?: number; status: number }[] = [];
  /** The routes that the page has written to with no control operated. */
  readonly #unprompted = new Set<string>();
  #operatedAt = -Infinity;

  constructor(page: PageGuardLink, posture: Posture, log: EffectLog, recordings: Recordings) {
    this.#page = page;
    this.#posture = posture;
    this.#log = log;
    this.#recordings = recordings;
  }

  /** A made-up answer does no harm on the copy, and only there. */
  get canTry(): boolean {
    const awaited = this.#awaited;
    return this.#posture.rules.stores === "copy" && awaited.length > 0 && awaited.every(({ id }) => id !== undefined);
  }

  noteHeld(request: OutgoingRequest, realm: Realm, id?: number): void {
    const { rules } = this.#posture;
    const mayAnswer = id !== undefined && rules.stores === "copy";
    const answer = mayAnswer ? this.#recordings.answerTo(request, !rules.armed) : undefined;
    if (!answer || rules.armed) this.#log.held(request);
    if (answer) this.#answered.add(keyOf(realm, id));
    if (mayAnswer) void this.#page.call(realm, "answer", id, answer ?? null);
  }

  noteUnprompted(request: OutgoingRequest): void {
    this.#unprompted.add(routeOf(request));
  }

  /**
   * A write seems to come `inBackground` if an older timer ran just before it, which on a busy page may be chance. So it
   * is the page's own only if the page has sent such a write with no control operated.
   */
  noteAwaited(request: OutgoingRequest, realm: Realm, id?: number, inBackground = false): void {
    if (this.#answered.delete(keyOf(realm, id))) return;
    if (inBackground && performance.now() - this.#operatedAt > PROMPT_MS) this.noteUnprompted(request);
    if (inBackground && this.#unprompted.has(routeOf(request))) return;
    this.#log.awaited(request);
    this.#awaited.push({ realm, id, status: this.#recordings.successOf(request) ?? 200 });
  }

  /** `input` names the key or the click, if it was one. */
  noteInput(input?: string): void {
    this.#operatedAt = input === undefined || input === "Tab" ? -Infinity : performance.now();
    // The pointer is taken away after a click, before that click's writes are tried.
    if (input !== undefined) this.#awaited = [];
  }

  noteLoad(): void {
    this.noteInput();
    this.#awaited = [];
    this.#answered.clear();
  }

  /** Resolves to whether the page used the made-up answers, in what `shows` saw or in its script. */
  async tryAnswers(shows: () => Promise<boolean>): Promise<boolean> {
    const byRealm = [...Map.groupBy(this.#awaited.splice(0), ({ realm }) => keyOf(realm)).values()];
    const realms = byRealm.flatMap((held) => held[0]?.realm ?? []);
    const answers = byRealm.map((held) => held.flatMap(({ id, status }) => (id === undefined ? [] : [{ id, status }])));
    await Promise.all(realms.map((realm, index) => this.#page.call(realm, "beginTrial", answers[index] ?? [])));
    const isShown = await shows();
    const used = await Promise.all(realms.map((realm) => this.#page.call(realm, "endTrial")));
    return isShown || used.some((each) => each !== false);
  }
}
