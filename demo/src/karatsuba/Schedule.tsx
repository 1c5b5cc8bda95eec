// The 81 kernel calls, and where SHEKS sends each product.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { KaratsubaNode, KaratsubaTrace, KernelCall, Update } from '../../../lab/karatsuba-trace.ts';
import { Slider } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';
import { range, Strip } from '../ui/values.tsx';
import { BRANCHES, type Letter, modQ, Path, Q } from './branches.tsx';

const CALLS = 81;
const SLOTS = range(8);

/** Which of a quarter's four blocks the last two letters of a path add up. */
function blocksOf(path: string): string {
  const [outer, inner] = [...path.slice(2)].map(
    (letter) => ({ L: [0], H: [1], S: [0, 1] })[letter as Letter],
  ) as [number[], number[]];
  return outer.flatMap((half) => inner.map((block) => `a${2 * half + block}`)).join('+');
}

/** The latest values of each accumulator. */
function latest(updates: Update[], slots: number, length: number): number[][] {
  return range(slots).map((slot) =>
    modQ(updates.findLast(({ position }) => position % slots === slot)?.values ?? new Uint16Array(length)),
  );
}

/** A row for each half of a product, with its sign under each place that it goes to. */
function Signs({ updates, names }: { updates: Update[]; names: [string, string] }): JSX.Element {
  const sign = (half: number, slot: number): string => {
    const update = updates.find((each) => each.half === half && each.position === slot);
    return update ? (update.subtract ? '−' : '+') : '';
  };
  return (
    <>
      {names.map((name, half) => (
        <tr key={name}>
          <th scope="row">{name}</th>
          {SLOTS.map((slot) => (
            <td key={slot}>{sign(half, slot) && <span class="sign">{sign(half, slot)}</span>}</td>
          ))}
        </tr>
      ))}
    </>
  );
}

function Strips({ values }: { values: number[][] }): JSX.Element {
  return (
    <>
      {values.map((slot, index) => (
        <td key={SLOTS[index]}>
          <Strip values={slot} limit={Q} />
        </td>
      ))}
    </>
  );
}

function usePlayer(initial: number): [number, (call: number) => void, boolean, () => void] {
  const [call, setCall] = useState(initial);
  const [playing, setPlaying] = useState(false);
  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => (call < CALLS ? setCall(call + 1) : setPlaying(false)), 450);
    return () => clearTimeout(timer);
  }, [playing, call]);
  function toggle(): void {
    if (!playing && call === CALLS) setCall(1);
    setPlaying(!playing);
  }
  return [call, (next) => setCall(Math.min(Math.max(next, 1), CALLS)), playing, toggle];
}

export function Schedule({ trace }: { trace: KaratsubaTrace }): JSX.Element {
  const [number, goTo, playing, toggle] = usePlayer(31);
  const done = trace.calls.slice(0, number);
  const { path, updates } = done.at(-1) as KernelCall;
  const ninth = 9 * Math.ceil(number / 9);
  const { spread } = trace.calls[ninth - 1] as KernelCall;
  const t = latest(
    done.slice(ninth - 9).flatMap((call) => call.updates),
    8,
    16,
  );
  const result = latest(
    done.flatMap((call) => call.spread),
    4,
    64,
  );
  const product = modQ((trace.nodes.get(path) as KaratsubaNode).product);
  const colour = BRANCHES[path.at(-1) as Letter];

  return (
    <Figure
      id="schedule"
      origin="core"
      caption="The grid lists the 81 calls in order, by their paths. Each column of the first table holds 16 coefficients, and each of the second 64. The signs are those that the core applied, after any flip."
    >
      <div class="columns">
        <div class="stack side">
          <Slider label="Kernel call" value={number} min={1} max={CALLS} onChange={goTo} />
          <div class="controls">
            <button type="button" onClick={() => goTo(number - 1)}>
              Back
            </button>
            <button type="button" onClick={() => goTo(number + 1)}>
              Step
            </button>
            <button type="button" onClick={toggle}>
              {playing ? 'Pause' : 'Play'}
            </button>
          </div>
          <p data-value="Call">
            <Path path={path} />
            <br />
            Of this quarter’s four blocks: {blocksOf(path)}
          </p>
          <div class={colour}>
            <span class="note">Its product, 31 coefficients</span>
            <Strip values={product} limit={Q} />
          </div>
        </div>
        <div class="calls" role="img" aria-label={`${number} of 81 calls are done`}>
          {trace.calls.map((call, index) => (
            <span key={call.path} class={index + 1 === number ? 'now' : index < number ? 'done' : ''}>
              {[...call.path].map((letter, level) => (
                <span key={call.path.slice(0, level + 1)} class={BRANCHES[letter as Letter]}>
                  {letter}
                </span>
              ))}
            </span>
          ))}
        </div>
      </div>

      <table class={`sheks ${colour}`} data-value="Scatter">
        <caption>The product’s two halves go straight into the accumulators:</caption>
        <tbody>
          <tr>
            <td />
            {SLOTS.map((slot) => (
              <th key={slot} scope="col">
                t{slot}
              </th>
            ))}
          </tr>
          <Signs updates={updates} names={['1st half', '2nd half']} />
          <tr>
            <th scope="row">now</th>
            <Strips values={t} />
          </tr>
        </tbody>
      </table>

      <table class="sheks" data-value="Spread">
        <caption>
          {number === ninth
            ? 'Nine calls are in, so the accumulators spread onto the result:'
            : `After call ${ninth}, the accumulators will spread onto the result:`}
        </caption>
        <tbody>
          <tr>
            <td />
            {SLOTS.map((slot) => (
              <th key={slot} scope="col">
                <i>x</i>
                <sup>{64 * slot}</sup>
              </th>
            ))}
          </tr>
          <Signs updates={spread} names={['t0–t3', 't4–t7']} />
          <tr>
            <th scope="row">result</th>
            <Strips values={result} />
            <td colSpan={4} class="fold">
              ← <i>x</i>
              <sup>256</sup> = −1: these fold back, signs flipped
            </td>
          </tr>
        </tbody>
      </table>
      <code class="hex" data-value="Result">
        {number === CALLS ? 'The product' : 'The result so far'}: {result[0]?.slice(0, 6).join(' ')} …
      </code>
    </Figure>
  );
}
