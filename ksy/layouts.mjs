// Layout tables: where each field of each type lies, for each variant of a schema.
//
// A schema lists its variants under `-variants`, each with a value for every top-level parameter.
// A type is laid out up to the first field whose presence or size depends on the data.
// reference/profspec/layouts.py reads the result.

class DependsOnData extends Error {}

/** An array of either width is two fields, `NAME` and `NAME_32`. The tables call both `NAME`. */
const nameOf = ({ id }) => id.replace(/_32$/, "");

/** Evaluate a Kaitai expression over parameters, enums and top-level value instances. */
function evaluate(expression, ksy, params) {
  if (typeof expression !== "string") return expression;
  const lookUp = (name) => {
    if (name in params) return params[name];
    if (ksy.instances?.[name]?.value === undefined) throw new DependsOnData();
    return evaluate(ksy.instances[name].value, ksy, params);
  };
  // Kaitai's `not` binds more loosely than a comparison, and its `/` drops the remainder.
  if (/\/|\bnot\s+[\w.]+\s*[=!<>]/.test(expression)) throw new DependsOnData();
  const words = { and: "&&", or: "||", not: "!", true: "true", false: "false" };
  const javascript = expression
    .replace(/(\w+)::(\w+)/g, (_, type, member) => enumMembers(ksy.enums[type])[member])
    .replace(/\b_root\.|\.as<\w+>/g, "")
    .replace(/\b[a-z_][\w.]*/g, (word) => words[word] ?? `(${lookUp(word)})`);
  return new Function(`return ${javascript}`)();
}

function enumMembers(members) {
  return Object.fromEntries(Object.entries(members).map(([n, m]) => [m.id ?? m, Number(n)]));
}

function placeField(field, offset, ksy, params) {
  const value = (expression) => evaluate(expression, ksy, params);
  let type = field.type;
  if (typeof type === "object") {
    const key = value(type["switch-on"]);
    const chosen = Object.keys(type.cases).find((label) => label !== "_" && value(label) === key);
    type = type.cases[chosen ?? "_"];
  }
  let size;
  if (field.contents !== undefined) {
    const pieces = [field.contents].flat();
    size = pieces.reduce((sum, p) => sum + (typeof p === "string" ? Buffer.byteLength(p) : 1), 0);
    type = "bytes";
  } else if (field.size !== undefined) {
    [size, type] = [value(field.size), "bytes"];
  } else if (/^[usf][1248]$/.test(type)) {
    size = Number(type[1]);
  } else if (ksy.types?.[type]) {
    const inner = placeType(ksy.types[type], ksy, params);
    if (inner.is_whole) size = inner.size;
  }
  if (size === undefined || (field.repeat ?? "expr") !== "expr") throw new DependsOnData();
  const count = field.repeat && value(field["repeat-expr"]);
  return { offset, size: size * (count ?? 1), type, count, ...validRange(field, ksy, params) };
}

/** The least and greatest number that `valid` allows. */
function validRange({ valid, enum: enumName }, ksy, params) {
  if (valid?.["in-enum"]) {
    const numbers = Object.keys(ksy.enums[enumName]).map(Number);
    return { min: Math.min(...numbers), max: Math.max(...numbers) };
  }
  const { min, max, eq } = typeof valid === "object" ? valid : { eq: valid };
  try {
    return { min: evaluate(min ?? eq, ksy, params), max: evaluate(max ?? eq, ksy, params) };
  } catch (error) {
    if (error instanceof DependsOnData) return {};
    throw error;
  }
}

/** The instances marked `-table: NAME` that a variant has, with the fields that locate each. */
function placeTables({ instances = {} }, fields) {
  const tables = Object.entries(instances).flatMap(([instance, each]) => {
    const offset_field = each["-table"] && each.pos.match(/\w+/g).find((word) => word in fields);
    const count_field = each["repeat-expr"];
    if (!offset_field || !(count_field in fields)) return [];
    const [type] = each.type.split("(");
    return [[each["-table"], { instance, type, offset_field, count_field, condition: each.if }]];
  });
  return tables.length ? Object.fromEntries(tables) : undefined;
}

function placeType(type, ksy, params) {
  const layout = { fields: {}, size: 0, is_whole: true };
  try {
    for (const field of type.seq ?? []) {
      if (!evaluate(field.if ?? true, ksy, params)) continue;
      const placed = placeField(field, layout.size, ksy, params);
      layout.fields[nameOf(field)] = placed;
      layout.size += placed.size;
    }
  } catch (error) {
    if (!(error instanceof DependsOnData)) throw error;
    layout.is_whole = false;
  }
  return { ...layout, tables: placeTables(type, layout.fields) };
}

function byteOrder(ksy, params) {
  const endian = ksy.meta.endian ?? "le";
  if (typeof endian === "string") return endian;
  return endian.cases[evaluate(endian["switch-on"], ksy, params)] ?? endian.cases._;
}

const describe = (item) => ({
  orig_id: item["-orig-id"],
  doc: item.doc?.trim(),
  doc_refs: item["doc-ref"] && [item["doc-ref"]].flat(),
  enum: item.enum,
});
const describeFields = ({ seq = [] }) =>
  Object.fromEntries(seq.filter((f) => f.id === nameOf(f)).map((f) => [f.id, describe(f)]));
const mapValues = (object, f) =>
  Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [key, f(value, key)]));

/** The types that a type's fields can have. */
const typesIn = (fields) =>
  fields
    .flatMap(({ type }) => (type?.cases ? Object.values(type.cases) : (type ?? [])))
    .map((name) => name.split("(")[0]);

/** The tagged record of which a type is a body (`body_of`) or a piece of a body (`piece_of`). */
function placeInRecord(name, types) {
  const holds = (outer) =>
    typesIn(types[outer]?.seq ?? []).some((inner) => inner === name || holds(inner));
  for (const [record, { seq = [] }] of Object.entries(types)) {
    const isTagged = seq.some(({ id }) => id === seq.at(-1).type?.["switch-on"]);
    const bodies = isTagged ? typesIn(seq.slice(-1)) : [];
    if (bodies.includes(name)) return { body_of: record };
    if (bodies.some(holds)) return { piece_of: record };
  }
  return {};
}

export function layoutTables(ksy) {
  const types = { [ksy.meta.id]: ksy, ...ksy.types };
  return {
    variants: mapValues(ksy["-variants"] ?? { default: {} }, (given) => {
      const params = Object.fromEntries((ksy.params ?? []).map(({ id }) => [id, given[id]]));
      return {
        params,
        endian: byteOrder(ksy, params),
        types: mapValues(types, (type) => placeType(type, ksy, params)),
      };
    }),
    descriptions: mapValues(types, (type, name) => ({
      ...describe(type),
      ...placeInRecord(name, types),
      fields: describeFields(type),
    })),
    enums: mapValues(ksy.enums, enumMembers),
  };
}
