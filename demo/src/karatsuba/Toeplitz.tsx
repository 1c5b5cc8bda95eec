// The product as a matrix made from the secret, times the public polynomial.
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { borrowLab } from '../../../lab/lab.ts';
import type { Example } from '../example.ts';
import { Slider, Verdict } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';
import { range } from '../ui/values.tsx';
import { Q } from './schoolbook.tsx';

const CORNER = range(6);

export function Toeplitz({ example: { lab, a, s } }: { example: Example }): JSX.Element {
  const [chosen, setChosen] = useState(2);
  const product = useMemo(() => borrowLab(lab).multiply([a], [s]), [lab, a, s]);
  const secret = Int16Array.from(s);
  const entry = (row: number, column: number): number =>
    (column > row ? -1 : 1) * (secret.at(row - column) as number);
  const rowTimesPublic =
    [...a].reduce((sum, value, column) => sum + entry(chosen, column) * value, 0) & (Q - 1);
  const matches = rowTimesPublic === product[chosen];
  return (
    <Figure
      id="toeplitz"
      origin="core"
      conclusion={
        <Verdict good={matches}>
          Row {chosen + 1} of the product is {product[chosen]}. The schoolbook method gives{' '}
          {matches ? 'the same' : 'a different'} number.
        </Verdict>
      }
      room={140}
      caption="The first column of the matrix is Bob’s private polynomial. To get the next column, move every number down by one row. The number that drops off the bottom comes back at the top, with its sign flipped. The shaded cells hold the numbers whose signs were flipped. With this matrix, the answer comes out already folded. All results are taken modulo 8,192. The file docs/multipliers.md explains how the package combines TMVP with Toom-Cook."
    >
      <Slider
        label="Row"
        value={chosen + 1}
        min={1}
        max={CORNER.length}
        onChange={(row) => setChosen(row - 1)}
      />
      <table class="toeplitz">
        <thead>
          <tr>
            <th colSpan={CORNER.length + 1}>private matrix</th>
            <th colSpan={2}>× public</th>
            <th colSpan={2}>= product</th>
          </tr>
        </thead>
        <tbody>
          {CORNER.map((row) => (
            <tr key={row} class={row === chosen ? 'chosen' : ''}>
              {CORNER.map((column) => (
                <td key={column} class={column > row ? 'entry folded' : 'entry'}>
                  {entry(row, column)}
                </td>
              ))}
              <td class="entry">…</td>
              <td colSpan={2} class="public">
                {a[row]}
              </td>
              <td colSpan={2} class="entry" data-value="Product">
                {product[row]}
              </td>
            </tr>
          ))}
          <tr>
            <td colSpan={CORNER.length + 1}>⋮</td>
            <td colSpan={2} class="public">
              ⋮
            </td>
            <td colSpan={2}>⋮</td>
          </tr>
        </tbody>
      </table>
      <p class="note">
        The matrix is made from Bob’s private polynomial. Only its top left corner is shown. Notice that each
        diagonal repeats one number.
      </p>
    </Figure>
  );
}
