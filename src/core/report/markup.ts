import { oneLine } from "./wording.ts";

/** HTML or XML that is safe to put in a document as it stands. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | undefined | readonly Part[];

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join("");
  if (part === false || part === undefined) return "";
  return String(part)
    .split("\n")
    .map(oneLine)
    .join("\n")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template whose values stay text, in an element or in a quoted attribute. */
export const markup = (literals: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(literals.map((literal, index) => literal + sourceOf(parts[index])).join(""));
