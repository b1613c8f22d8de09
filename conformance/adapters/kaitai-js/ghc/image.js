// A memory image, as one address space.
"use strict";
const { GhcImage } = require("../generated/GhcImage");
const { demand, streamOf, parsed, name } = require("../common");
const { TARGETS, construct } = require("./records");

const MAGIC = Buffer.from("GHCIMG\r\n");
const LONGEST_STRING = 2 ** 20;
const ALL_STRINGS = 2 ** 28;

const checked = (read) => parsed(read, () => "GHC-IMAGE-HEADER", "GHC-IMAGE-BOUNDS");
const kindOf = ({ content, target }) => ({
  format: content === GhcImage.Contents.STACKS ? "ghc-memory" : "ghc-ipe",
  variant: GhcImage.Targets[target].toLowerCase(),
});

function identify(bytes) {
  if (!MAGIC.equals(bytes.subarray(0, MAGIC.length))) return null;
  return kindOf(checked(() => new GhcImage.Header(streamOf(bytes))));
}

class Image {
  #runs = [];
  #stringBytes = 0;
  #distinct = new Set();
  #roomForDistinct;

  constructor(bytes, format, variant) {
    this.#roomForDistinct = 2 ** 24 + 32 * bytes.length;
    const stream = streamOf(bytes);
    const { header, ranges } = checked(() => new GhcImage(stream));
    const kind = kindOf(header);
    demand(kind.format === format && kind.variant === variant, "GHC-IMAGE-HEADER");
    demand(stream.isEof(), "GHC-IMAGE-BOUNDS");
    Object.assign(this, { header, variant, ...TARGETS[variant] });
    for (const { address, data } of ranges) this.#add(BigInt(address), data);
    for (const run of this.#runs) run.bytes = Buffer.concat(run.pieces);
  }

  /** Ranges that adjoin become one run. */
  #add(start, data) {
    const last = this.#runs.at(-1);
    const end = start + BigInt(data.length);
    demand(start >= (last?.end ?? 0n) && end <= 1n << BigInt(8 * this.word), "GHC-IMAGE-RANGES");
    if (start !== last?.end) {
      this.#runs.push({ start, end, pieces: [data] });
      return;
    }
    last.end = end;
    last.pieces.push(data);
  }

  /** The bytes from a pointer to the end of its run. */
  #from(pointer) {
    const run = this.#runs.find(({ start, end }) => start <= pointer && pointer < end);
    demand(pointer && run, "GHC-POINTER");
    return run.bytes.subarray(Number(BigInt(pointer) - run.start));
  }

  bytes(pointer, length) {
    if (length === 0) return Buffer.alloc(0);
    const rest = this.#from(pointer);
    demand(length <= rest.length, "GHC-POINTER");
    return rest.subarray(0, length);
  }

  /** Words that stand in no record, and so in no schema. */
  words(pointer, count) {
    const stream = streamOf(this.bytes(pointer, count * this.word));
    return Array.from({ length: count }, () => stream[`readU${this.word}${this.isBig ? "be" : "le"}`]());
  }

  record(Type, pointer, invalidRule) {
    const stream = streamOf(this.#from(pointer).subarray(0, 128));
    return parsed(() => construct(Type, stream, this.variant), () => invalidRule, "GHC-POINTER");
  }

  string(pointer) {
    return this.terminated(this.#from(pointer), "GHC-STRING");
  }

  terminated(bytes, rule) {
    const { length } = unterminated(bytes, rule);
    this.#stringBytes += length;
    demand(length <= LONGEST_STRING && this.#stringBytes <= ALL_STRINGS, "GHC-LIMIT");
    const text = Buffer.from(bytes.subarray(0, length)).toString("latin1");
    if (!this.#distinct.has(text)) this.#roomForDistinct -= length;
    this.#distinct.add(text);
    demand(this.#roomForDistinct >= 0, "GHC-LIMIT");
    return name(bytes.subarray(0, length));
  }
}

function unterminated(bytes, rule) {
  const length = bytes.indexOf(0);
  demand(length >= 0, rule);
  return bytes.subarray(0, length);
}

module.exports = { Image, identify, unterminated };
