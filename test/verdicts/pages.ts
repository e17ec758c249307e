/** Parts of pages whose faults can be added, renamed and mended one by one. */

export const icon = (id: string) => `<button id="${id}"><svg width="16" height="16"><circle r="8"/></svg></button>`;

const DEAF = `onkeydown="event.key === 'Escape' && event.preventDefault()"`;

/** A button and its dialog, which ignores Escape if it is `deaf`. */
export const dialog = (opener: string, { title = opener, deaf = false } = {}) =>
  `<button onclick="this.nextSibling.showModal()">${opener}</button><dialog aria-label="${title}" ${deaf ? DEAF : ""}
    ><button onclick="this.parentNode.close()">Close</button></dialog>`;

export const list = (rows: string[]) => `<ul>${rows.map((row) => `<li>${row}</li>`).join("")}</ul>`;

export const main = (...parts: string[]) => `<main><h1>Shop</h1>${parts.join("")}</main>`;
