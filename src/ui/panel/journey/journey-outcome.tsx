import type { ComponentChildren, VNode } from "preact";
import { describeJourney } from "../../../core/journey/wording.ts";
import type { RunRecord } from "../../../core/protocol/commands.ts";
import { Banner } from "../../widgets/banner.tsx";

const TONES = { completed: "good", blocked: "bad", astray: "warn", unfinished: "warn" } as const;

export function JourneyOutcome({ run, action }: { run: RunRecord; action?: ComponentChildren }): VNode | null {
  const { journey } = run.result;
  if (!journey || run.status === "running") return null;
  const [headline, ...details] = describeJourney(journey);
  return (
    <Banner tone={TONES[journey.status]} action={action}>
      <strong>{headline}</strong> {details.join(" ")}
    </Banner>
  );
}
