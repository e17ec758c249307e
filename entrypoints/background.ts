import { defineBackground } from "wxt/utils/define-background";
import { serveClients } from "../src/run/serve-clients.ts";
import { createService } from "../src/run/service.ts";

export default defineBackground(() => serveClients(createService()));
