#!/usr/bin/env node
// Runs the binary from this platform's package, on the launcher's own standard streams.
const { spawn } = require('node:child_process');
const { constants } = require('node:os');
const { isatty } = require('node:tty');

/** Packaging writes this file. @type {{ name: string, version: string }} */
const { name, version } = require(`${__dirname}/package.json`);
const platformPackage = `${name}-${process.platform}-${process.arch}`;

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`fast-browser: ${message}`);
  process.exit(1);
}

/** @returns {string} */
function findBinary() {
  try {
    return require.resolve(`${platformPackage}/fast-browser${process.platform === 'win32' ? '.exe' : ''}`);
  } catch {
    return fail(
      `the package ${platformPackage} ${version} is missing. Install its tarball beside this one or, from a registry, ` +
        'install again without --omit=optional. There are packages for Linux, macOS and Windows, on x64 and arm64.',
    );
  }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: 'inherit' });
child.on('error', (error) => fail(`${error.message}; install ${platformPackage} again`));
child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));

// A terminal signals the binary itself, and a second signal would end it before it has tidied up.
const inTerminal = isatty(0) || isatty(1);
process.on('SIGINT', () => inTerminal || child.kill('SIGINT'));
process.on('SIGHUP', () => inTerminal || child.kill('SIGHUP'));
process.on('SIGTERM', () => child.kill('SIGTERM'));
