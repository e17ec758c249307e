import { z } from "zod";
import { baselineSchema } from "../src/core/findings/gate/baseline.ts";
import { historySchema } from "../src/core/findings/gate/history.ts";
import { gatedReportSchema } from "../src/core/findings/gated-report.ts";
import { journeySchema } from "../src/core/journey/format.ts";
import { configSchema } from "../src/core/options/schema.ts";
import { manifestSchema } from "../src/core/report/bundle/manifest.ts";
import { storedEvidenceSchema } from "../src/core/report/bundle/read.ts";
import { traceSchema } from "../src/core/trace/schema/step.ts";

const SOURCES: [name: string, title: string, schema: z.ZodType][] = [
  ["config", "Tabwitness config", configSchema],
  ["journey", "Tabwitness journey", journeySchema],
  ["report", "Tabwitness report", gatedReportSchema],
  ["baseline", "Tabwitness baseline", baselineSchema],
  ["history", "Tabwitness history", historySchema],
  ["bundle-manifest", "manifest.json of a Tabwitness bundle", manifestSchema],
  ["bundle-evidence", "evidence.json of a Tabwitness bundle", storedEvidenceSchema],
  ["bundle-trace", "trace.json of a Tabwitness bundle", traceSchema],
];

/** By path. Draft 7, because it is the newest that editors all support. */
export const jsonSchemas = (): [file: string, schema: object][] =>
  SOURCES.map(([name, title, schema]) => [
    `schemas/${name}.schema.json`,
    { title, ...z.toJSONSchema(schema, { io: "input", target: "draft-7", override: dropSafeRange }) },
  ]);

/** zod bounds every integer by what JavaScript can hold, which tells a reader nothing. */
function dropSafeRange({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
}
