/** Pictures of a person's session. The next key may come at any time, so a page is pictured as soon as it rests. */

import type { NodeId } from "../../core/trace/node.ts";
import type { State } from "../../core/trace/state.ts";
import type { RunContext } from "../driver/context.ts";
import { Camera } from "../session/camera.ts";
import type { PageLink } from "../session/page-link.ts";

export class WatchCamera extends Camera {
  #latest: string | undefined;
  readonly #selectors = new Map<NodeId, string>();

  /** `hasMovedOn`: the page has told of a step that is not yet in the state. Without it, no picture is taken. */
  constructor(link: PageLink, { access, secrets }: RunContext, hasMovedOn?: () => boolean) {
    super(link, secrets, hasMovedOn && (() => access.capture(hasMovedOn)));
  }

  /** The page no longer looks as it did. */
  discard(): void {
    this.#latest = undefined;
  }

  async takeIfNone(state: State): Promise<void> {
    this.#latest ??= await super.picture(state);
  }

  /** A step is judged once it is over, and by then a reload may have taken its document. */
  async rememberSelectors(nodes: readonly NodeId[]): Promise<void> {
    const selectors = await Promise.all(nodes.map(async (node) => [node, await super.selectorOf(node)] as const));
    for (const [node, selector] of selectors) if (selector) this.#selectors.set(node, selector);
  }

  forgetSelectors(): void {
    this.#selectors.clear();
  }

  override async selectorOf(node: NodeId): Promise<string> {
    return (await super.selectorOf(node)) || (this.#selectors.get(node) ?? "");
  }

  protected override async noteSelectors(): Promise<void> {
    // A snapshot is made once the next key has come, when its elements may have gone.
  }

  protected override async picture(): Promise<string | undefined> {
    return this.#latest;
  }
}
