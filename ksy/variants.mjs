// A schema without parameters for each variant that a schema lists under `-variants`.
//
// Kaitai's Web IDE cannot pass parameters, and an import would be a second file to load. So each is a
// whole copy, with the variant's byte order, widths and sizes filled in. Kaitai's Construct target
// takes only these.
import YAML from "yaml";
import { layoutTables } from "./layouts.mjs";

const isExpression = (value) => typeof value === "string";

/** Replace what the parameters decide about one field. `placed` is its entry in the layout tables. */
function settleField(node, placed, params) {
  const { type, size, valid } = node.toJSON();
  const chooser = type?.["switch-on"]?.replace("_root.", "");
  if (chooser && placed) node.set("type", placed.type);
  else if (chooser in params) node.set("type", type.cases[params[chooser]]);
  if (placed && isExpression(size)) node.set("size", new YAML.Scalar(placed.size));
  if (placed?.min !== undefined && isExpression(valid)) node.set("valid", new YAML.Scalar(placed.min));
}

/** A value instance stands in for each parameter that an expression still names. */
function keepAsConstants(schema, ksy, params) {
  const expressions = JSON.stringify(schema, (key, value) => (key === "doc" ? undefined : value));
  const instances = schema.get("instances") ?? new YAML.YAMLMap();
  for (const { id, enum: enumName } of ksy.params) {
    if (!new RegExp(`\\b${id}\\b`).test(expressions)) continue;
    const value = enumName ? `${enumName}::${ksy.enums[enumName][params[id]]}` : params[id];
    instances.set(id, { value });
  }
  if (instances.items.length === 0 || schema.has("instances")) return;
  const afterSeq = schema.contents.items.findIndex(({ key }) => key.value === "seq") + 1;
  schema.contents.items.splice(afterSeq, 0, schema.createPair("instances", instances));
}

/** Pairs of an id and the text of a schema. */
export function variantSchemas(text) {
  const ksy = YAML.parse(text);
  if (!ksy["-variants"]) return [];
  return Object.entries(layoutTables(ksy).variants).map(([variant, { params, endian, types }]) => {
    const schema = YAML.parseDocument(text);
    // The variant does not come last, since Go skips a file named *_s390x.go on other machines.
    const id = ksy.meta.id.replace("_", `_${variant.replaceAll("-", "_")}_`);
    schema.commentBefore = ` Generated from ${ksy.meta.id}.ksy for the variant ${variant}. Do not edit.`;
    schema.setIn(["meta", "id"], id);
    schema.setIn(["meta", "title"], `${ksy.meta.title} (${variant})`);
    schema.setIn(["meta", "endian"], endian);
    // Later paragraphs explain the parameters.
    schema.set("doc", ksy.doc.replace(/\n\n.*/s, "\n"));
    for (const key of ["params", "-variants", "-debug"]) schema.delete(key);
    // An inner type's `meta` only repeats the choice of byte order, as a comment explains.
    for (const { value } of schema.get("types")?.items ?? []) value.delete("meta");
    for (const { key } of schema.contents.items) key.commentBefore = undefined;
    for (const [name, { fields }] of Object.entries(types)) {
      const seq = schema.getIn(name === ksy.meta.id ? ["seq"] : ["types", name, "seq"]);
      for (const node of seq?.items ?? []) settleField(node, fields[node.get("id")], params);
    }
    keepAsConstants(schema, ksy, params);
    return [id, schema.toString({ lineWidth: 0 })];
  });
}
