/**
 * Follows the fields that a run types a secret into. A page may cut the text short, put it through a mask or spread it
 * over several boxes, and what the fields then hold is as secret as what was typed.
 */
import { Secrets } from "../../core/privacy/secrets.ts";
import { takesTyping } from "./fields.ts";
import { deepActiveElement } from "./flat-tree.ts";
import { type Privacy, textIn } from "./privacy.ts";

/** A shorter part of a secret, such as one box of a code, occurs all over any page. */
const SHORTEST_FORM = 3;

interface Receiver {
  typed: string;
  /** What it held before, which is the page's own. */
  earlier: string;
  /** What it holds, or held until the page emptied it. */
  latest: string;
}

export class SecretFields {
  readonly #privacy: Privacy;
  readonly #tell: (form: string) => void;
  readonly #receivers = new Map<Element, Receiver>();
  readonly #forms = new Set<string>();
  /** The secret of this step, the fields that have had a part of it, and all that they have held on the way. */
  #typing: { text: string; receivers: Set<Receiver>; drafts: Secrets } | undefined;

  /**
   * The page may send its form at the last character, before anything is observed. It listens only during that step,
   * since the browser does not reload a hung page that has such a listener.
   */
  readonly #learnBeforeLeaving = (): void => this.learn();

  /** `tell` is given each new form that the page has made of a secret. */
  constructor(privacy: Privacy, tell: (form: string) => void, signal: AbortSignal) {
    this.#privacy = privacy;
    this.#tell = tell;
    const options = { capture: true, passive: true, signal };
    for (const type of ["keydown", "beforeinput", "input"])
      window.addEventListener(type, () => this.#follow(), options);
    window.addEventListener("beforeinput", (event) => this.#release(event), options);
    signal.addEventListener("abort", () => this.finishStep());
  }

  /** The keys up to the next `finishStep` type this secret. */
  expect(text: string): void {
    this.#typing = { text, receivers: new Set(), drafts: new Secrets() };
    window.addEventListener("beforeunload", this.#learnBeforeLeaving, true);
  }

  /** For what the page says between two keys, which may repeat as much as had been typed by then. */
  cleanAtOnce(text: string): string {
    if (this.#typing) this.#read();
    else this.learn();
    const clean = this.#privacy.clean(text);
    return this.#typing?.drafts.clean(clean) ?? clean;
  }

  /** Makes a secret of what the fields hold now. */
  learn(): void {
    // The last key may have had the field rendered again.
    if ([...this.#receivers.keys()].some((field) => !field.isConnected)) this.#follow();
    this.#read();
    for (const [field, receiver] of this.#receivers) {
      if (receiver.latest !== receiver.earlier) this.#add(receiver.latest, receiver.typed);
      if (!this.#typing && !field.isConnected) this.#receivers.delete(field);
    }
    if (this.#typing) this.#add(this.#joined, this.#typing.text);
  }

  finishStep(): void {
    this.#typing = undefined;
    window.removeEventListener("beforeunload", this.#learnBeforeLeaving, true);
  }

  /** What the boxes of one code spell together. */
  get #joined(): string {
    return [...(this.#typing?.receivers ?? [])].map(({ latest }) => latest).join("");
  }

  /** What a field holds once other text is typed into it is no form of the secret. */
  #release({ data, isTrusted }: InputEvent): void {
    const field = !this.#typing && data && isTrusted ? deepActiveElement() : null;
    if (field) this.#receivers.delete(field);
  }

  #follow(): void {
    const typing = this.#typing;
    const field = deepActiveElement();
    if (!typing || !takesTyping(field)) return;
    const known = this.#receivers.get(field);
    if (!known || !typing.receivers.has(known)) {
      // A field that is rendered again at each key is still one field.
      const [former, replaced] = [...this.#receivers].at(-1) ?? [];
      const isReplaced =
        former && replaced && !former.isConnected && textIn(field) !== "" && typing.receivers.delete(replaced);
      if (isReplaced) this.#receivers.delete(former);
      const earlier = known?.earlier ?? (isReplaced ? "" : textIn(field));
      const receiver = { typed: typing.text, earlier, latest: "" };
      this.#receivers.set(field, receiver);
      typing.receivers.add(receiver);
      this.#privacy.typedIn.add(field);
    }
    this.#read();
  }

  #read(): void {
    for (const [field, receiver] of this.#receivers) {
      const content = textIn(field);
      if (content === receiver.latest) continue;
      if (content === "") {
        if (receiver.latest !== receiver.earlier) this.#add(receiver.latest, receiver.typed);
      } else {
        receiver.latest = content;
        for (const draft of [content, this.#joined]) this.#typing?.drafts.hide(draft);
      }
    }
  }

  #add(form: string, typed: string): void {
    const isAsTyped = form.toLowerCase().includes(typed.trim().toLowerCase());
    if (isAsTyped || form.trim().length < SHORTEST_FORM || this.#forms.has(form)) return;
    this.#forms.add(form);
    this.#privacy.hide(form);
    this.#tell(form);
  }
}
