import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { Overlay } from "../src/page/overlay/overlay.tsx";

export default defineUnlistedScript(() => {
  if (globalThis.drawTabwitnessOverlay) return;
  const overlay = new Overlay();
  globalThis.drawTabwitnessOverlay = (drawing) => overlay.draw(drawing);
});
