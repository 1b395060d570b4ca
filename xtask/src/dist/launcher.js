#!/usr/bin/env node
// Runs the thumbgen program that suits this machine, and ends as that does.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** @returns {string} The program's path in this package. */
function programPath() {
  // Windows on Arm runs x64 programs too.
  if (process.platform === "win32") return "bin/windows-x64/thumbgen.exe";
  return `bin/${process.platform === "darwin" ? "macos" : process.platform}-${process.arch}/thumbgen`;
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`thumbgen: error: ${message}`);
  process.exit(1);
}

const program = fileURLToPath(new URL(programPath(), import.meta.url));
if (!existsSync(program)) {
  fail(`this package has no program for ${process.platform} on ${process.arch}, so build thumbgen from its source`);
}

const { status, signal, error } = spawnSync(program, process.argv.slice(2), { stdio: "inherit" });
if (error) fail(`cannot start ${program}: ${error.message}`);
if (signal) process.kill(process.pid, signal);
process.exitCode = status ?? 1;
