// Loading a schema to change it, and compiling the changed one.
import fs from "node:fs";
import { createRequire } from "node:module";
import { readWriteCompiler } from "../../ksy/compilers.mjs";
import { layoutTables } from "../../ksy/layouts.mjs";

const KSY = new URL("../../ksy/", import.meta.url);
const YAML = createRequire(KSY)("yaml");
const compiler = readWriteCompiler();

/** Copying through JSON gives each field that shares a YAML anchor an object of its own. */
export const copy = (value) => JSON.parse(JSON.stringify(value));

/** No case could catch a change to a schema that only the tools use. */
export const schemaIds = (area) =>
  fs
    .readdirSync(new URL(area, KSY))
    .flatMap((name) => /^(.*)\.ksy$/.exec(name)?.[1] ?? [])
    .filter((id) => !load(area, id)["-tools-only"]);

export const load = (area, id) =>
  copy(YAML.parse(fs.readFileSync(new URL(`${area}/${id}.ksy`, KSY), "utf8")));

export const typeOf = (ksy, name) => (name === ksy.meta.id ? ksy : ksy.types[name]);

/** The files of the package `profspec` that a schema gives. */
export async function generatedFiles(area, ksy, forTables = ksy) {
  const { id } = ksy.meta;
  const importer = { importYaml: async (other) => load(area, other) };
  const compiled = await compiler.compile("python", ksy, importer, false);
  return {
    [`generated/${id}.py`]: compiled[`${id}.py`],
    [`generated/${id}.json`]: JSON.stringify(layoutTables(forTables)),
  };
}
