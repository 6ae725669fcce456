#!/usr/bin/env node
import { Module } from "node:module";

// Node 22 and later can keep compiled code for the next start, but only that of files which are loaded after this call.
(Module as { enableCompileCache?: () => void }).enableCompileCache?.();
void import("./main").then(async ({ main }) => (process.exitCode = await main(process.argv.slice(2))));
