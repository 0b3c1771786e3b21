// The test vectors, as requests to the program.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export const SETS = [653, 761, 857, 953, 1013, 1277].map((p) => `sntrup${p}`);

// Each operation's letter, and the fields of a vector that it reads and writes.
const OPERATIONS = {
  keygen: ["k", ["random"], ["sk"]],
  encapsulate: ["e", ["pk", "random"], ["ct", "key"]],
  decapsulate: ["d", ["sk", "ct"], ["key"]],
  batch: ["b", ["count", "random"], ["sk"]],
};

// The planted faults stand where a seventh set would.
export function request(set, letter, ...inputs) {
  return Buffer.concat([Buffer.of([...SETS, "planted"].indexOf(set), letter.charCodeAt(0)), ...inputs]);
}

export function vectors(directory, set) {
  const lines = readFileSync(`${directory}/${set}.jsonl`, "utf8").trim().split("\n");
  assert(lines.length >= 20, `${set} has lost vectors`);
  const all = lines.map((line) => JSON.parse(line));

  // A batch draws the same bytes, and makes the same keys, as one call for each key.
  const keys = all.filter(({ op }) => op === "keygen");
  const joined = (field) => keys.map((vector) => vector[field]).join("");
  const count = Buffer.of(keys.length).toString("hex");
  all.push({ op: "batch", name: "a batch", count, random: joined("random"), sk: joined("sk") });

  return all.map((vector) => {
    const [letter, inputs, outputs] = OPERATIONS[vector.op];
    const bytes = (fields) => Buffer.from(fields.map((field) => vector[field]).join(""), "hex");
    return { op: vector.op, name: vector.name, input: request(set, letter, bytes(inputs)), expected: bytes(outputs) };
  });
}
