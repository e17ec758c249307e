/** What goes round the captures. */
import { readFileSync } from "node:fs";

const NIGHT = "#2b2470";

const icon = (size: number): string =>
  `<div style="flex: none; width: ${size}px; height: ${size}px">${readFileSync("assets/icon.svg", "utf8")}</div>`;

const backdrop = (style: string, content: string): string =>
  `<div style="display: flex; box-sizing: border-box; height: 100vh; overflow: hidden; background: #ecebff;
    color: ${NIGHT}; font-family: system-ui; ${style}">${content}</div>`;

export const screenshot = (caption: string, capture: string): string =>
  backdrop(
    "flex-direction: column",
    `<div style="display: flex; flex: 1; align-items: center; gap: 14px; padding: 0 24px; border-bottom: 1px solid #b9b4ee;
      font-size: 25px; font-weight: 600">${icon(42)}${caption}</div>${capture}`,
  );

export const smallTile = (): string =>
  backdrop(
    "flex-direction: column; align-items: center; justify-content: center; gap: 6px",
    `${icon(112)}<b style="font-size: 42px">Tabwitness</b><span style="font-size: 19px">Keyboard testing, with real keys</span>`,
  );

export const marqueeTile = (capture: string): string =>
  backdrop(
    "align-items: center; gap: 40px; padding: 0 48px 0 64px",
    `<div style="flex: 1">${icon(104)}<b style="font-size: 60px; line-height: 1.5">Tabwitness</b>
      <div style="font-size: 27px; line-height: 1.35; text-wrap: balance">Finds the accessibility faults that only show when keys are pressed.</div></div>
     <div style="zoom: 0.64; overflow: hidden; border-radius: 16px; box-shadow: 0 12px 48px ${NIGHT}55">${capture}</div>`,
  );

export const logo = (): string => backdrop("align-items: center; justify-content: center", icon(240));
