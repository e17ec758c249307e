import type { Pending } from "../../core/properties/monitors.ts";
import { probeOf } from "../../core/trace/action.ts";
import { withoutNumbers } from "../../core/trace/hash.ts";
import type { Session } from "../session/session.ts";
import { isAllowed } from "./caution.ts";

export function sampleOf({ property: owner, binding }: Pending): string {
  const target = owner.target(binding);
  return `${owner.id} ${owner.experiment?.sample?.(binding) ?? `${target.signature} ${withoutNumbers(target.name)}`}`;
}

export class FollowUps {
  readonly sampled = new Set<string>();
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  /** The obligations that could be followed up from here, those of the last step first. */
  get wanted(): Pending[] {
    const { recorder, state } = this.#session;
    return recorder.monitors.pending
      .filter(
        (pending) => pending.property.experiment?.next && (pending.age === 0 || pending.property.experiment?.anyTime),
      )
      .filter(
        (pending) =>
          !this.sampled.has(sampleOf(pending)) && pending.property.experiment?.next?.(pending.binding, state, 0),
      )
      .sort(
        (a, b) => Number(a.property.experiment?.anyTime ?? false) - Number(b.property.experiment?.anyTime ?? false),
      );
  }

  onlyLooks({ property, binding }: Pending): boolean {
    const action = property.experiment?.next?.(binding, this.#session.state, 0);
    return action !== undefined && probeOf(action, "focus-pixels") !== undefined;
  }

  /** Resolves to whether it pressed or clicked anything. */
  async pursue(only: (pending: Pending) => boolean = () => true): Promise<boolean> {
    let acted = false;
    for (let [next] = this.wanted.filter(only); next && !this.#session.isPageSpent; [next] = this.wanted.filter(only)) {
      this.sampled.add(sampleOf(next));
      if (await this.#settle(next)) acted = true;
    }
    return acted;
  }

  async #settle({ property: owner, binding }: Pending): Promise<boolean> {
    const session = this.#session;
    const isOpen = (): boolean => session.recorder.monitors.pending.some((pending) => pending.binding === binding);
    let acted = false;
    for (let done = 0; isOpen() && !session.isPageSpent; done++) {
      const action = owner.experiment?.next?.(binding, session.state, done);
      if (!action || !isAllowed(action, session.state, session.context.settings)) break;
      await session.act(action);
      acted ||= !probeOf(action, "focus-pixels");
    }
    return acted;
  }
}
