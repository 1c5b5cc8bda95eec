import type { JSX } from 'preact';

const STEPS = [
  ['Pick a private number.', '3', '2'],
  ['Multiply it by 137.', '411', '274'],
  ['Round to the nearest ten.', '410', '270'],
  ['Swap numbers with each other.', '270', '410'],
  ['Multiply by your private number.', '270 × 3 = 810', '410 × 2 = 820'],
];

/** Saber's idea, with one small number where it has a vector of polynomials. */
export function ToyExchange(): JSX.Element {
  return (
    <table id="toy-exchange">
      <thead>
        <tr>
          <th scope="col">Step</th>
          <th scope="col">Alice</th>
          <th scope="col">Bob</th>
        </tr>
      </thead>
      <tbody>
        {STEPS.map(([step, alice, bob]) => (
          <tr key={step}>
            <th scope="row">{step}</th>
            <td>{alice}</td>
            <td>{bob}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
