/** The steps of a chat: `say` sends a message, and `reply` gathers the facts of the answer for the properties. */

import type { JourneyStep } from "../../core/journey/format.ts";
import { hasSideEffect } from "../../core/model/effect.ts";
import { asSpoken, mentions, mentionsOf } from "../../core/trace/checkpoint.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { isControl } from "../../core/trace/roles.ts";
import { focused } from "../../core/trace/state.ts";
import { nodeAt } from "../../core/trace/tree.ts";
import type { Session } from "../session/session.ts";
import type { Device } from "./device.ts";
import { readLines } from "./page-text.ts";
import type { Seeker } from "./seeker.ts";
import { Stuck } from "./stuck.ts";

/** A streamed answer that has not grown for this long is whole. */
const STILL_MS = 600;

/** How things stood as the message was sent. */
interface Sent {
  field: NodeFacts;
  message: string;
  lines: string[];
  steps: number;
  writes: number;
}

/** The message as the page repeats it: perhaps with its sender before it, and a mark or a time after it. */
function isEcho(text: string, message: string): boolean {
  const at = mentionsOf(message, text).at(-1);
  return at !== undefined && /^\P{L}*($|\d)/u.test(asSpoken(text).slice(at + asSpoken(message).length));
}

export class Conversation {
  readonly #session: Session;
  readonly #seeker: Seeker;
  #sent: Sent | undefined;

  constructor(session: Session, seeker: Seeker) {
    this.#session = session;
    this.#seeker = seeker;
  }

  /** The message has been typed into the field that has focus. */
  async send(message: string, device: Device): Promise<void> {
    const { state, trail } = this.#session;
    const lines = await this.#lines();
    this.#sent = { field: focused(state) as NodeFacts, message, lines, steps: trail.length, writes: this.#heldWrites };
    await device.press("Enter");
  }

  async awaitReply({ reply: texts = [], without = [], writes }: JourneyStep, step: number): Promise<void> {
    const [session, sent] = [this.#session, this.#sent];
    if (!sent) throw new Stuck("astray", "A reply needs a say step before it.");
    if (writes !== undefined && session.context.settings.allowWrites) {
      throw new Stuck(
        "astray",
        "With --allow-writes no write is held, so writes cannot be judged. Let only the chat through, with --allow-request.",
      );
    }
    let [lines, grewAt]: [string[], number] = [[], performance.now()];
    // An answer with the wrong words is known for one only when the time is up.
    await this.#seeker.until(async () => {
      const now = await this.#linesSince(sent);
      if (now.join() !== lines.join()) [lines, grewAt] = [now, performance.now()];
      return performance.now() - grewAt > STILL_MS && texts.every((text) => mentions(lines.join(" "), text));
    });
    const steps = session.trail.slice(sent.steps).map((judged) => judged.step);
    const isWaiting = steps.some((each) => hasSideEffect(each, "blocked-write"));
    if (lines.length === 0 || (isWaiting && writes === undefined)) throw new Stuck("astray", "No answer came.");
    // A log announces the message too, and the answer may have its words.
    const [longest = ""] = lines.toSorted((a, b) => b.length - a.length);
    const announced = steps.flatMap(({ announcements }) => announcements.map(({ text }) => text));
    const echo = announced.findIndex((text) => isEcho(text, sent.message) && !mentions(text, longest));
    const checkpoint = {
      kind: "reply" as const,
      ...{ step, about: sent.field, lines, texts, without, writes },
      wrote: this.#heldWrites > sent.writes,
      announced: announced.filter((_, index) => index !== echo),
      wasBusy: steps.some(({ observation }) => observation.nodes.some(({ states }) => states.busy === "true")),
    };
    await session.act({ wait: true, checkpoints: [checkpoint] });
  }

  get #heldWrites(): number {
    return this.#session.context.result.blocked.reduce((sum, { count }) => sum + count, 0);
  }

  /** The page's text, less the names of its buttons, such as those under each message. */
  async #lines(): Promise<string[]> {
    const isButton = (node: NodeFacts | undefined): boolean =>
      node !== undefined && isControl(node) && node.role !== "link";
    return (await readLines(this.#session))
      .filter(({ node }) => !isButton(nodeAt(this.#session.state, node)))
      .map(({ text }) => text);
  }

  /** Each line that was there before, and the message itself, accounts for one of those that are there now. */
  async #linesSince({ lines: before, message }: Sent): Promise<string[]> {
    const known = before.map(asSpoken);
    const fresh = (await this.#lines()).filter((line) => {
      const at = known.indexOf(asSpoken(line));
      return at < 0 || !known.splice(at, 1);
    });
    const echo = fresh.findIndex((line) => isEcho(line, message));
    return [...new Set(fresh.filter((_, index) => index !== echo))];
  }
}
