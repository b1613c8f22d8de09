// node translate.mjs LANGUAGE[,LANGUAGE...] FOLDER SCHEMA...
// Write the stock compiler's output into the folder, and print the id of each schema that it refuses.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const require = createRequire(new URL("../../../ksy/", import.meta.url));
const [compiler, YAML] = [require("kaitai-struct-compiler"), require("yaml")];
const [languages, folder, ...schemas] = process.argv.slice(2);

for (const schema of schemas) {
  const ksy = YAML.parse(fs.readFileSync(schema, "utf8"));
  for (const language of languages.split(",")) {
    const files = await compiler.compile(language, ksy, null, false).catch((error) => {
      console.log(ksy.meta.id);
      console.error(`${schema} in ${language}: ${error}`);
    });
    for (const [name, text] of Object.entries(files ?? {})) {
      fs.writeFileSync(path.join(folder, path.basename(name)), text);
    }
  }
}
