/** The component that rendered an element, where a development build of React, Vue or Svelte tells it. */
import { z } from "zod";
import { stackFrameSchema } from "./cause.ts";
import { type Finding, findingSchema } from "./finding.ts";
import { fileOf, isDependency } from "./source-file.ts";

export type Source = NonNullable<Finding["target"]["source"]>;

export type AuthoredMarkup = Pick<Finding["target"], "html" | "shortSelector">;

/** A component round an element. React 19 gives no file, but a `frame` of the compiled code, for a source map to place. */
const creatorSchema = findingSchema.shape.target.shape.source.unwrap().extend({ frame: stackFrameSchema.optional() });

export type Creator = z.infer<typeof creatorSchema>;

/** The page could have answered anything. */
export const checkedCreators = (reply: unknown): Creator[] => z.array(creatorSchema).safeParse(reply).data ?? [];

/** The nearest component that is not a library's, as far as that can be told without source maps. */
export function sourceAmong(creators: readonly Creator[]): Source | undefined {
  // A frame's line is that of compiled code, and so is left out.
  const sources = creators
    .map(({ component, file, frame }) => ({ component, file: file ?? (frame && fileOf(frame.url)) }))
    .filter(({ component, file }) => component || file);
  return sources.find(({ file }) => file && !isDependency(file)) ?? sources[0];
}
