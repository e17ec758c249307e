import { render } from "preact";
import type { Contents } from "../../core/report/contents.ts";
import { DATA_ID } from "../../core/report/data-id.ts";
import css from "./viewer.css?inline";
import { Viewer } from "./viewer.tsx";

export function mountViewer(): void {
  const contents = JSON.parse(document.getElementById(DATA_ID)?.textContent ?? "") as Contents;
  document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
  document.body.replaceChildren();
  render(<Viewer {...contents} />, document.body);
}
