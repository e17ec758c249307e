/** Runs leave Node only through here: to reports, the terminal, the gate's files, resume files and callers. */
import type { Finding } from "../core/findings/finding.ts";
import { Redactor } from "../core/privacy/redactor.ts";
import { inProject } from "./folder-names.ts";
import type { FinishedRun } from "./follow-run.ts";

/**
 * Where each finding's witness begins, with its secrets. It lets this process replay an outcome that it made. The key is
 * the target, which the gate's copies of a finding share.
 */
const wholeAddresses = new WeakMap<Finding["target"], string>();

export const wholeAddressOf = (finding: Finding): string | undefined => wholeAddresses.get(finding.target);

/** For one run. `secrets` are the texts of its login. */
export const redactorFor = (secrets: readonly string[] = []): Redactor => new Redactor(secrets, inProject);

export function redactRun(run: FinishedRun, redactor: Redactor): FinishedRun {
  const redacted = redactor.redact(run);
  for (const [index, finding] of redacted.result.findings.entries()) {
    wholeAddresses.set(finding.target, run.result.findings[index]?.url ?? run.result.url);
  }
  return redacted;
}
