// The targets, and the formats that are one record each.
"use strict";
const { GhcCostCentre } = require("../generated/GhcCostCentre");
const { GhcHeader } = require("../generated/GhcHeader");
const { GhcStack } = require("../generated/GhcStack");
const { GhcUpdateFrame } = require("../generated/GhcUpdateFrame");
const { demand, streamOf, parsed, pick, decimal, address } = require("../common");

const TARGETS = {
  x86_64: { word: 8, isBig: false, isPadded: false },
  i386: { word: 4, isBig: false, isPadded: false },
  armhf: { word: 4, isBig: false, isPadded: true },
  s390x: { word: 8, isBig: true, isPadded: false },
};

function construct(Type, stream, variant) {
  const { word, isBig, isPadded } = TARGETS[variant];
  return new Type(stream, null, null, word, isBig, isPadded);
}

function whole(Type, bytes, variant) {
  const stream = streamOf(bytes);
  const record = parsed(() => construct(Type, stream, variant), null, "GHC-RECORD-SIZE");
  demand(stream.isEof(), "GHC-RECORD-SIZE");
  return record;
}

function cafViews({ isCafWord }, variant) {
  const word = BigInt(isCafWord);
  const firstBytes = variant === "s390x" ? word >> 32n : BigInt.asUintN(32, word);
  return { is_caf: word === 99n || firstBytes !== 0n, runtime_sees_caf: firstBytes !== 0n };
}

function costCentre(bytes, variant) {
  const hasPadding = variant === "armhf" && bytes.length === 40;
  const record = whole(GhcCostCentre, hasPadding ? bytes.subarray(0, 36) : bytes, variant);
  return {
    ...pick(decimal, "id mem_alloc time_ticks is_caf_word")(record),
    ...pick(address, "label module srcloc link")(record),
    ...cafViews(record, variant),
  };
}

const costs = pick(decimal, "scc_count selected time_ticks mem_alloc inherited_alloc inherited_ticks");

function stack(bytes, variant) {
  const record = whole(GhcStack, bytes, variant);
  return {
    ...pick(decimal, "id depth")(record),
    ...pick(address, "cost_centre parent index_table root")(record),
    ...costs(record),
  };
}

const VIEWS = {
  biography(word, variant) {
    const bits = TARGETS[variant].word === 8 ? 30 : 15;
    const field = (index) => Number(BigInt.asUintN(bits, word >> BigInt(index * bits)));
    return { last_used: field(0), created: field(1), is_used: field(2) % 2 === 1 };
  },
  retainer: (word) => ({ set: address(word & ~1n), mark: !!(word & 1n) }),
  era: decimal,
};

function header(bytes, variant, { heap_profile: view }) {
  if (bytes.length === 4 * TARGETS[variant].word) {
    return pick(address, "info ccs updatee")(whole(GhcUpdateFrame, bytes, variant));
  }
  const record = whole(GhcHeader, bytes, variant);
  return {
    ...pick(address, "info ccs word")(record),
    ...(view && { [view]: VIEWS[view](BigInt(record.word), variant) }),
  };
}

module.exports = { TARGETS, construct, cafViews, costs, costCentre, stack, header };
