// What the readers share: rejections, and the JSON forms of a document's values.
"use strict";
const { isUtf8 } = require("node:buffer");

class Rejection extends Error {
  constructor(rule) {
    super(rule);
    this.rule = rule;
  }
}

function demand(condition, rule) {
  if (!condition) throw new Rejection(rule);
}

// Kaitai's runtime has already rounded a 64-bit integer to a double. These print what is left.
const decimal = (number) => BigInt(number).toString();
const address = (number) => `0x${BigInt(number).toString(16)}`;

function name(bytes) {
  const buffer = Buffer.from(bytes);
  return isUtf8(buffer) ? buffer.toString() : { hex: buffer.toString("hex") };
}

module.exports = { Rejection, demand, decimal, address, name };
