import { openPage } from "../support/browser.ts";

/** Which of blue, green, magenta and red are in any of the pictures, given as data URLs. */
export async function coloursIn(pictures: string[]) {
  const { page } = await openPage();
  return page.evaluate(async (sources) => {
    const names = { "001": "blue", "010": "green", "101": "magenta", "100": "red" };
    const seen = new Set();
    for (const source of sources) {
      const bitmap = await createImageBitmap(await (await fetch(source)).blob());
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      context.drawImage(bitmap, 0, 0);
      const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
      const level = (value) => (value > 210 ? "1" : value < 45 ? "0" : "?");
      for (let at = 0; at < data.length; at += 4)
        seen.add(names[level(data[at]) + level(data[at + 1]) + level(data[at + 2])]);
    }
    return [...seen].filter(Boolean).sort();
  }, pictures);
}
