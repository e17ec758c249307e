/** CSS `reading-flow`, by which Tab and screen readers take a container's children in another order than the markup's. */

/** Where an item lies: the span that decides its row (or column), and its place along that. */
interface Place {
  item: Element;
  start: number;
  end: number;
  along: number;
}

function inVisualOrder(items: Element[], isRtl: boolean, byColumn: boolean): Element[] {
  const places = items.map((item): Place => {
    const { left, right, top, bottom } = item.getBoundingClientRect();
    const [start, end] = isRtl ? [-right, -left] : [left, right];
    return byColumn ? { item, start, end, along: top } : { item, start: top, end: bottom, along: start };
  });
  // Items of one row may be aligned differently, so a row goes on while the next item overlaps all that are in it.
  const rows: Place[][] = [];
  for (const place of places.sort((a, b) => a.start - b.start)) {
    const row = rows.at(-1);
    if (row?.every(({ end }) => place.start < end - 1)) row.push(place);
    else rows.push([place]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.along - b.along)).map(({ item }) => item);
}

const sortedBy = (property: string, items: Element[]): Element[] =>
  items
    .map((item) => ({ item, rank: Number(getComputedStyle(item).getPropertyValue(property)) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);

/** https://drafts.csswg.org/css-display-4/#reading-flow. Text between the items keeps its place. */
export function inReadingOrder(container: Element, children: Node[]): Node[] {
  const elements = children.length > 1 ? children.filter((child) => child instanceof Element) : [];
  if (elements.length < 2) return children;
  const style = getComputedStyle(container);
  const flow = style.getPropertyValue("reading-flow");
  // The values `flex-*` and `grid-*` apply only to such a container.
  if (flow !== "source-order" && !(/^(flex|grid)-/.test(flow) && style.display.includes(flow.slice(0, 4))))
    return children;
  const isVisual = /visual|rows|columns/.test(flow);
  const flowed = isVisual
    ? inVisualOrder(elements, style.direction === "rtl", flow === "grid-columns")
    : flow === "source-order"
      ? elements
      : sortedBy("order", elements);
  const ordered = sortedBy("reading-order", flowed);
  return children.map((child) => (child instanceof Element ? (ordered.shift() ?? child) : child));
}
