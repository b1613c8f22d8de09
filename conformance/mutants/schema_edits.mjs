// Apply groups of edits to an area's schemas. Print each group's files as a line of JSON.
//
//   node schema_edits.mjs AREA '[[{"at": "SCHEMA:TYPE.FIELD.KEY", "new": …}, …], …]'
import { generatedFiles, load, typeOf } from "./schemas.mjs";

function apply(ksy, path, value) {
  const [typeName, fieldName, ...keys] = path.split(".");
  const type = typeOf(ksy, typeName);
  const field = type?.seq?.find(({ id }) => id === fieldName) ?? type?.instances?.[fieldName];
  const last = keys.pop();
  const holder = keys.reduce((inner, key) => inner?.[key], field);
  if (holder?.[last] === undefined || holder[last] === value) {
    throw new Error(`${ksy.meta.id} has no ${path} to change`);
  }
  if (value === null) delete holder[last];
  else holder[last] = value;
}

const [area, groups] = process.argv.slice(2);
for (const edits of JSON.parse(groups)) {
  const schemas = {};
  for (const edit of edits) {
    const [id, path] = edit.at.split(":");
    apply((schemas[id] ??= load(area, id)), path, edit.new);
  }
  const files = {};
  for (const ksy of Object.values(schemas)) Object.assign(files, await generatedFiles(area, ksy));
  console.log(JSON.stringify(files));
}
