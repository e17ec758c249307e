/** The report, as https://www.w3.org/WAI/standards-guidelines/act/report/earl/ lays it out. */
import { version } from "../../src/node/package.ts";
import type { Tried } from "./cases.ts";
import { CLAIMS } from "./claims.ts";

const ASSERTOR = "_:tabwitness";

function assertionsOf({ ruleId, findings, outcome }: Tried, criteriaOf: (property: string) => string[]): object[] {
  return (CLAIMS[ruleId]?.properties ?? []).map((property) => {
    const own = findings.filter((finding) => finding.property === property);
    const found = own.some(({ tier }) => tier === "violation") ? "failed" : "cantTell";
    return {
      "@type": "Assertion",
      mode: "earl:automatic",
      assertedBy: ASSERTOR,
      test: {
        "@type": "TestCase",
        title: property,
        isPartOf: criteriaOf(property).map((sc) => ({ title: `WCAG 2: ${sc}` })),
      },
      result: {
        "@type": "TestResult",
        outcome: `earl:${own.length > 0 ? found : outcome === "untested" ? outcome : "passed"}`,
        description: own[0]?.message,
      },
    };
  });
}

export const earlReport = (all: Tried[], criteriaOf: (property: string) => string[]): object => ({
  "@context": "https://www.w3.org/WAI/content-assets/wcag-act-rules/earl-context.json",
  "@graph": [
    { "@id": ASSERTOR, "@type": "Assertor", name: "Tabwitness", release: { "@type": "Version", revision: version } },
    ...all.map((tried) => ({ "@type": "TestSubject", source: tried.url, assertions: assertionsOf(tried, criteriaOf) })),
  ],
});
