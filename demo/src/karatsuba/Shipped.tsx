// The steps of the multiplier that ships, as wasm/src/poly/tmvp.c takes them.
import type { JSX } from 'preact';
import { Figure } from '../ui/Figure.tsx';
import { count, range } from '../ui/values.tsx';

const [TOOM_PRODUCTS, KARATSUBA_LEVELS] = [7, 4];

const STEPS = [
  { name: 'Schoolbook', products: 1, size: 256 },
  ...range(KARATSUBA_LEVELS + 1).map((level) => ({
    name: level ? `Karatsuba ${level}` : 'Toom-Cook',
    products: TOOM_PRODUCTS * 3 ** level,
    size: 64 >> level,
  })),
].map((step) => ({ ...step, multiplications: step.products * step.size ** 2 }));

export function Shipped(): JSX.Element {
  const { size, multiplications } = STEPS.at(-1) as (typeof STEPS)[number];
  return (
    <Figure
      id="lanes"
      conclusion={`The package stops after ${KARATSUBA_LEVELS} levels, and multiplies the blocks of ${size} by schoolbook. A fifth level would save only 4 of a block’s 16 multiplications, and would pay for them with extra additions and more trips to memory.`}
      caption="Toom-Cook does not multiply the four pieces directly. It first combines them in seven different ways. Each piece takes every fourth coefficient of the polynomial. The counts leave out the multiplications by small constants that this combining needs. The file docs/multipliers.md explains how the package combines TMVP with Toom-Cook."
    >
      <table class="steps">
        <thead>
          <tr>
            <th scope="col">Step</th>
            <th scope="col">Blocks</th>
            <th scope="col">Multiplications</th>
          </tr>
        </thead>
        <tbody>
          {STEPS.map((step) => (
            <tr key={step.name}>
              <th scope="row">{step.name}</th>
              <td>
                {step.products} of {step.size} × {step.size}
              </td>
              <td style={{ backgroundSize: `${(100 * step.multiplications) / 256 ** 2}% 70%` }}>
                {count(step.multiplications)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <div class="register" aria-hidden="true">
        {range(8).map((lane) => (
          <span key={lane} class={lane < TOOM_PRODUCTS ? 'busy' : ''}>
            {lane < TOOM_PRODUCTS ? lane + 1 : 'idle'}
          </span>
        ))}
      </div>
      <p>
        Toom-Cook’s seven products each take one lane of this register, and go through the later steps
        together. So the {count(multiplications)} multiplications take only{' '}
        {count(multiplications / TOOM_PRODUCTS)} instructions.
      </p>
    </Figure>
  );
}
