#!/usr/bin/env node
import nodeModule from 'node:module';

// Node 22.8 and later can keep compiled code between runs. That covers only what is loaded after this call.
(nodeModule as { enableCompileCache?(): unknown }).enableCompileCache?.();

void import('./run.js').then(({ runCommandLine }) => runCommandLine(process.argv.slice(2)));
