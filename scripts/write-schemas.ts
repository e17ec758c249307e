/** Writes schemas/ from the schemas that the product validates with. Run it after changing one of them. */
import { writeFileSync } from "node:fs";
import { jsonSchemas } from "./json-schemas.ts";

for (const [file, schema] of jsonSchemas()) writeFileSync(file, `${JSON.stringify(schema, undefined, 2)}\n`);
