// Sends every test vector to the program, checks its answers, and prints the stack that it used.
// Usage: node check.mjs PROGRAM VECTOR_DIRECTORY

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { cortexM, wasm } from "./machines.mjs";

const SETS = [653, 761, 857, 953, 1013, 1277].map((p) => `sntrup${p}`);

// Each operation's letter, and the fields of a vector that it reads and writes.
const OPERATIONS = {
  keygen: ["k", ["random"], ["sk"]],
  encapsulate: ["e", ["pk", "random"], ["ct", "key"]],
  decapsulate: ["d", ["sk", "ct"], ["key"]],
  batch: ["b", ["count", "random"], ["sk"]],
};

const [program, directory] = process.argv.slice(2);
const isWasm = program.endsWith(".wasm");
const run = isWasm ? wasm(program) : cortexM(program);

function load(set) {
  const lines = readFileSync(`${directory}/${set}.jsonl`, "utf8").trim().split("\n");
  assert(lines.length >= 20, `${set} has lost vectors`);
  const vectors = lines.map((line) => JSON.parse(line));

  // A batch draws the same bytes, and makes the same keys, as one call for each key.
  const keys = vectors.filter(({ op }) => op === "keygen");
  const joined = (field) => keys.map((vector) => vector[field]).join("");
  const count = Buffer.of(keys.length).toString("hex");
  const batch = { op: "batch", name: "a batch", count, random: joined("random"), sk: joined("sk") };
  return [...vectors, batch];
}

function ask(set, letter, input = "") {
  const header = Buffer.of(SETS.indexOf(set), letter.charCodeAt(0));
  const { answer, stack } = run(Buffer.concat([header, Buffer.from(input, "hex")]));
  return { answer: answer.toString("hex"), stack };
}

function checkVectors(set) {
  const vectors = load(set);
  const deepest = {};
  for (const vector of vectors) {
    const [letter, inputs, outputs] = OPERATIONS[vector.op];
    const joined = (fields) => fields.map((field) => vector[field]).join("");
    const { answer, stack } = ask(set, letter, joined(inputs));
    assert(answer === joined(outputs), `wrong answer for ${set}: ${vector.name}`);
    deepest[vector.op] = Math.max(deepest[vector.op] ?? 0, stack);
  }
  const stacks = Object.entries(deepest).map(([op, bytes]) => `${op} ${Math.ceil(bytes / 1024)}`);
  console.log(`${set}: ${vectors.length} right answers; KiB of stack: ${stacks.join(", ")}`);
}

function checkPool(set) {
  const [first, second] = [ask(set, "p").answer, ask(set, "p").answer];
  assert.equal(first.length, 128);
  assert.equal(first.slice(0, 64), first.slice(64), "the two ends have different secrets");
  assert.notEqual(first, second, "the host's randomness was not used");
}

SETS.forEach(checkVectors);
if (isWasm) SETS.forEach(checkPool);
