// A control: with `node -r ./exact.js`, Kaitai's runtime keeps every bit of a 64-bit integer.
// A case that still fails then has another cause than the runtime's doubles.
"use strict";
const { KaitaiStream } = require("kaitai-struct");

for (const [kind, getter] of [["U", "getBigUint64"], ["S", "getBigInt64"]]) {
  for (const order of ["le", "be"]) {
    KaitaiStream.prototype[`read${kind}8${order}`] = function () {
      const view = new DataView(new Uint8Array(this.readBytes(8)).buffer);
      const exact = view[getter](0, order === "le");
      return Number.isSafeInteger(Number(exact)) ? Number(exact) : exact;
    };
  }
}
