// Print every mechanical mutant of an area's schemas, compiled, one to a line of JSON.
//
//   node schema_mutants.mjs AREA [PATTERN]
import { copy, generatedFiles, load, schemaIds, typeOf } from "./schemas.mjs";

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
const seqOf = (ksy, type) => typeOf(ksy, type).seq ?? [];

for (const id of schemaIds(area)) {
  const original = load(area, id);
  for (const type of [id, ...Object.keys(original.types ?? {})]) {
    for (const [index, field] of seqOf(original, type).entries()) {
      for (const [operator, apply] of Object.entries(OPERATORS)) {
        const name = `${id} ${type}.${field.id}: ${operator}`;
        const ksy = copy(original);
        apply(seqOf(ksy, type), index, ksy);
        if (!new RegExp(pattern).test(name)) continue;
        if (JSON.stringify(ksy) === JSON.stringify(original)) continue;
        // The layout tables have one byte order for a whole variant, so they keep the right one.
        const forTables = operator === "other byte order" ? original : ksy;
        // A mutant that does not compile tests the compiler, not the cases.
        const files = await generatedFiles(area, ksy, forTables).catch(() => null);
        if (files) console.log(JSON.stringify({ name, files }));
      }
    }
  }
}
