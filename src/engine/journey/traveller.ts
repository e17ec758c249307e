/** Does a journey's steps, one at a time. */
import { durationSchema } from "../../core/files/values.ts";
import type { JourneyStep, JourneyTask } from "../../core/journey/format.ts";
import { capitalise, describe } from "../../core/trace/describe.ts";
import { focused } from "../../core/trace/state.ts";
import { nodeAt } from "../../core/trace/tree.ts";
import { redactor } from "../session/secret-effects.ts";
import type { Session } from "../session/session.ts";
import { choose, type Means } from "./choose.ts";
import { Conversation } from "./conversation.ts";
import type { Leg } from "./device.ts";
import { jump } from "./jump.ts";
import { Keyboard } from "./keyboard.ts";
import { Listener } from "./listener.ts";
import { Mouse } from "./mouse.ts";
import { Seeker } from "./seeker.ts";
import { Stuck } from "./stuck.ts";
import { checkDate, isSecretField, prepareToReplace, takesLetters, typeText } from "./typing.ts";

const DEFAULT_TIMEOUT = "5s";
const DEFAULT_REPLY_TIMEOUT = "30s";

export class Traveller {
  readonly #task: JourneyTask;
  readonly #means: Means;
  readonly #listener: Listener;
  readonly #conversation: Conversation;

  constructor(session: Session, task: JourneyTask) {
    const seeker = new Seeker(session, durationSchema.parse(task.journey.timeout ?? DEFAULT_TIMEOUT));
    this.#task = task;
    this.#means = {
      session,
      seeker,
      device: task.by === "mouse" ? new Mouse(session) : new Keyboard(session),
      chosenFrom: new Set(),
    };
    this.#listener = new Listener(session, seeker);
    const replyMs = durationSchema.parse(task.journey.timeout ?? DEFAULT_REPLY_TIMEOUT);
    this.#conversation = new Conversation(session, new Seeker(session, replyMs));
  }

  /** `number` counts from 1. Throws `Stuck` if it cannot be done. */
  async take(step: JourneyStep, number: number): Promise<void> {
    const { session, device, seeker } = this.#means;
    const listener = this.#listener;
    if (step.hear) return this.#task.by === "mouse" ? undefined : listener.hear(step.hear, number);
    if (step.readTogether) return listener.readTogether(step.readTogether, number, step.within);
    if (step.reply) return this.#conversation.awaitReply(step, number);
    if (step.finish) return listener.finish(step.finish, number);

    const leg = { step: number, keyBudget: step.keyBudget ?? this.#task.journey.keyBudget, backwards: step.backwards };
    // Secrets are taken out of the words that a step looks for, and not of those that it types.
    const written = this.#task.journey.steps[number - 1] ?? step;
    await listener.begin(this.#signalAfter(number));
    if (step.goTo) await device.goTo(await seeker.find(step.goTo), leg);
    if (step.activate) await device.activate(await seeker.find(step.activate), leg);
    if (step.type) await this.#type(step.type, step, leg);
    if (step.say) {
      await this.#type(written.say ?? step.say, step, leg);
      await this.#conversation.send(step.say, device);
    }
    if (step.next && !(await jump(session, step.next))) throw new Stuck("astray", `There is no further ${step.next}.`);
    for (const [at, name] of [step.choose ?? []].flat().entries()) {
      const replaces = Array.isArray(step.choose) && at === 0;
      await choose(this.#means, { name, written: [written.choose].flat()[at] ?? name, replaces }, step.from, leg);
    }
    for (const key of step.press ?? []) await device.press(key);
    if (!step.press) listener.endTravel(step.from !== undefined);
  }

  /** The words of the `finish` that is the next step but for others that only expect something. */
  #signalAfter(number: number): string | undefined {
    const later = this.#task.journey.steps.slice(number);
    const signal = later.find(({ hear, readTogether, reply }) => !(hear || readTogether || reply))?.finish;
    return signal && redactor(this.#means.session.secrets)(signal);
  }

  async #type(typed: NonNullable<JourneyStep["type"]>, { into }: JourneyStep, leg: Leg): Promise<void> {
    const { session, device, seeker } = this.#means;
    // A block of text in YAML ends with a line break.
    const text = typeof typed === "string" ? typed.replace(/\n$/, "") : this.#task.secrets[typed.env];
    if (!text) throw new Stuck("astray", "The variable that it types has no value.");
    if (into) await device.enter(await seeker.find(into, takesLetters), leg);
    const field = focused(session.state);
    // Elsewhere the letters would be shortcuts, and a secret might end up anywhere.
    if (!field || !takesLetters(field))
      throw new Stuck("astray", `Focus is on ${describe(field)}, which takes no text.`);
    // Letters pick from a read-only combobox's list.
    if (field.states.readonly === "true" && field.role !== "combobox")
      throw new Stuck("astray", `${capitalise(describe(field))} is read-only.`);
    const takesLines = field.field?.type === "textarea" || field.field?.type === "rich";
    if ((takesLines ? /\t/ : /[\t\r\n]/).test(text)) {
      throw new Stuck("astray", "The text has a tab or a line break, which would leave the field. Use a press step.");
    }
    if (into) await prepareToReplace(session, field);
    await typeText(session, text, typeof typed !== "string" || isSecretField(field));
    if (typeof typed === "string") checkDate(nodeAt(session.state, field.id), text);
  }
}
