#!/usr/bin/env node
import { join } from 'node:path';
import { runWithCodeCache } from './code-cache.js';

// Only the loop is run often enough, and is short enough, to deserve a cache of its own.
const use = process.argv.find((word) => word === 'capture' || word === 'recheck') ?? 'other';
runWithCodeCache(join(__dirname, 'cli-main.js'), use, require);
