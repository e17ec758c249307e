import type { VNode } from "preact";
import type { Rule } from "../../core/findings/finding.ts";

export function Fix({ rule }: { rule: Rule }): VNode {
  // The rule may come from someone else's bundle.
  const help = rule.helpUrl?.startsWith("https://") ? URL.parse(rule.helpUrl) : null;
  return (
    <div class="prose">
      <p class="keep-lines">{rule.fix || "This run holds no advice for the property."}</p>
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
