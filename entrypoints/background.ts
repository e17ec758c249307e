import { defineBackground } from "wxt/utils/define-background";
import { serveOverlay } from "../src/overlay/serve-overlay.ts";
import { serveClients } from "../src/run/serve-clients.ts";
import { createService } from "../src/run/service.ts";
import { stayAwakeForRuns } from "../src/run/stay-awake.ts";
import { serveToolbar } from "../src/run/toolbar.ts";

export default defineBackground(() => {
  const service = createService();
  serveClients(service);
  serveToolbar(service);
  serveOverlay(service);
  stayAwakeForRuns(service);
});
