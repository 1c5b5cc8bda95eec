// Rewrites a built module so that it hashes everything that could steer its timing.
import initWabt from 'wabt';

const wabt = await initWabt();
const FEATURES = { simd: true, bulk_memory: true, sign_extension: true, relaxed_simd: true };

export function disassemble(bytes) {
  const module = wabt.readWasm(bytes, FEATURES);
  try {
    return module.toText({ foldExprs: false, inlineExport: false });
  } finally {
    module.destroy();
  }
}

export const assemble = (text) => wabt.parseWat('module.wat', text, FEATURES).toBinary({}).buffer;

/** Instructions are the lines that do not open a form. */
const INSTRUCTION = /^ +([a-z][\w.]*)/gm;

export const opcodesOf = (text) => new Set([...text.matchAll(INSTRUCTION)].map((match) => match[1]));

const words = (text) => text.trim().split(/\s+/).join('|');

// These take the same time whatever their operands.
const HARMLESS = new RegExp(
  `^(${words('block loop else end br return call drop nop unreachable')}|(local|global)\\.(get|set|tee)|` +
    `(i32|i64|v128|i8x16|i16x8|i32x4|i64x2)\\.(${words(`
      const add sub mul neg and andnot or xor not bitselect shl shr_[su] rotl rotr clz ctz popcnt
      eqz eq ne [lg][te]_[su] wrap_i64 extend_i32_[su] extend(8|16|32)_s extend_(low|high)_i\\w+
      narrow_i\\w+ splat shuffle extract_lane(_[su])? replace_lane`)}))$`,
);

/** The types of an instruction's topmost operands. A star marks those to record. */
function operandsOf(opcode) {
  if (['if', 'br_if', 'br_table', 'select'].includes(opcode)) return ['i32*'];
  if (opcode === 'memory.copy') return ['i32*', 'i32*', 'i32*'];
  if (opcode === 'memory.fill') return ['i32*', 'i32', 'i32*'];
  if (opcode === 'i8x16.swizzle') return ['v128*'];
  if (/^v128\.load\d+_lane$/.test(opcode)) return ['i32*', 'v128'];
  if (/^(i32|i64|v128)\.load/.test(opcode)) return ['i32*'];
  if (/^(i32|i64|v128)\.store/.test(opcode)) return ['i32*', opcode.split('.')[0]];
  if (HARMLESS.test(opcode)) return [];
  throw new Error(`The instrumenter does not know ${opcode}`);
}

const GLOBALS = `
  (global $trace (export "trace") (mut i64) (i64.const 0))
  ${[0, 1, 2].map((i) => `(global $i32_${i} (mut i32) (i32.const 0))`).join(' ')}
  (global $i64_1 (mut i64) (i64.const 0))
  ${[0, 1].map((i) => `(global $v128_${i} (mut v128) (v128.const i64x2 0 0))`).join(' ')}`;

/** For each type that is recorded, the instructions that give each of its 64-bit words. */
const WORDS = { i32: ['i64.extend_i32_u'], v128: ['i64x2.extract_lane 0', 'i64x2.extract_lane 1'] };

/** Mixes the word on the stack into the trace. It is written out in place, since a call is slower. */
const RECORD = `global.get $trace i64.const 1 i64.add i64.xor
  i64.const 0x9e3779b97f4a7c15 i64.mul i64.const 29 i64.rotl global.set $trace`;

/** The result exports `trace`: a hash of every condition, address, length and swizzle index so far. */
export function instrument(bytes) {
  const text = disassemble(bytes).replace(INSTRUCTION, (instruction, opcode) => {
    const operands = operandsOf(opcode).map((operand, i) => {
      const type = operand.replace('*', '');
      const get = `global.get $${type}_${i}`;
      const recording = operand === type ? [] : WORDS[type].map((word) => `${get} ${word} ${RECORD}`);
      return { save: `global.set $${type}_${i}`, restore: [...recording, get].join(' ') };
    });
    return [
      ...operands.map(({ save }) => save).reverse(),
      ...operands.map(({ restore }) => restore),
      instruction,
    ].join(' ');
  });
  return new WebAssembly.Module(assemble(text.replace(/\)\s*$/, () => `${GLOBALS})`)));
}
