const fs = require("node:fs");
const { KaitaiStream } = require("kaitai-struct");

function dump(path, value) {
  if (value instanceof Uint8Array) return console.log(path, `x${Buffer.from(value).toString("hex")}`);
  if (typeof value !== "object") return value === undefined || console.log(path, Number(value));
  // Instances are getters of the prototype.
  const getters = Array.isArray(value) ? [] : Object.getOwnPropertyNames(Object.getPrototypeOf(value));
  for (const key of [...Object.keys(value), ...getters]) {
    if (key[0] !== "_" && key !== "constructor") dump(`${path}.${key}`, value[key]);
  }
}

for (const line of fs.readFileSync(0, "utf8").trim().split("\n")) {
  const [name, file] = line.split(" ");
  const Parser = require(`${process.cwd()}/${name}.js`)[name];
  dump("", new Parser(new KaitaiStream(fs.readFileSync(file))));
  console.log();
}
