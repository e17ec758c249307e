/** The fields of these types are described in their schemas, which code in the page does not load. */
import type { z } from "zod";
import type { fieldSchema, nodeSchema, rectSchema } from "./schema/node.ts";

/** Unique within one load of the top document, frames included. An element keeps its id while it is hidden. */
export type NodeId = number;
export type Rect = z.infer<typeof rectSchema>;
export type FieldFacts = z.infer<typeof fieldSchema>;
export type NodeFacts = z.infer<typeof nodeSchema>;

/** ARIA states and properties, less their prefix, whether ARIA or HTML supplies them. */
export type States = NodeFacts["states"];

export const STATE_NAMES = [
  "expanded",
  "checked",
  "pressed",
  "selected",
  "current",
  "sort",
  "disabled",
  "readonly",
  "required",
  "invalid",
  "busy",
  "haspopup",
  "modal",
  "level",
  "orientation",
  "multiselectable",
  "valuenow",
  "valuemin",
  "valuemax",
  "valuetext",
  "posinset",
  "setsize",
  "rowindex",
  "colindex",
  "keyshortcuts",
] as const;
