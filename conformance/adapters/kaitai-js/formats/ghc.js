// GHC's single records and memory images. Node 20 has no zstd, so compression is not claimed.
"use strict";
const { costCentre, stack, header } = require("../ghc/records");
const { identify } = require("../ghc/image");
const { stacks } = require("../ghc/stacks");
const { provenance } = require("../ghc/provenance");

const READERS = {
  "ghc-cost-centre": costCentre,
  "ghc-stack": stack,
  "ghc-header": header,
  "ghc-memory": stacks,
  "ghc-ipe": provenance,
};

function read(bytes, { format, variant, input }) {
  return { format, variant, ...READERS[format](bytes, variant, input.options ?? {}) };
}

const claims = [
  ...Object.keys(READERS).map((format) => ({ format, operations: ["decode"], parts: [] })),
  ...["ghc-memory", "ghc-ipe"].map((format) => ({ format, operations: ["identify"], parts: [] })),
];
module.exports = { claims, identify, read };
