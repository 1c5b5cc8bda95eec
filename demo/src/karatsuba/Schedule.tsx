// One of the chip's 81 jobs, and where SHEKS sends its product.
import type { KaratsubaNode, KaratsubaTrace, KernelCall, Update } from '../../../lab/karatsuba-trace.ts';
import { range } from '../ui/values.tsx';
import { BRANCHES, type Letter } from './branches.tsx';
import { type Row, Strips, type View } from './Strips.tsx';
import { modQ, SchoolbookCheck } from './schoolbook.tsx';

const [SUBTOTAL_SLOTS, SLOT_LENGTH] = [8, 16];
/** Each of the subtotal's two levels may need a product twice. */
const MOST_COPIES = 4;

/** The latest values of each accumulator, one after another. */
function latest(updates: Update[], slots: number, length: number): number[] {
  return range(slots).flatMap((slot) =>
    modQ(updates.findLast(({ position }) => position % slots === slot)?.values ?? new Uint16Array(length)),
  );
}

/** `index` counts the jobs in the chip's order, from 0. */
export function viewOfJob({ calls, nodes }: KaratsubaTrace, index: number): View {
  const done = calls.slice(0, index + 1);
  const { path, updates, spread } = done.at(-1) as KernelCall;
  const product = modQ((nodes.get(path) as KaratsubaNode).product);
  const group = done.slice(9 * Math.floor(index / 9));
  const subtotal = latest(
    group.flatMap((call) => call.updates),
    SUBTOTAL_SLOTS,
    SLOT_LENGTH,
  );
  const result = latest(
    done.flatMap((call) => call.spread),
    4,
    64,
  );

  // The core adds a product as two halves, which always go side by side. So the first half says where it goes.
  const places = updates.filter(({ half }) => half === 0).toSorted((a, b) => a.position - b.position);
  const copies = range(MOST_COPIES).map((row): Row => {
    const place = places[row];
    return {
      label: place ? (place.subtract ? 'subtract' : 'add') : '',
      values: place ? product : [],
      slots: subtotal.length,
      offset: (place?.position ?? 0) * SLOT_LENGTH,
      colour: BRANCHES[path.at(-1) as Letter],
    };
  });
  const totals = Object.entries({ subtotal, 'result so far': result }).map(([label, values]) => ({
    label,
    values,
    slots: values.length,
  }));
  return {
    strips: <Strips rows={[...copies, ...totals]} note="The coloured strips are this job’s product." />,
    lists: { 'The current product': product, 'The subtotal': subtotal, 'The result so far': result },
    conclusion:
      done.length === calls.length ? (
        <>
          <SchoolbookCheck product={result} of={nodes.get('') as KaratsubaNode} />
          All 81 products are done, so the result is complete.
        </>
      ) : (
        <>
          This is job <b data-value="Job">{done.length}</b> of 81.{' '}
          {spread.length
            ? 'It ends a group of nine, so the group’s subtotal now goes into the result.'
            : 'Its product goes straight into the subtotal for its group of nine jobs, and is not kept.'}
        </>
      ),
  };
}
