/** Whether a control may delete, pay, send or log out: by its name, its address, its markup and its icon. */
import { type Risk, riskOfAddress, riskOfMarkup, riskOfName } from "../../core/guard/risk.ts";

/** A longer name is a sentence or a title, which tells of something and does not do it. */
const LONGEST_LABEL = 80;
/** An icon is among the first few elements in a control. */
const ICON_ELEMENTS = 4;
const ICONS = "svg,use,title,i,img,span[class],[icon],[data-icon],:not(:defined)";
const TELLING_ATTRIBUTE =
  /^(id|class|name|title|alt|icon|src|(xlink:)?href|formaction|onclick|(data|hx|ng|x|wire|v)[-:].*|@.*)$/;
/** By the conventions of Rails, Turbo, htmx and Livewire, or by the browser's own box. */
const ASKS_FIRST = /confirm(=|\s*\()|\bdata-(turbo-)?method=(?!get)/i;

/** In a handler, these tidy the document and delete no data. */
const DOM_REMOVAL = /\.remove(Child|Attribute|Attr|Class|EventListener|Property)?\(/g;

/** Of an address, only the end says what a picture is. Utility classes with a colon are for other states. */
function markupOf(element: Element, isControl: boolean): string {
  const attributes = [...element.attributes].filter(
    ({ name }) => TELLING_ATTRIBUTE.test(name) && !(isControl && name === "href"),
  );
  const words = attributes.map(({ name, value }) => {
    if (name === "class") return value.replace(/\S*:\S*/g, "");
    const telling =
      /src|href/.test(name) && !value.startsWith("data:") ? value.split("/").at(-1) : value.replace(DOM_REMOVAL, "");
    return `${name}=${telling && telling.length <= LONGEST_LABEL * 2 ? telling : ""}`;
  });
  // An icon font's ligature, or a picture's title.
  const text = !isControl && element.childElementCount === 0 ? (element.textContent ?? "") : "";
  return `${element.localName} ${words.join(" ")} ${/^\w+$/.test(text.trim()) ? text : ""}`;
}

export function riskOf(control: Element, name: string, href: string): Risk | undefined {
  const isLink = /^https?:[^#]*$/.test(href);
  const icons = control.childElementCount > 0 ? [...control.querySelectorAll(ICONS)].slice(0, ICON_ELEMENTS) : [];
  const own = markupOf(control, true);
  const form = control instanceof HTMLButtonElement && control.type === "submit" ? control.form : null;
  const action = form && URL.parse(Element.prototype.getAttribute.call(form, "action") ?? "", document.baseURI)?.href;
  return (
    riskOfName(name.length <= LONGEST_LABEL ? name : "", isLink) ??
    riskOfAddress(action ?? href) ??
    riskOfMarkup([own, ...icons.map((icon) => markupOf(icon, false))].join(" ")) ??
    (ASKS_FIRST.test(`${own} ${control.getAttribute("onclick")}`) ? "delete" : undefined)
  );
}
