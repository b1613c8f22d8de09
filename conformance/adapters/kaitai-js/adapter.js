// A profspec adapter for readers built on Kaitai's JavaScript output.
// Each module in formats/ exports its `claims`, `read(bytes, request)` and, if it claims it,
// `identify(bytes)`.
"use strict";
const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");

try {
  require.resolve("kaitai-struct");
} catch {
  console.error(`Kaitai's runtime is missing. Run: npm install --no-package-lock --prefix ${__dirname}`);
  process.exit(2);
}
const { Rejection } = require("./common");

const folder = path.join(__dirname, "formats");
const readers = fs.readdirSync(folder).map((name) => require(path.join(folder, name)));

function answer(request) {
  const { op, format, input } = request;
  if (op === "hello") {
    const claims = readers.flatMap((reader) => reader.claims);
    return { protocol: 1, name: "kaitai-js", version: "0.11.0", claims };
  }
  const bytes = Buffer.from(input.data, "base64");
  if (op === "identify") {
    const found = readers.map((reader) => reader.identify?.(bytes)).find(Boolean);
    if (!found) throw new Rejection("ID-UNKNOWN");
    return found;
  }
  const reader = readers.find(({ claims }) => claims.some((claim) => claim.format === format));
  return reader.read(bytes, request);
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  let reply;
  try {
    reply = { status: "ok", value: answer(request) };
  } catch (error) {
    reply =
      error instanceof Rejection
        ? { status: "rejected", rule: error.rule }
        : { status: "error", message: String(error) };
  }
  process.stdout.write(`${JSON.stringify({ id: request.id, ...reply })}\n`);
});
