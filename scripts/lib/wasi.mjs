// Runs a WASI program under Node, with no access to files. Cargo takes this as a runner.
// Usage: node wasi.mjs PROGRAM [ARGUMENT...]

import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args, returnOnExit: true });
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), wasi.getImportObject());
process.exitCode = wasi.start(instance);
