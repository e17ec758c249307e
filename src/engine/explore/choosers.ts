/**
 * A button that shows what was chosen from its popup has a new name after each choice. Unless it exposes the popup, by
 * which the observer knows it again, it has a new signature too.
 */

import { isPopup } from "../../core/trace/layers.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import type { Transition } from "../../core/trace/state.ts";
import { nodeAt } from "../../core/trace/tree.ts";

export class Choosers {
  /** By each later signature: the one that the button had before any choice. */
  readonly #origins = new Map<string, string>();
  /** By original signature: the first that a choice gave it. */
  readonly #firstChoices = new Map<string, string>();

  note({ closed, after }: Transition): void {
    for (const { invoker } of closed.filter(isPopup)) {
      const now = nodeAt(after, invoker?.node.id);
      const origin = invoker && (this.#origins.get(invoker.node.signature) ?? invoker.node.signature);
      if (!now || !origin || now.signature === origin) continue;
      this.#origins.set(now.signature, origin);
      if (!this.#firstChoices.has(origin)) this.#firstChoices.set(origin, now.signature);
    }
  }

  /** It is explored with no choice and with one. Any other would only lead to the next. */
  isRepeat(node: NodeFacts | undefined): boolean {
    const origin = node && this.#origins.get(node.signature);
    return origin !== undefined && this.#firstChoices.get(origin) !== node?.signature;
  }
}
