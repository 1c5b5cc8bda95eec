// The idea, at a size small enough to see.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Slider, Verdict } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';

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
