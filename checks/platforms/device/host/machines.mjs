// Each machine is a function that starts the program afresh and gives it one request. It returns the
// answer, and where it can the stack from the deepest byte that was written. Further arguments go to qemu.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomFillSync } from "node:crypto";
import { readFileSync } from "node:fs";

export function machineFor(program) {
  if (program.endsWith(".wasm")) return wasm(program);
  return program.includes("/mips-") ? mips(program) : cortexM(program);
}

const emulate = (qemu, options, input) => execFileSync(qemu, options, { input, stdio: "pipe", timeout: 120_000 });

function cortexM(program) {
  const board = ["-machine", "mps2-an386", "-nodefaults", "-display", "none", "-semihosting"];
  return (input, ...options) => {
    const output = emulate("qemu-system-arm", [...board, ...options, "-kernel", program], input);
    const end = output.length - 4 - output.readUInt32LE(output.length - 4);
    return { answer: output.subarray(0, end), stack: output.subarray(end, -4) };
  };
}

function mips(program) {
  return (input, ...options) => ({ answer: emulate("qemu-mips", [...options, program], input) });
}

function wasm(program) {
  // Rust puts the stack at the start of memory, and by default gives it this much.
  const STACK = 1 << 20;
  const PAINT = 0xcc;
  const module = new WebAssembly.Module(readFileSync(program));

  return (input) => {
    const output = [];
    const memory = (start, length) => Buffer.from(exports.memory.buffer, start, length);
    const host = {
      host_read(start, length) {
        assert.equal(input.copy(memory(start, length)), length, "the request is too short");
        input = input.subarray(length);
      },
      host_write: (start, length) => output.push(Buffer.from(memory(start, length))),
      host_random: (start, length) => randomFillSync(memory(start, length)),
    };
    const { exports } = new WebAssembly.Instance(module, { host });

    memory(0, STACK).fill(PAINT);
    exports.answer();
    assert.equal(input.length, 0, "some of the request was not read");
    const stack = memory(0, STACK).subarray(memory(0, STACK).findIndex((byte) => byte !== PAINT));
    return { answer: Buffer.concat(output), stack };
  };
}
