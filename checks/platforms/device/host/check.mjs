// Sends every test vector to the program, checks its answers and its sweep, and prints the stack that it used.
// Usage: node check.mjs PROGRAM VECTOR_DIRECTORY BACK_END

import assert from "node:assert/strict";

import { machineFor } from "./machines.mjs";
import { SETS, request, vectors } from "./requests.mjs";

const [program, directory, backend] = process.argv.slice(2);
const run = machineFor(program);

// The deepest thing that a call writes must be its sweep, but for the frame of the memset that does it.
const isSwept = (stack) => stack.subarray(64, 6 << 10).every((byte) => byte === 0);

function checkVectors(set) {
  const all = vectors(directory, set);
  const deepest = {};
  for (const { op, name, input, expected } of all) {
    const { answer, stack } = run(input);
    assert(answer.equals(expected), `wrong answer for ${set}: ${name}`);
    assert(isSwept(stack), `a frame lies below the sweep for ${set}: ${name}`);
    deepest[op] = Math.max(deepest[op] ?? 0, stack.length);
  }
  const stacks = Object.entries(deepest).map(([op, bytes]) => `${op} ${(bytes / 1024).toFixed(1)}`);
  console.log(`${set}: ${all.length} right answers; KiB of stack: ${stacks.join(", ")}`);
}

function checkPool(set) {
  const [first, second] = [0, 1].map(() => run(request(set, "p")).answer.toString("hex"));
  assert.equal(first.length, 128);
  assert.equal(first.slice(0, 64), first.slice(64), "the two ends have different secrets");
  assert.notEqual(first, second, "the host's randomness was not used");
}

assert.equal(run(request(SETS[0], "n")).answer.toString(), backend);
SETS.forEach(checkVectors);
if (program.endsWith(".wasm")) SETS.forEach(checkPool);

const { stack } = run(request("planted", "f", Buffer.alloc(1158 + 4 * 761)));
assert(!isSwept(stack), "a frame below the sweep went unnoticed");
console.log(`${backend}: no frame lies below the sweep, and a planted one was caught`);
