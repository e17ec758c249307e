import { useEffect, useState } from "preact/hooks";
import type { TimelineEntry } from "../../../core/findings/evidence.ts";
import { showProblem } from "../state/messages.ts";
import { client, REDRAW_MS } from "../state/records.ts";

/** A run's steps, growing while it runs. Undefined until those stored have come. */
export function useTimeline(runId: string): readonly TimelineEntry[] | undefined {
  const [entries, setEntries] = useState<readonly TimelineEntry[]>();
  useEffect(() => {
    // By index, as a step can be both stored and heard, and is told again when more is known of it.
    const byIndex = new Map<number, TimelineEntry>();
    let loaded = false;
    let drawing: ReturnType<typeof setTimeout> | undefined;
    const draw = (): void => {
      drawing = undefined;
      if (loaded) setEntries([...byIndex.values()].sort((a, b) => a.index - b.index));
    };
    const unsubscribe = client.subscribe((event) => {
      if (event.runId !== runId || event.type !== "step") return;
      byIndex.set(event.entry.index, event.entry);
      drawing ??= setTimeout(draw, REDRAW_MS);
    });
    client.send({ command: "getTimeline", runId }).then((stored) => {
      for (const entry of stored) byIndex.set(entry.index, entry);
      loaded = true;
      draw();
    }, showProblem);
    return () => {
      unsubscribe();
      clearTimeout(drawing);
    };
  }, [runId]);
  return entries;
}
