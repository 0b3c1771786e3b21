// Runs each operation under qemu on different secrets, and compares the addresses of the instructions that
// it executes. It also prints how many those are.
// Usage: node trace.mjs PROGRAM [SET...]

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { createReadStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";

import { machineFor } from "./machines.mjs";
import { request } from "./requests.mjs";

// The inversion of the blinded product. The other declared facts are the same for all these secrets.
const PUBLIC = /plain_invert_public/;
const SEEDS = [1, 2, 3];

const [program, ...sets] = process.argv.slice(2);
const run = machineFor(program);
const folder = mkdtempSync(`${tmpdir()}/trace`);
process.on("exit", () => rmSync(folder, { recursive: true }));

const random = (seed, length) => createHash("shake128", { outputLength: length }).update(`${seed}`).digest();

// qemu lists each block of instructions before it first runs, and logs its address and function at every run.
async function trace(input) {
  const { answer } = run(input, "-d", "in_asm,exec,nochain", "-D", `${folder}/log`);
  const sizes = new Map();
  const result = { answer, instructions: 0, blocks: [], publicCalls: 0 };
  let [listed, isMarked, previous, returnsTo] = [0, false];
  const lines = createInterface({ input: createReadStream(`${folder}/log`) });
  lines.on("line", (line) => {
    if (line.startsWith("0x")) listed++;
    if (!line.startsWith("Trace")) return;
    const [, , block, state, name] = line.split(" ");
    if (listed) sizes.set(block, listed);
    listed = 0;
    if (name.includes("trace_begins")) isMarked = true;
    if (name.includes("trace_ends")) isMarked = false;
    if (!isMarked) return;

    result.instructions += sizes.get(block);
    if (name === returnsTo) returnsTo = undefined;
    if (!returnsTo && PUBLIC.test(name)) [returnsTo, result.publicCalls] = [previous, result.publicCalls + 1];
    if (!returnsTo) result.blocks.push(parseInt(state.split("/")[1], 16));
    previous = name;
  });
  await new Promise((resolve) => lines.on("close", resolve));
  assert(result.blocks.length > 1000 && !isMarked && !returnsTo, "the trace is not whole");
  return result;
}

async function traceEach(inputs) {
  const traces = [];
  for (const input of inputs) traces.push(await trace(input));
  return traces;
}

// Describes the first place where the traces part, if they do.
function parting([{ blocks }, ...others]) {
  for (const other of others) {
    const i = blocks.findIndex((address, i) => address !== other.blocks[i]);
    if (i >= 0) return `the branch in the block at 0x${blocks[i - 1].toString(16)}`;
  }
}

async function compare(name, publicCalls, inputs) {
  const traces = await traceEach(inputs);
  const answers = traces.map(({ answer }) => answer);
  assert.equal(new Set(answers.map((answer) => answer.toString("hex"))).size, inputs.length);
  traces.forEach((trace) => assert.equal(trace.publicCalls, publicCalls));
  assert(!parting(traces), `${name}: a secret steers ${parting(traces)}`);
  const most = Math.max(...traces.map(({ instructions }) => instructions));
  console.log(`${name}: ${Math.round(most / 1000)} thousand instructions, the same path for ${inputs.length} secrets`);
  return answers;
}

for (const set of sets) {
  const p = Number(set.slice("sntrup".length));
  const packed = Math.ceil(p / 4);
  // A first g that is not invertible would ask for more bytes than these, and fail the run.
  const keys = await compare(`${set}, generate`, 1, SEEDS.map((seed) => request(set, "k", random(seed, 8 * p + packed))));

  const publicKey = (key) => key.subarray(2 * packed, -packed - 32);
  const toEach = keys.map((key, i) => request(set, "e", publicKey(key), random(-i, 4 * p)));
  const ciphertexts = (await compare(`${set}, encapsulate`, 0, toEach)).map((answer) => answer.subarray(0, -32));

  // Valid ones, one for another key, whose r is not short, and one with a damaged confirmation.
  const damaged = Buffer.concat([ciphertexts[0].subarray(0, -32), random(0, 32)]);
  const pairs = [...keys.map((key, i) => [key, ciphertexts[i]]), [keys[0], ciphertexts[1]], [keys[0], damaged]];
  await compare(`${set}, decapsulate`, 0, pairs.map((pair) => request(set, "d", ...pair)));
}

const planted = SEEDS.map((seed) => request("planted", "b", Buffer.alloc(1158), random(seed, 4 * 761)));
assert(parting(await traceEach(planted)), "a planted branch went unnoticed");
console.log("a planted branch was caught");
