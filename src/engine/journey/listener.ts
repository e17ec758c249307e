/** The steps that expect something: it gathers the facts, and the properties judge them. */

import { hasSideEffect } from "../../core/model/effect.ts";
import { activationsIn } from "../../core/model/keys.ts";
import { pageOf } from "../../core/model/page.ts";
import { hasPseudonyms, markPseudonyms } from "../../core/privacy/pseudonyms.ts";
import { affirmed } from "../../core/properties/journey/heard.ts";
import { isArrow, isTab } from "../../core/trace/action.ts";
import { asSpoken, type Checkpoint, mayMention, mentions, mentionsOf } from "../../core/trace/checkpoint.ts";
import { activeItem } from "../../core/trace/composite.ts";
import { quote } from "../../core/trace/describe.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { contains, nodeAt } from "../../core/trace/tree.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";
import { readLines, screenText } from "./page-text.ts";
import type { Seeker } from "./seeker.ts";
import { Stuck } from "./stuck.ts";

/** A name, a price and a button on a card are seldom further apart. */
const DEFAULT_WITHIN = 3;

/** Where the text begins, as a line's number plus the share of that line before it. It may run on over a link. */
function placesOf(text: string, lines: string[]): number[] {
  const spoken = lines.map(asSpoken).filter(Boolean);
  let [line, start] = [0, 0];
  return mentionsOf(text, spoken.join(" ")).map((at) => {
    const length = (): number => (spoken[line] as string).length + 1;
    for (; at >= start + length(); line++) start += length();
    return line + (at - start) / length();
  });
}

export class Listener {
  readonly #session: Session;
  readonly #seeker: Seeker;
  /** The moments of the last step that did something, and those since. */
  #since = 0;
  /** The Tab that led to a list, where arrows then moved in it. */
  #entry: JudgedStep[] = [];
  /** How often the page had the words of the coming `finish` as that step began. */
  #earlierMentions = 0;

  constructor(session: Session, seeker: Seeker) {
    this.#session = session;
    this.#seeker = seeker;
  }

  /** The user begins to do something. `signal` is the words of the `finish` that follows it, if one does. */
  async begin(signal?: string): Promise<void> {
    this.#since = this.#session.trail.length;
    this.#entry = [];
    this.#earlierMentions = signal === undefined ? 0 : await this.#mentionsInPage(signal);
  }

  /** What they passed on the way to a control does not count as heard at it. What a list said as they came to it does. */
  endTravel(isInList: boolean): void {
    const { trail } = this.#session;
    const arrival = trail.findLastIndex(({ step: { action } }) => isTab(action) || isArrow(action));
    const tabs = trail.slice(this.#since, arrival + 1).filter(({ step }) => isTab(step.action));
    this.#entry = isInList ? tabs.slice(-1).filter((tab) => tab !== trail[arrival]) : [];
    this.#since = Math.max(this.#since, arrival);
  }

  async hear(texts: string[], step: number): Promise<void> {
    const isHeard = await this.#seeker.until(() =>
      texts.every((text) => mentions(affirmed(this.#transcript, text).join(" "), text)),
    );
    const isHeldBack = this.#judgedSteps.some((each) => hasSideEffect(each.step, "blocked-write"));
    if (!isHeard && isHeldBack) throw new Stuck("astray", "The words were not spoken.");
    for (const text of texts) await this.#checkNotRedacted(text);
    const facts = { step, about: this.#subject, transcript: this.#transcript };
    await this.#judge(texts.map((text) => ({ kind: "heard", text, ...facts })));
  }

  async finish(text: string, step: number): Promise<void> {
    const session = this.#session;
    // The name of the button that ends a task often has the words of its confirmation.
    const spoken = (): string[] =>
      this.#judgedSteps.flatMap(({ step: { action }, entry }) => (isTab(action) ? [] : entry.speech));
    const isLoaded = (): boolean => this.#judgedSteps.some((each) => each.step.observation.keyframe);
    const pressed = (): NodeFacts | undefined => (isLoaded() ? undefined : this.#unchangedControl);
    const isShown = async (earlier = 0): Promise<boolean> =>
      (await this.#mentionsInPage(text)) > Math.max(earlier, mentionsOf(text, pressed()?.name ?? "").length);
    // Words that the page had before do not end the wait, since the true signal may be on its way.
    const isDone = async (): Promise<boolean> =>
      mentions(spoken().join(" "), text) || isShown(isLoaded() ? 0 : this.#earlierMentions);
    if (!(await this.#seeker.until(isDone)) && !(await isShown())) {
      throw new Stuck("astray", `${quote(text)} was neither shown nor spoken.`);
    }
    // The page may have changed between the last observation and the reading.
    await session.act({ wait: true });
    const lines = (await readLines(session)).filter(({ node }) => node !== pressed()?.id);
    const inFocus = lines.filter(({ node }) => contains(session.state, session.state.focus?.node, node));
    const isInFocus = mentions(inFocus.map((line) => line.text).join(" "), text);
    const shownIn = (isInFocus ? inFocus[0] : lines.find((line) => mentions(line.text, text)))?.node;
    const [about, transcript, loaded] = [this.#subject, spoken(), isLoaded()];
    await this.#judge([{ kind: "completion", step, about, text, transcript, shownIn, loaded }]);
  }

  async readTogether(texts: string[], step: number, within = DEFAULT_WITHIN): Promise<void> {
    for (const text of texts) {
      if (!(await this.#seeker.until(async () => (await this.#mentionsInPage(text)) > 0)))
        throw new Stuck("astray", `The page has no text ${quote(text)}.`);
    }
    const lines = (await readLines(this.#session)).map(({ text }) => text);
    const places = texts.map((text) => placesOf(text, lines));
    await this.#judge([{ kind: "together", step, about: this.#page, texts, places, within }]);
  }

  /** Stops the journey if the words may be hidden in redacted speech. Those that the page shows are not redacted. */
  async #checkNotRedacted(text: string): Promise<void> {
    const speech = this.#judgedSteps.flatMap(({ entry }) => entry.speech).join(" ");
    const mayBeHidden = hasPseudonyms(speech) && !mentions(markPseudonyms(speech), text) && mayMention(speech, text);
    if (mayBeHidden && (await this.#mentionsInPage(text)) === 0)
      throw new Stuck("astray", `${quote(text)} may be in what is redacted, which a journey cannot name.`);
  }

  async #mentionsInPage(text: string): Promise<number> {
    const lines = (await readLines(this.#session)).map((line) => line.text);
    const wholes = [lines.join(" "), await screenText(this.#session)];
    return Math.max(...wholes.map((whole) => mentionsOf(text, whole).length));
  }

  /** The control that the step pressed, if it still says what it said then. */
  get #unchangedControl(): NodeFacts | undefined {
    const pressed = this.#judgedSteps.flatMap(({ step }) => activationsIn(step)).at(-1)?.control;
    const now = nodeAt(this.#session.state, pressed?.id);
    const isSame = now?.name === pressed?.name && JSON.stringify(now?.states) === JSON.stringify(pressed?.states);
    return isSame ? now : undefined;
  }

  get #judgedSteps(): JudgedStep[] {
    return [...this.#entry, ...this.#session.trail.slice(this.#since)];
  }

  get #transcript(): string[] {
    return this.#judgedSteps.flatMap(({ entry }) => entry.speech.map(markPseudonyms));
  }

  get #page(): NodeFacts {
    return pageOf(this.#session.state)[0] as NodeFacts;
  }

  /** The control that was last used or arrived at. */
  get #subject(): NodeFacts {
    const last = this.#judgedSteps.findLast(({ step }) => !("wait" in step.action))?.step;
    const state = last && (isTab(last.action) || isArrow(last.action) ? last.after : last.before);
    return (state && activeItem(state, state.focus?.node)) ?? this.#page;
  }

  async #judge(checkpoints: Checkpoint[]): Promise<void> {
    await this.#session.act({ wait: true, checkpoints });
  }
}
