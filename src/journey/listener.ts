/** The steps that expect something: it gathers the facts, and the properties judge them. */
import { pageOf } from "../properties/words/page.ts";
import type { Moment } from "../run/session/recorder.ts";
import type { Session } from "../run/session/session.ts";
import { isArrow, isTab } from "../trace/action.ts";
import { asSpoken, type Checkpoint, type Line, mentions, mentionsOf } from "../trace/checkpoint.ts";
import { activeItem } from "../trace/composite.ts";
import { quote } from "../trace/describe.ts";
import type { NodeFacts } from "../trace/node.ts";
import type { Lookout } from "./lookout.ts";
import { Stuck } from "./stuck.ts";

/** A name, a price and a button on a card are seldom further apart. */
const DEFAULT_WITHIN = 3;

const textOf = (lines: Line[]): string => lines.map(({ text }) => text).join(" ");

export class Listener {
  readonly #session: Session;
  readonly #lookout: Lookout;
  /** The moments of the last step that did something, and those since. */
  #since = 0;

  constructor(session: Session, lookout: Lookout) {
    this.#session = session;
    this.#lookout = lookout;
  }

  /** The user begins to do something. */
  begin(): void {
    this.#since = this.#session.trail.length;
  }

  /** What they passed on the way to a control does not count as heard at it. */
  endTravel(): void {
    const { trail } = this.#session;
    const arrival = trail.findLastIndex(({ step: { action } }) => isTab(action) || isArrow(action));
    this.#since = Math.max(this.#since, arrival);
  }

  async hear(texts: string[], step: number): Promise<void> {
    const isHeard = await this.#lookout.until(() => texts.every((text) => mentions(this.#transcript.join(" "), text)));
    const isHeldBack = this.#moments.some((each) =>
      each.step.observation.effects.some(({ kind }) => kind === "blocked-write"),
    );
    if (!isHeard && isHeldBack) throw new Stuck("astray", "The words were not spoken.");
    const facts = { step, about: this.#subject, transcript: this.#transcript };
    await this.#judge(texts.map((text) => ({ kind: "heard", text, ...facts })));
  }

  async finish(text: string, step: number): Promise<void> {
    let lines: Line[] = [];
    const isDone = await this.#lookout.until(async () => {
      lines = await this.#lookout.read();
      return mentions(textOf(lines), text) || mentions(this.#transcript.join(" "), text);
    });
    if (!isDone) throw new Stuck("astray", `${quote(text)} was neither shown nor spoken.`);
    // The page may have changed between the last observation and the reading.
    await this.#session.act({ wait: true });
    const shownIn = (await this.#lookout.read()).find((line) => mentions(line.text, text) && !line.silent)?.node;
    const loaded = this.#moments.some((each) => each.step.observation.keyframe);
    await this.#judge([
      { kind: "completion", step, about: this.#subject, text, transcript: this.#transcript, shownIn, loaded },
    ]);
  }

  async readTogether(texts: string[], step: number, within = DEFAULT_WITHIN): Promise<void> {
    let lines: Line[] = [];
    const absent = (): string | undefined => texts.find((text) => !lines.some((line) => mentions(line.text, text)));
    await this.#lookout.until(async () => {
      lines = await this.#lookout.read();
      return absent() === undefined;
    });
    const missing = absent();
    if (missing !== undefined) throw new Stuck("astray", `The page has no line with ${quote(missing)}.`);
    const read = lines.filter(({ silent }) => !silent);
    const places = texts.map((text) =>
      read.flatMap((line, i) => mentionsOf(text, line.text).map((at) => i + at / asSpoken(line.text).length)),
    );
    await this.#judge([{ kind: "together", step, about: this.#page, texts, places, within }]);
  }

  get #moments(): Moment[] {
    return this.#session.trail.slice(this.#since);
  }

  get #transcript(): string[] {
    return this.#moments.flatMap(({ entry }) => entry.speech);
  }

  get #page(): NodeFacts {
    return pageOf(this.#session.state)[0] as NodeFacts;
  }

  /** The control that was last used or arrived at. */
  get #subject(): NodeFacts {
    const last = this.#moments.findLast(({ step }) => !("wait" in step.action))?.step;
    const state = last && (isTab(last.action) || isArrow(last.action) ? last.after : last.before);
    return (state && activeItem(state, state.focus?.node)) ?? this.#page;
  }

  async #judge(checkpoints: Checkpoint[]): Promise<void> {
    await this.#session.act({ wait: true, checkpoints });
  }
}
