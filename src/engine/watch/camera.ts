/** Pictures of a person's session. The next key may come at any time, so a page is pictured as soon as it rests. */

import type { State } from "../../core/trace/state.ts";
import type { RunContext } from "../driver/context.ts";
import { Camera } from "../session/camera.ts";
import type { PageLink } from "../session/page-link.ts";

export class WatchCamera extends Camera {
  #latest: string | undefined;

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

  protected override async picture(): Promise<string | undefined> {
    return this.#latest;
  }
}
