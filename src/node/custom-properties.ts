/** A team's own properties: loading them, and judging a run's steps with them. */

import path from "node:path";
import { z } from "zod";
import { basisSchema, tierSchema } from "../core/findings/finding.ts";
import { properties } from "../core/properties/index.ts";
import { type Judgement, Monitors } from "../core/properties/monitors.ts";
import type { Property } from "../core/properties/property.ts";
import { severitySchema } from "../core/properties/severity.ts";
import { messageOf } from "../core/trace/message-of.ts";
import type { Step } from "../core/trace/observation.ts";
import { fold, NO_PAGE } from "../core/trace/state.ts";
import { checkReadable } from "./files.ts";
import { packageRoot } from "./package.ts";

const words = z.string("Expected text").min(1, "This is empty");
const callable = z.custom((value) => typeof value === "function", "Expected a function");

/** Modules are run without a check of their types. */
const propertySchema = z.object(
  {
    id: words.regex(/^[a-z][a-z\d]*(-[a-z\d]+)*$/, "Expected lower-case words joined by hyphens"),
    tier: tierSchema,
    basis: basisSchema,
    wcag: z.array(z.string()),
    title: words,
    problem: words.optional(),
    severity: severitySchema.optional(),
    harm: words,
    fix: words,
    formula: z.object({ op: z.literal("always", "Expected always(…)") }, "Expected always(…)"),
    target: callable,
    explain: callable,
  },
  "Expected what defineProperty returns",
);

function checked(candidate: unknown, source: string): Property {
  const [issue] = propertySchema.safeParse(candidate).error?.issues ?? [];
  if (!issue) return candidate as Property;
  throw new Error([source, ...issue.path.slice(0, 1), `${issue.message}.`].join(": "));
}

async function importProperties(file: string): Promise<Property[]> {
  checkReadable(file);
  const { createJiti } = await import("jiti");
  // The alias serves projects that run Tabwitness without installing it. With no cache, a server sees each edit.
  const alias = { "tabwitness/logic": path.join(packageRoot, "dist/node/logic.js") };
  const jiti = createJiti(import.meta.url, { alias, moduleCache: false, interopDefault: false });
  const exported = await jiti.import<{ default?: unknown }>(path.resolve(file)).catch((cause) => {
    throw new Error(`${file} could not be loaded: ${messageOf(cause)}`, { cause });
  });
  if (exported.default === undefined)
    throw new Error(`${file} must export a property, or a list of them, as its default.`);
  return [exported.default].flat().map((each) => checked(each, file));
}

/** Each is a property, or the path of a module that exports some. */
export async function loadCustomProperties(given: readonly (string | Property)[] = []): Promise<Property[]> {
  const loaded: Property[] = [];
  for (const each of given) {
    for (const property of typeof each === "string"
      ? await importProperties(each)
      : [checked(each, "customProperties")]) {
      if ([...properties, ...loaded].some(({ id }) => id === property.id)) {
        throw new Error(
          `${typeof each === "string" ? each : "customProperties"}: There is already a property "${property.id}".`,
        );
      }
      loaded.push(property);
    }
  }
  return loaded;
}

/** Answers the `judge` events of one run. It folds the steps again, since a state is not plain data. */
export function judgeWith(custom: readonly Property[]): (step: Step, commit: boolean) => Judgement {
  const monitors = new Monitors(custom);
  let [committed, provisional] = [NO_PAGE, NO_PAGE];
  return (step, commit) => {
    if (commit) {
      monitors.commit();
      committed = provisional;
    }
    const transition = fold(committed, step);
    provisional = transition.after;
    return monitors.judge(transition);
  };
}
