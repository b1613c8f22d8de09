// The format ghc-ipe, without compression.
"use strict";
const { GhcImage } = require("../generated/GhcImage");
const { GhcIpeEntry } = require("../generated/GhcIpeEntry");
const { GhcIpeNode } = require("../generated/GhcIpeNode");
const { demand, streamOf, address, name } = require("../common");
const { Image, unterminated } = require("./image");
const { construct } = require("./records");

const ENTRY_SIZE = 24n;
const LARGEST_TABLE = 2 ** 28;

function spelt(text) {
  const isDigits = typeof text === "string" && /^[0-9]{1,10}$/.test(text);
  demand(isDigits && Number(text) < 2 ** 32, "GHC-IPE-CLOSURE-TYPE");
  return Number(text);
}

function provenance(bytes, variant) {
  const image = new Image(bytes, "ghc-ipe", variant);
  const node = image.record(GhcIpeNode, image.header.start, "GHC-IPE-FLAG");
  demand(BigInt(node.lenEntries) === BigInt(node.numEntries) * ENTRY_SIZE, "GHC-IPE-SIZE");
  demand(node.lenEntries <= LARGEST_TABLE && node.lenStrings <= LARGEST_TABLE, "GHC-LIMIT");
  if (node.compressed) throw new Error("the node is compressed");
  const isOld = image.header.content === GhcImage.Contents.IPE_9_10_1;
  const strings = image.bytes(node.strings, node.lenStrings);
  const text = (offset) => image.terminated(strings.subarray(offset), "GHC-IPE-STRING");
  // A closure type is a number in the document, so its digits count toward no limit on strings.
  const digits = (offset) => name(unterminated(strings.subarray(offset), "GHC-IPE-STRING"));
  const stream = streamOf(image.bytes(node.entries, node.lenEntries));
  const entries = image.words(node.tables, node.numEntries).map((info) => {
    const entry = construct(GhcIpeEntry, stream, variant);
    return {
      info: address(info),
      table_name: text(entry.ofsTableName),
      closure_type: isOld ? spelt(digits(entry.closureType)) : entry.closureType,
      type: text(entry.ofsType),
      label: text(entry.ofsLabel),
      file: text(entry.ofsFile),
      span: text(entry.ofsSpan),
    };
  });
  return {
    layout: isOld ? "9.10.1" : "9.12",
    is_compressed: false,
    next: address(node.next),
    unit: text(node.ofsUnit),
    module: text(node.ofsModule),
    entries,
  };
}

module.exports = { provenance };
