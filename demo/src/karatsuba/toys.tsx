// The idea, at sizes small enough to see.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Slider, Verdict } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';
import { BRANCHES, LETTERS, type Letter } from './branches.tsx';

function Tile({
  kind,
  name,
  sum,
  value,
}: {
  kind: string;
  name: string;
  sum: string;
  value: number;
}): JSX.Element {
  return (
    <div class={`tile ${kind}`} data-value={name}>
      <span>{name}</span>{' '}
      <b>
        {sum} = {value}
      </b>
    </div>
  );
}

export function ThreeProducts(): JSX.Element {
  const [values, setValues] = useState({ a: 3, b: 5, c: 2, d: 4 });
  const { a, b, c, d } = values;
  const [low, high, sum] = [a * c, b * d, (a + b) * (c + d)];
  const middle = sum - low - high;
  return (
    <Figure
      id="three-products"
      origin="toy"
      conclusion={
        <>
          <Verdict good={middle === a * d + b * c}>Both methods give {middle} for the middle term.</Verdict>
          Schoolbook adds {a * d} + {b * c}. Karatsuba subtracts: <span class="sum">{sum}</span> −{' '}
          <span class="low">{low}</span> − <span class="high">{high}</span>.
        </>
      }
      room={160}
      caption="Karatsuba saves one multiplication, at the price of three more additions or subtractions."
    >
      <p class="formula">
        (a + b<i>x</i>)(c + d<i>x</i>) = <span class="low">{low}</span> + {middle}
        <i>x</i> + <span class="high">{high}</span>
        <i>x</i>
        <sup>2</sup>
      </p>
      <div class="four-sliders">
        {Object.entries(values).map(([name, value]) => (
          <Slider
            key={name}
            label={name}
            value={value}
            min={0}
            max={9}
            onChange={(next) => setValues({ ...values, [name]: next })}
          />
        ))}
      </div>
      <div class="columns">
        <div class="tiles">
          <p>Schoolbook: four products</p>
          <Tile kind="low" name="a·c" sum={`${a}·${c}`} value={low} />
          <Tile kind="" name="a·d" sum={`${a}·${d}`} value={a * d} />
          <Tile kind="" name="b·c" sum={`${b}·${c}`} value={b * c} />
          <Tile kind="high" name="b·d" sum={`${b}·${d}`} value={high} />
        </div>
        <div class="tiles">
          <p>Karatsuba: three products</p>
          <Tile kind="low" name="low" sum={`${a}·${c}`} value={low} />
          <Tile kind="sum" name="sum" sum={`(${a}+${b})(${c}+${d})`} value={sum} />
          <div class="tile saved">not needed</div>
          <Tile kind="high" name="high" sum={`${b}·${d}`} value={high} />
        </div>
      </div>
    </Figure>
  );
}

const SIDE = 8;
const CORNERS = { L: [0, 0], S: [1, 0], H: [1, 1] } as const;

interface Square {
  x: number;
  y: number;
  letter?: Letter;
}

function squaresAt(levels: number): Square[] {
  if (levels === 0) return [{ x: 0, y: 0 }];
  const size = SIDE >> levels;
  return squaresAt(levels - 1).flatMap(({ x, y }) =>
    LETTERS.map((letter) => ({ x: x + size * CORNERS[letter][0], y: y + size * CORNERS[letter][1], letter })),
  );
}

export function Recursion(): JSX.Element {
  const [levels, setLevels] = useState(2);
  const size = SIDE >> levels;
  const squares = squaresAt(levels);
  const left = squares.length * size * size;
  return (
    <Figure
      id="recursion"
      origin="toy"
      conclusion={
        <>
          With {levels} {levels === 1 ? 'level' : 'levels'}, <b data-value="Multiplications left">{left}</b>{' '}
          of the {SIDE ** 2} multiplications are left. Each level saves a quarter of the remaining work.
        </>
      }
      room={115}
      caption="Each coloured square is one small product. L means low, H means high and S means sum."
    >
      <div class="columns">
        <svg
          class="recursion"
          role="img"
          aria-label={`${left} of ${SIDE ** 2} cells are left`}
          viewBox={`0 0 ${SIDE} ${SIDE}`}
        >
          <pattern id="cells" width="1" height="1" patternUnits="userSpaceOnUse">
            <path d="M0 0h1v1h-1z" />
          </pattern>
          {squares.map(({ x, y, letter }) => (
            <rect
              key={`${x} ${y}`}
              class={letter && BRANCHES[letter]}
              x={x}
              y={y}
              width={size}
              height={size}
            />
          ))}
          <rect class="cells" width={SIDE} height={SIDE} />
          {squares.map(({ x, y, letter }) => (
            <text
              key={`${x} ${y}`}
              class={letter && BRANCHES[letter]}
              stroke-width={0.2 * size}
              x={x + size / 2}
              y={y + size / 2}
              font-size={0.6 * size}
            >
              {letter}
            </text>
          ))}
        </svg>
        <div class="stack side">
          <Slider label="Levels" value={levels} min={0} max={Math.log2(SIDE)} onChange={setLevels} />
          <p class="note">
            In this example, each polynomial has {SIDE} coefficients. So schoolbook needs {SIDE} × {SIDE}{' '}
            multiplications. The blank area shows the work that Karatsuba’s trick saves.
          </p>
        </div>
      </div>
    </Figure>
  );
}
