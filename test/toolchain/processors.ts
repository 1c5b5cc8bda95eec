// Where each processor's programs are, and how valgrind starts on it.
import { join } from 'node:path';
import { nodeOfVersion } from '../../tools/programs.ts';
import { findEmscripten } from '../../wasm/emscripten.ts';
import { armNode, emulator, inArmDebian } from './arm.ts';
import { buildMemcheck } from './native.ts';

function once(make) {
  let made;
  return () => (made ??= make());
}

// Most of an engine's code runs once, so these of valgrind's optimizations cost more than they save.
const QUICK_TRANSLATION = ['--vex-guest-chase=no', '--vex-iropt-unroll-thresh=0'];

export const HOST = {
  node: nodeOfVersion,
  jsc: () => 'jsc',
  valgrind: once(() => ({
    command: ['valgrind', ...QUICK_TRANSLATION],
    env: { LD_PRELOAD: buildMemcheck('gcc') },
  })),
};

/** The machine's own linker knows only its own processor. The library needs no libc until it is loaded. */
const forArm64 = () => [
  ...['--target=aarch64-linux-gnu', '-ffreestanding', '-nostdlib', `-isystem${inArmDebian('usr/include')}`],
  `--ld-path=${join(findEmscripten(), 'ld.lld')}`,
];

export const ARM64 = {
  node: armNode,
  jsc: () => inArmDebian('usr/bin/jsc'),
  valgrind: once(() => ({
    // qemu does not follow the launcher's exec, so the tool is started directly. The default processor
    // has instructions that valgrind lacks.
    command: [...emulator('-cpu', 'cortex-a72'), inArmDebian('usr/libexec/valgrind/memcheck-arm64-linux')],
    env: {
      VALGRIND_LAUNCHER: inArmDebian('usr/bin/valgrind.bin'),
      VALGRIND_LIB: inArmDebian('usr/libexec/valgrind'),
      LD_PRELOAD: buildMemcheck('clang', ...forArm64()),
    },
  })),
};
