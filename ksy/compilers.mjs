// The official Kaitai compiler: as published, and with its read-write mode turned on.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

// The npm entry point exposes neither --read-write nor --python-package, though the compiler has
// both. These set them in its configuration, in memory.
const SUBSTITUTIONS = [
  {
    old: "RuntimeConfig((!debug), debug, false, true, false,",
    replacement: "RuntimeConfig(false, debug, false, false, true,",
    matches: 1,
  },
  {
    old: '"Kaitai", "", "", "kaitai_struct_nim_runtime"',
    replacement: '"Kaitai", "", ".", "kaitai_struct_nim_runtime"',
    matches: 2,
  },
];

export function stockCompiler() {
  return require("kaitai-struct-compiler");
}

export function readWriteCompiler() {
  let source = readFileSync(require.resolve("kaitai-struct-compiler"), "utf8");
  for (const { old, replacement, matches } of SUBSTITUTIONS) {
    const pieces = source.split(old);
    if (pieces.length - 1 !== matches) {
      throw new Error(`expected ${matches} of ${old} in the compiler, found ${pieces.length - 1}`);
    }
    source = pieces.join(replacement);
  }
  const module = { exports: {} };
  new Function("module", "exports", source).call({}, module, module.exports);
  return module.exports;
}
