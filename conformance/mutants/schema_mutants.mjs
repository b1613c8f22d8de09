// Print every mechanical mutant of an area's schemas, compiled, one to a line of JSON.
//
//   node schema_mutants.mjs AREA [PATTERN]
import fs from "node:fs";
import { createRequire } from "node:module";
import { readWriteCompiler } from "../../ksy/compilers.mjs";
import { layoutTables } from "../../ksy/layouts.mjs";

const KSY = new URL("../../ksy/", import.meta.url);
const YAML = createRequire(KSY)("yaml");
const NUMBER = /^([usf])([1248])(le|be)?$/;

/** Change each number type of a field, be it plain or a case of a switch. */
function retype(field, change) {
  const one = (type) => {
    const [, kind, width, order = ""] = NUMBER.exec(type) ?? [];
    return kind ? change(kind, Number(width), order) : type;
  };
  if (typeof field.type === "string") field.type = one(field.type);
  for (const label of Object.keys(field.type?.cases ?? {})) {
    field.type.cases[label] = one(field.type.cases[label]);
  }
}

const OPERATORS = {
  "swapped with the next": (seq, i) => seq[i + 1] && seq.splice(i, 2, seq[i + 1], seq[i]),
  "other width": (seq, i) =>
    retype(seq[i], (kind, width, order) => `${kind}${{ 1: 2, 2: 4, 4: 8, 8: 4 }[width]}${order}`),
  "other sign": (seq, i) =>
    retype(seq[i], (kind, width, order) => `${{ u: "s", s: "u", f: "f" }[kind]}${width}${order}`),
  "other byte order": (seq, i, ksy) =>
    retype(seq[i], (kind, width, order) => {
      const flipped = (order || ksy.meta.endian) === "be" ? "le" : "be";
      return `${kind}${width}${width > 1 ? flipped : ""}`;
    }),
  "no valid": (seq, i) => delete seq[i].valid,
};

const [area, pattern = ""] = process.argv.slice(2);
const folder = new URL(`${area}/`, KSY);
const load = (name) => YAML.parse(fs.readFileSync(new URL(name, folder), "utf8"));
const importer = { importYaml: async (id) => load(`${id}.ksy`) };
const compiler = readWriteCompiler();
// Copying through JSON parts the fields that share a YAML anchor.
const copy = (value) => JSON.parse(JSON.stringify(value));
const seqOf = (ksy, type) => (type === ksy.meta.id ? ksy : ksy.types[type]).seq ?? [];

for (const file of fs.readdirSync(folder).filter((name) => name.endsWith(".ksy"))) {
  const original = load(file);
  const { id } = original.meta;
  for (const type of [id, ...Object.keys(original.types ?? {})]) {
    for (const [index, field] of seqOf(original, type).entries()) {
      for (const [operator, apply] of Object.entries(OPERATORS)) {
        const name = `${id} ${type}.${field.id}: ${operator}`;
        const ksy = copy(original);
        apply(seqOf(ksy, type), index, ksy);
        if (!new RegExp(pattern).test(name)) continue;
        if (JSON.stringify(ksy) === JSON.stringify(original)) continue;
        // A mutant that does not compile tests the compiler, not the cases.
        const compiled = await compiler.compile("python", ksy, importer, false).catch(() => null);
        if (!compiled) continue;
        // The layout tables have one byte order for a whole variant, so they keep the right one.
        const tables = layoutTables(operator === "other byte order" ? original : ksy);
        const files = {
          [`generated/${id}.py`]: compiled[`${id}.py`],
          [`generated/${id}.json`]: JSON.stringify(tables),
        };
        console.log(JSON.stringify({ name, files }));
      }
    }
  }
}
