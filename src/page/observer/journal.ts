import type { PageEvent } from "../../core/trace/observation.ts";

type WithoutTime<E> = E extends unknown ? Omit<E, "atMs"> : never;

/** One kind of event is recorded this often in a step. A page that does more is re-rendering wholesale. */
const EVENTS_OF_A_KIND = 60;

/** The events of the current step. */
export class Journal {
  /** Goes up with each event, so that a wait can tell that something happened. */
  count = 0;
  #events: PageEvent[] = [];
  #counts = new Map<string, number>();
  #actionAt = performance.now();

  get sinceAction(): number {
    return Math.round(performance.now() - this.#actionAt);
  }

  begin(): void {
    // What scrolled between the last observation and this action is not its doing.
    for (const event of this.#events) if (event.type === "scroll") event.underWay = true;
    this.#actionAt = performance.now();
  }

  hasRoom(type: PageEvent["type"], background?: string): boolean {
    return (this.#counts.get(type + background) ?? 0) < EVENTS_OF_A_KIND;
  }

  add(event: WithoutTime<PageEvent>): void {
    if (!event.background) this.count++;
    const since = this.#events.findLastIndex(({ type }) => type !== "scroll") + 1;
    const repeats =
      event.type === "scroll" &&
      this.#events.slice(since).some((earlier) => earlier.type === "scroll" && earlier.underWay === event.underWay);
    if (repeats || !this.hasRoom(event.type, event.background)) return;
    const kind = event.type + event.background;
    this.#counts.set(kind, (this.#counts.get(kind) ?? 0) + 1);
    this.#events.push({ ...event, atMs: this.sinceAction });
  }

  take(): PageEvent[] {
    const events = this.#events;
    this.#events = [];
    this.#counts.clear();
    return events;
  }
}
