/** An element as its author knows it: its opening tag, and a selector made of the names that they gave it. */
import type { AuthoredMarkup } from "../../core/findings/component-source.ts";
import { withoutSecrets } from "../../core/privacy/url-secrets.ts";
import { builtin, tagOf } from "./builtin.ts";
import type { Privacy } from "./privacy.ts";

const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];

/** An author writes these. Any other attribute may hold the user's data, and is shown without its value. */
const STRUCTURE =
  /^(class|role|type|tabindex|aria-(?!label$|description$|value|placeholder$|braille|(row|col)indextext$).*)$/;
const NAMES = new RegExp(`^(id|name|for|href|title|alt|placeholder|aria-label|${TEST_IDS.join("|")})$`);
/** Styles, and the marks of scoped styles. */
const NOISE = /^(style|data-v-[\da-f]+|_ng(content|host)-.*)$/;

const LONGEST_VALUE = 60;
const MOST_ATTRIBUTES = 8;
const MOST_CLASSES = 2;
const MOST_ANCESTORS = 2;

/** Not those with counters, hashes or punctuation, which are generated or are utility classes. */
const WRITTEN_NAME = /^(?!.*(\d$|\d[a-z\d]))[a-z][\w-]*$/i;
/** Classes that come and go as the page is used, and the hashes of style libraries. */
const UNSTABLE_CLASS = /^((is|has|ng|css|sc|svelte)-.*|active|open|show|visible|hidden|selected|(focus|hover).*)$/;

const attributeOf = (element: Element, name: string): string =>
  Element.prototype.getAttribute.call(element, name) ?? "";

function openingTag(element: Element, privacy: Privacy): string {
  const isPrivate = privacy.isPrivate(element);
  const shown = [...builtin(element, "attributes")]
    .filter(({ name }) => !NOISE.test(name))
    .map(({ name, value }) => {
      const isShown = !isPrivate && (STRUCTURE.test(name) || NAMES.test(name));
      if (!value || !isShown) return { text: value ? `${name}="…"` : name, isShown };
      const plain =
        name === "href"
          ? withoutSecrets(value.replace(/\?.*/s, "?…").replace(/^(mailto|tel|data):.*/s, "$1:…"))
          : value;
      const clean = privacy.clean(plain.replace(/\s+/g, " ").trim()).replaceAll('"', "&quot;");
      const cut = clean.length > LONGEST_VALUE ? `${clean.slice(0, LONGEST_VALUE).toWellFormed()}…` : clean;
      return { text: `${name}="${cut}"`, isShown };
    })
    .sort((a, b) => Number(b.isShown) - Number(a.isShown))
    .map(({ text }) => text);
  const attributes = shown.length > MOST_ATTRIBUTES ? [...shown.slice(0, MOST_ATTRIBUTES), "…"] : shown;
  return `<${[tagOf(element), ...attributes].join(" ")}>`;
}

/** The element's id or test id, else its tag and its rarest classes. */
function ownSelector(element: Element, root: ParentNode): string {
  const id = attributeOf(element, "id");
  if (WRITTEN_NAME.test(id)) return `#${id}`;
  const tag = CSS.escape(tagOf(element));
  const mark = [...TEST_IDS, "name"].find((name) => /^[\w.:-]{1,40}$/.test(attributeOf(element, name)));
  if (mark) return `${mark === "name" ? tag : ""}[${mark}="${attributeOf(element, mark)}"]`;
  const classes = attributeOf(element, "class")
    .split(/\s+/)
    .filter((name) => WRITTEN_NAME.test(name) && !UNSTABLE_CLASS.test(name));
  const uses = new Map(classes.map((name) => [name, root.querySelectorAll(`.${name}`).length]));
  const rarest = classes.toSorted((a, b) => (uses.get(a) ?? 0) - (uses.get(b) ?? 0)).slice(0, MOST_CLASSES);
  return [tag, ...classes.filter((name) => rarest.includes(name))].join(".");
}

const isBare = (selector: string): boolean => /^\w+$/.test(selector);

/** Ancestors are put in front while they tell it from other elements, or while it is no more than a tag. */
function shortSelectorOf(element: Element): string {
  const root = element.getRootNode() as ParentNode;
  let selector = ownSelector(element, root);
  let matching = root.querySelectorAll(selector).length;
  let holder = builtin(element, "parentElement");
  for (let added = 0; holder && added < MOST_ANCESTORS; holder = builtin(holder, "parentElement")) {
    if (matching <= 1 && !isBare(selector)) break;
    const part = ownSelector(holder, root);
    if (/^(div|span|body|html)$/.test(part)) continue;
    const fewer = root.querySelectorAll(`${part} ${selector}`).length;
    if (fewer < matching || (isBare(selector) && !isBare(part)))
      [selector, matching, added] = [`${part} ${selector}`, fewer, added + 1];
  }
  return root instanceof ShadowRoot ? `${shortSelectorOf(root.host)} >>> ${selector}` : selector;
}

export const markupOf = (element: Element, privacy: Privacy): AuthoredMarkup => ({
  html: openingTag(element, privacy),
  // What is private may be named after its content.
  shortSelector: privacy.isPrivate(element) ? undefined : privacy.clean(shortSelectorOf(element)),
});
