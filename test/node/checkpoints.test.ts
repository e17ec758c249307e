import { expect, test } from "vitest";
import { runOnce } from "../../src/node/checkpoints.ts";
import { aFinding, aRun, evidenceOf } from "../findings/builders.ts";
import { scratchFolder } from "../support/scratch.ts";

const job = { page: { name: "shop.html", url: "http://127.0.0.1/shop.html" }, task: { kind: "explore" } } as const;

const attempt = (findings, changes) => async () => ({
  result: aRun(findings, changes),
  evidence: findings.map(evidenceOf),
});

test("a resumed page keeps what the first attempt found and confirmed, unless it has been fixed", async () => {
  const folder = scratchFolder();
  const [confirmed, notMetAgain, fixed] = ["a", "b", "c"].map((id) => aFinding(id));
  await runOnce(folder, job, attempt([confirmed, notMetAgain, fixed], { stats: { stoppedBecause: "stopped" } }));

  const seenOnce = aFinding("a", { tier: "review", confirmation: "seen-once", witness: [] });
  const resumed = await runOnce(folder, job, attempt([seenOnce], { replays: [{ findingId: "c", status: "fixed" }] }));
  expect(resumed.result.findings).toEqual([confirmed, notMetAgain]);
  expect(resumed.evidence).toEqual([confirmed, notMetAgain].map(evidenceOf));
});
