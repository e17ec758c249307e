import type { Attempt } from "../../core/findings/journey-result.ts";

/** A step cannot be done. The message says why. */
export class Stuck extends Error {
  readonly status: Exclude<Attempt["status"], "completed">;

  constructor(status: Stuck["status"], reason: string) {
    super(reason);
    this.status = status;
  }
}
