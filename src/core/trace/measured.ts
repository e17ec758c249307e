import type { z } from "zod";
import type { lossSchema, measuredSchema } from "./schema/measured.ts";

export type Loss = z.infer<typeof lossSchema>;
export type Measured = z.infer<typeof measuredSchema>;
