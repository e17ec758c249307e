import type { VNode } from "preact";
import { fixOf } from "../../core/report/cause-wording.ts";
import type { Listed } from "./listing.ts";

export function Fix({ finding, rule }: Pick<Listed, "finding" | "rule">): VNode {
  const fix = fixOf(finding, rule);
  // The rule may come from someone else's bundle.
  const help = rule.helpUrl?.startsWith("https://") ? URL.parse(rule.helpUrl) : null;
  return (
    <div class="prose">
      <p class="keep-lines">{fix || "This run holds no advice for the property."}</p>
      {!fix.includes(rule.fix) && <p class="keep-lines">In general: {rule.fix}</p>}
      {rule.example && (
        <pre>
          <code>{rule.example}</code>
        </pre>
      )}
      {help && (
        <p>
          <a href={help.href} target="_blank" rel="noreferrer">
            Read more at {help.hostname}
          </a>
        </p>
      )}
    </div>
  );
}
