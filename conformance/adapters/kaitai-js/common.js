// What the readers share: rejections, and the JSON forms of a document's values.
"use strict";
const { isUtf8 } = require("node:buffer");
const { KaitaiStream } = require("kaitai-struct");

class Rejection extends Error {
  constructor(rule) {
    super(rule);
    this.rule = rule;
  }
}

function demand(condition, rule) {
  if (!condition) throw new Rejection(rule);
}

const streamOf = (bytes) => new KaitaiStream(new Uint8Array(bytes).buffer);

/** Run generated code. A failed `valid` breaks one rule, and a read past the end another. */
function parsed(read, invalidRule, endRule) {
  try {
    return read();
  } catch (error) {
    if (error.name.startsWith("Validation")) throw new Rejection(invalidRule(error));
    // The runtime takes a size of 2^31 or more as negative, and then fails with a RangeError.
    throw ["EOFError", "RangeError"].includes(error.name) && endRule ? new Rejection(endRule) : error;
  }
}

const camel = (key) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** A function that converts these fields of a record, and gives them under a document's keys. */
const pick = (convert, keys) => (record) =>
  Object.fromEntries(keys.split(" ").map((key) => [key, convert(record[camel(key)])]));

// Kaitai's runtime has already rounded a 64-bit integer to a double. These print what is left.
const decimal = (number) => BigInt(number).toString();
const address = (number) => `0x${BigInt(number).toString(16)}`;

function name(bytes) {
  const buffer = Buffer.from(bytes);
  return isUtf8(buffer) ? buffer.toString() : { hex: buffer.toString("hex") };
}

module.exports = { Rejection, demand, streamOf, parsed, camel, pick, decimal, address, name };
