// Cachegrind's one binary structure, cache_t.
"use strict";
const { CachegrindCache } = require("../generated/CachegrindCache");
const { demand, streamOf, pick } = require("../common");

function read(bytes, { input }) {
  demand(bytes.length === 12, "CG-CACHE-T");
  const cache = new CachegrindCache(streamOf(bytes), null, null, input.is_big_endian ?? false);
  return { geometry: pick(Number, "size assoc line_size")(cache), is_undefined: cache.isUndefined };
}

module.exports = { claims: [{ format: "cachegrind-out", operations: ["unpack-geometry"] }], read };
