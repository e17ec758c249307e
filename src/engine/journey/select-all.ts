import { eventsOf } from "../../core/trace/change.ts";
import type { Session } from "../session/session.ts";

/** An editor may take Control+A for something else, as those on macOS do, where it goes to the start of the line. */
export async function selectAll(session: Session): Promise<void> {
  const { observation } = (await session.press("Control+a")).step;
  if (eventsOf(observation, "key").some(({ prevented }) => prevented)) await session.press("Meta+a");
}
