import type { VNode } from "preact";
import { describeDeed, fixOf, positionOf } from "../../core/report/cause-wording.ts";
import { describeSteps } from "../../core/report/steps.ts";
import { describeBasis } from "../../core/report/wording.ts";
import { Button } from "../widgets/button.tsx";
import { ElementLabel } from "./element-label.tsx";
import type { Listed } from "./listing.ts";
import { WitnessKeys, WitnessSteps } from "./witness-keys.tsx";
import { CONFIRMATION_LABELS, legendOf } from "./wording.ts";

interface OverviewProps extends Pick<Listed, "finding" | "rule"> {
  onOpenSource?(position: string): void;
}

export function Overview({ finding, rule, onOpenSource }: OverviewProps): VNode {
  const { target, cause, prerequisites } = finding;
  const fix = fixOf(finding, rule);
  const position = (text: string): VNode =>
    onOpenSource ? (
      <Button look="link" title="Open in Sources" onClick={() => onOpenSource(text)}>
        <code>{text}</code>
      </Button>
    ) : (
      <code>{text}</code>
    );
  const formula = finding.formula ?? (rule.formula ? [{ text: rule.formula, failed: false }] : []);
  return (
    <dl class="facts">
      <dt>Element</dt>
      <dd>
        <ElementLabel {...target} /> {finding.count > 1 && `and ${finding.count - 1} more like it`}
        {[target.html, target.shortSelector ?? target.selector].map(
          (code) =>
            code && (
              <p key={code}>
                <code>{code}</code>
              </p>
            ),
        )}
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
            {target.source.file && position(target.source.file)}
          </dd>
        </>
      )}
      {cause && (
        <>
          <dt>Cause</dt>
          <dd>
            {position(positionOf(cause))}
            <p>{describeDeed(cause)}</p>
          </dd>
        </>
      )}
      {fix && (
        <>
          <dt>Fix</dt>
          <dd class="keep-lines">{fix}</dd>
        </>
      )}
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
      {rule.harm && (
        <>
          <dt>Impact</dt>
          <dd>{rule.harm}</dd>
        </>
      )}
      <dt>Basis</dt>
      <dd>{describeBasis(finding, rule)} </dd>
      {target.shortSelector && target.shortSelector !== target.selector && (
        <>
          <dt>Path</dt>
          <dd>
            <code>{target.selector}</code>
          </dd>
        </>
      )}
      <dt>Property</dt>
      <dd>
        <code>{rule.id}</code> {rule.title !== rule.id && rule.title}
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
        {rule.reading && <p>{rule.reading}</p>}
        <p class="quiet">{legendOf(formula.map(({ text }) => text).join(""))}</p>
      </dd>
    </dl>
  );
}
