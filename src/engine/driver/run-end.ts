/** Why a run ends before its work is done. The message is shown to the user as it stands. */
export class RunEnd extends Error {
  readonly because: "budget" | "stopped" | "error";

  constructor(because: RunEnd["because"], message: string) {
    super(message);
    this.because = because;
  }
}

/** The budget ended a piece of work, and the run itself may go on. */
export const isOutOfTime = (error: unknown, signal: AbortSignal): error is RunEnd =>
  error instanceof RunEnd && error.because === "budget" && !signal.aborted;
