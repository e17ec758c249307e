import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { withReview } from "../../core/findings/gate/baseline.ts";
import { reviewSchema } from "../../core/findings/review.ts";
import { changeBaseline } from "../gate.ts";
import { answerOf } from "./answer.ts";
import type { FindingStore } from "./finding-store.ts";

/** A reason is a remark in a report's table. */
const LONGEST_REASON = 1_000;

const NO_BASELINE =
  "A judgement is kept in the baseline, and this server has none. Name one as `baseline` in the config, make it with `tabwitness explore --update-baseline`, and start the server again.";

export function addReviewTool(server: McpServer, findingStore: FindingStore, baselineFile: string | undefined): void {
  server.registerTool(
    "judge_finding",
    {
      description:
        "Records in the baseline, as a model's judgement, that a review finding is a real fault (accepted) or is not (dismissed). It never fails or passes a build.",
      inputSchema: {
        id: z.string().trim().min(1).describe("A review finding's id."),
        decision: reviewSchema.shape.decision,
        reason: reviewSchema.shape.reason.max(LONGEST_REASON).describe("The evidence, for a person to read."),
      },
    },
    async ({ id, decision, reason }) => {
      const { finding } = findingStore.get(id);
      if (!baselineFile) throw new Error(NO_BASELINE);
      const name = server.server.getClientVersion()?.name;
      await changeBaseline(baselineFile, (stored) =>
        withReview(stored, finding, { decision, reason, by: "model", name }),
      );
      return answerOf([`${finding.property} ${finding.id}: ${decision}, as a model's judgement, in ${baselineFile}`]);
    },
  );
}
