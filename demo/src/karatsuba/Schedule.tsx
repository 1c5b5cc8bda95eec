// The 81 kernel calls, and where SHEKS sends each product.
import { Fragment, type JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { KaratsubaNode, KaratsubaTrace, KernelCall, Update } from '../../../lab/karatsuba-trace.ts';
import { Slider } from '../ui/controls.tsx';
import { Figure, More } from '../ui/Figure.tsx';
import { range, Strip } from '../ui/values.tsx';
import { BRANCHES, type Letter, Path } from './branches.tsx';
import { AllValues } from './NodeValues.tsx';
import { modQ, Q, SchoolbookCheck } from './schoolbook.tsx';

const CALLS = 81;
const [SUBTOTAL_SLOTS, SLOT_LENGTH] = [8, 16];
/** Each of the subtotal's two levels may need a product twice. */
const MOST_COPIES = 4;

/** The latest values of each accumulator. */
function latest(updates: Update[], slots: number, length: number): number[][] {
  return range(slots).map((slot) =>
    modQ(updates.findLast(({ position }) => position % slots === slot)?.values ?? new Uint16Array(length)),
  );
}

/** The core adds a product as two halves, which always go side by side. So the first half says where it goes. */
function Copies({ product, updates }: { product: number[]; updates: Update[] }): JSX.Element {
  const places = updates.filter(({ half }) => half === 0).toSorted((a, b) => a.position - b.position);
  return (
    <>
      {range(MOST_COPIES).map((row) => {
        const place = places[row];
        return (
          <Fragment key={row}>
            <span data-value="Sign">{place && (place.subtract ? 'subtract' : 'add')}</span>
            <Strip
              values={place ? product : []}
              limit={Q}
              slots={SUBTOTAL_SLOTS * SLOT_LENGTH}
              offset={place && place.position * SLOT_LENGTH}
            />
          </Fragment>
        );
      })}
    </>
  );
}

interface Player {
  call: number;
  playing: boolean;
  goTo(call: number): void;
  toggle(): void;
}

function usePlayer(): Player {
  const [call, setCall] = useState(1);
  const [playing, setPlaying] = useState(false);
  // useEffect would clear the timer only after the next paint, too late to stop it undoing a press.
  useLayoutEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => (call < CALLS ? setCall(call + 1) : setPlaying(false)), 450);
    return () => clearTimeout(timer);
  }, [playing, call]);
  function toggle(): void {
    if (!playing && call === CALLS) setCall(1);
    setPlaying(!playing);
  }
  function goTo(next: number): void {
    setPlaying(false);
    setCall(Math.min(next, CALLS));
  }
  return { call, playing, toggle, goTo };
}

/** The keyboard reaches every call through the slider, so these are not 81 more stops for it. */
function Calls({ calls, player }: { calls: KernelCall[]; player: Player }): JSX.Element {
  return (
    <div class="calls">
      {calls.map(({ path }, index) => (
        <button
          key={path}
          type="button"
          tabIndex={-1}
          class={index < player.call ? 'done' : ''}
          aria-label={`Product ${index + 1}: ${path}`}
          aria-current={index + 1 === player.call}
          onClick={() => player.goTo(index + 1)}
        >
          {[...path].map((letter, level) => (
            <span key={path.slice(0, level + 1)} class={BRANCHES[letter as Letter]}>
              {letter}
            </span>
          ))}
        </button>
      ))}
    </div>
  );
}

function progress(call: number): string {
  const position = `This is product ${call} of 81.`;
  return call % 9 === 0 ? `${position} It ends a row, so the row’s subtotal goes into the result.` : position;
}

export function Schedule({ trace }: { trace: KaratsubaTrace }): JSX.Element {
  const player = usePlayer();
  const { call: number, goTo } = player;
  const done = trace.calls.slice(0, number);
  const { path, updates } = done.at(-1) as KernelCall;
  const product = modQ((trace.nodes.get(path) as KaratsubaNode).product);
  const ninth = 9 * Math.ceil(number / 9);
  const subtotal = latest(
    done.slice(ninth - 9).flatMap((call) => call.updates),
    SUBTOTAL_SLOTS,
    SLOT_LENGTH,
  ).flat();
  const result = latest(
    done.flatMap((call) => call.spread),
    4,
    64,
  ).flat();
  const colour = BRANCHES[path.at(-1) as Letter];

  return (
    <Figure
      id="schedule"
      origin="core"
      conclusion={
        number === CALLS ? (
          <>
            All 81 products are done, so the result is complete.{' '}
            <SchoolbookCheck product={result} of={trace.nodes.get('') as KaratsubaNode} />
          </>
        ) : (
          progress(number)
        )
      }
      room={140}
      below={
        <>
          <div class={colour}>
            <span class="note">The current product</span>
            <Strip values={product} limit={Q} />
          </div>
          <div>
            <span class="note">The subtotal for this row of the grid</span>
            <Strip values={subtotal} limit={Q} />
          </div>
          <div>
            <span class="note">The result so far</span>
            <Strip values={result} limit={Q} />
          </div>
          <More summary="How the product goes into the subtotal">
            <p>
              The chip keeps a subtotal for each row of nine products. At the end of the row, it merges that
              subtotal into the result.
            </p>
            <p>
              Karatsuba’s trick needs some products more than once. For example, it adds the low product to
              the answer. It also subtracts the low product, as part of the middle term.
            </p>
            <p>
              So the chip may add or subtract one product several times. The chart shows those additions and
              subtractions for the current product.
            </p>
            <div class={`sheks ${colour}`}>
              <Copies product={product} updates={updates} />
              <b>Subtotal</b>
              <div class="total">
                <Strip values={subtotal} limit={Q} />
              </div>
            </div>
          </More>
          <AllValues
            lists={{
              'The current product': product,
              'The subtotal': subtotal,
              'The result so far': result,
            }}
          />
        </>
      }
      caption="The grid lists the products in the order that the chip computes them. One circuit, called the kernel, computes them all. In the charts, each bar is one coefficient. The subtotal has room for 128 coefficients. The LWRpro paper calls this whole scheme SHEKS, which is short for sequential hardware-efficient Karatsuba scheduling."
    >
      <div class="columns">
        <Calls calls={trace.calls} player={player} />
        <div class="stack side">
          <p data-value="Call">
            <Path path={path} />
          </p>
          <p>
            Each cell of the grid is one of the 81 products. Its letters show where it is in the tree. L means
            low, H means high and S means sum.
          </p>
          <Slider label="Current product" value={number} min={1} max={CALLS} onChange={goTo} />
          <div class="player">
            <button type="button" onClick={player.toggle}>
              {player.playing ? 'Pause' : 'Play'}
            </button>
            <button type="button" onClick={() => goTo(number + 1)}>
              Step
            </button>
            <button type="button" onClick={() => goTo(CALLS)}>
              Finish
            </button>
            <button type="button" onClick={() => goTo(1)}>
              Restart
            </button>
          </div>
        </div>
      </div>
    </Figure>
  );
}
