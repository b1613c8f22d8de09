// Compile every schema, and fail if the committed output differs.
//
//   node ksy/compile.mjs                    compare
//   node ksy/compile.mjs --write [AREA...]  update, for these areas only if any are named
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import YAML from "yaml";
import { readWriteCompiler, stockCompiler } from "./compilers.mjs";
import { layoutTables } from "./layouts.mjs";
import { variantSchemas } from "./variants.mjs";

const HERE = path.dirname(fileURLToPath(import.meta.url));
const ROOT = path.dirname(HERE);
const PYTHON = "reference/profspec/generated";
// Readers that also record each field's byte range, for the schemas with `-debug: true`.
const PYTHON_DEBUG = `${PYTHON}/debug`;
const JAVASCRIPT = "conformance/adapters/kaitai-js/generated";
const NOT_FROM_SCHEMAS = ["__init__.py", "rule_table.py"];

const load = (file) => YAML.parse(fs.readFileSync(file, "utf8"));
const filesIn = (folder) =>
  fs.readdirSync(folder, { withFileTypes: true }).filter((e) => e.isFile()).map((e) => e.name);

function schemaFiles(areas) {
  const folders = fs.readdirSync(HERE, { withFileTypes: true }).filter((e) => e.isDirectory());
  return folders
    .filter(({ name }) => areas.length === 0 || areas.includes(name))
    .flatMap(({ name }) => filesIn(path.join(HERE, name)).map((f) => path.join(HERE, name, f)))
    .filter((file) => file.endsWith(".ksy"));
}

async function compileAll(files) {
  const [stock, readWrite] = [stockCompiler(), readWriteCompiler()];
  const outputs = new Map();
  for (const file of files) {
    const importer = { importYaml: async (id) => load(path.join(path.dirname(file), `${id}.ksy`)) };
    const ksy = load(file);
    for (const [folder, compiler, language, debug] of [
      [PYTHON, readWrite, "python", false],
      [PYTHON_DEBUG, readWrite, "python", true],
      [JAVASCRIPT, stock, "javascript", false],
    ]) {
      if (debug && !ksy["-debug"]) continue;
      const compiled = await compiler.compile(language, ksy, importer, debug).catch((error) => {
        throw new Error(`${path.relative(ROOT, file)}: ${error}`);
      });
      for (const [name, text] of Object.entries(compiled)) outputs.set(`${folder}/${name}`, text);
    }
    outputs.set(`${PYTHON}/${ksy.meta.id}.json`, `${JSON.stringify(layoutTables(ksy))}\n`);
    for (const [id, text] of variantSchemas(fs.readFileSync(file, "utf8"))) {
      outputs.set(`${path.relative(ROOT, path.dirname(file))}/variants/${id}.ksy`, text);
    }
  }
  return outputs;
}

/** Committed files that no schema produces. */
function leftovers(outputs) {
  const variants = fs.readdirSync(HERE).map((area) => `ksy/${area}/variants`);
  return [PYTHON, PYTHON_DEBUG, JAVASCRIPT, ...variants]
    .filter((folder) => fs.existsSync(path.join(ROOT, folder)))
    .flatMap((folder) => filesIn(path.join(ROOT, folder)).map((name) => `${folder}/${name}`))
    .filter((file) => !outputs.has(file) && !NOT_FROM_SCHEMAS.includes(path.basename(file)));
}

const words = process.argv.slice(2);
const areas = words.filter((word) => word !== "--write");
const outputs = await compileAll(schemaFiles(areas));
const extra = areas.length === 0 ? leftovers(outputs) : [];
const at = (file) => path.join(ROOT, file);
const stale = [...outputs.keys()].filter(
  (file) => !fs.existsSync(at(file)) || fs.readFileSync(at(file), "utf8") !== outputs.get(file),
);

if (words.includes("--write")) {
  for (const file of stale) {
    fs.mkdirSync(path.dirname(at(file)), { recursive: true });
    fs.writeFileSync(at(file), outputs.get(file));
  }
  for (const file of extra) fs.rmSync(at(file));
  console.log(`wrote ${stale.length} files, removed ${extra.length}`);
} else if (stale.length + extra.length > 0) {
  for (const file of [...stale, ...extra]) console.error(`${file} is not what ksy/ compiles to`);
  console.error("Run `tox -e generate -- --write` and commit the result.");
  process.exitCode = 1;
} else {
  console.log(`${outputs.size} generated files are current`);
}
