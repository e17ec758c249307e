import type { VNode } from "preact";
import { describeSteps } from "../../core/report/steps.ts";
import { describeBasis } from "../../core/report/wording.ts";
import { ElementLabel } from "./element-label.tsx";
import type { Listed } from "./listing.ts";
import { WitnessKeys, WitnessSteps } from "./witness-keys.tsx";
import { CONFIRMATION_LABELS, legendOf } from "./wording.ts";

export function Overview({ finding, rule }: Pick<Listed, "finding" | "rule">): VNode {
  const { target, prerequisites } = finding;
  const formula = finding.formula ?? (rule.formula ? [{ text: rule.formula, failed: false }] : []);
  return (
    <dl class="facts">
      {prerequisites?.length ? (
        <>
          <dt>Do first</dt>
          <dd>
            {prerequisites.map((text) => (
              <p key={text}>{text}</p>
            ))}
          </dd>
        </>
      ) : null}
      {describeSteps(finding) && (
        <>
          <dt>Steps</dt>
          <dd>
            <WitnessSteps finding={finding} />
          </dd>
        </>
      )}
      <dt>Keys</dt>
      <dd>
        <WitnessKeys witness={finding.witness} />
        <p class="quiet">{CONFIRMATION_LABELS[finding.confirmation]}</p>
      </dd>
      <dt>Element</dt>
      <dd>
        <ElementLabel {...target} /> {finding.count > 1 && `and ${finding.count - 1} more like it`}
        <p>
          <code>{target.selector}</code>
        </p>
      </dd>
      {target.opener && (
        <>
          <dt>Opened by</dt>
          <dd>
            <ElementLabel {...target.opener} />
          </dd>
        </>
      )}
      {target.source && (
        <>
          <dt>Source</dt>
          <dd>
            {target.source.component && <code>{`<${target.source.component}> `}</code>}
            {target.source.file}
          </dd>
        </>
      )}
      {rule.harm && (
        <>
          <dt>Impact</dt>
          <dd>{rule.harm}</dd>
        </>
      )}
      <dt>Basis</dt>
      <dd>{describeBasis(finding, rule)} </dd>
      <dt>Property</dt>
      <dd>
        <code>{rule.id}</code>
        {formula.length > 0 && (
          <pre class="formula">
            {formula.map(({ text, failed }, index) =>
              failed ? (
                <mark key={index}>
                  <span class="visually-hidden">failed: </span>
                  {text}
                </mark>
              ) : (
                text
              ),
            )}
          </pre>
        )}
        <p class="quiet">{legendOf(formula.map(({ text }) => text).join(""))}</p>
      </dd>
    </dl>
  );
}
