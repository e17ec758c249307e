/** Tells the user's input from ours. To the page both are trusted events, so ours are counted off as it reports them. */
export class OwnInput {
  readonly #unheard = new Map<string, number>();

  sending(input: string): void {
    this.#unheard.set(input, (this.#unheard.get(input) ?? 0) + 1);
  }

  /** Whether this input, which the page has had, was one of ours. */
  claim(input: string): boolean {
    const unheard = this.#unheard.get(input) ?? 0;
    if (unheard > 0) this.#unheard.set(input, unheard - 1);
    return unheard > 0;
  }

  /** A native popup takes keys that the page never reports. Each would hide one of the user's. */
  forget(): void {
    this.#unheard.clear();
  }
}
