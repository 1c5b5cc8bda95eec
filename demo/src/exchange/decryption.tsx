// The two figures that look inside Alice's decapsulation.
import * as Plot from '@observablehq/plot';
import type { JSX } from 'preact';
import { useCallback, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { polynomials, traceKem } from '../../../lab/kem-trace.ts';
import { MAX_SEED_LENGTH } from '../address.ts';
import type { Example } from '../example.ts';
import { usePage } from '../page-state.tsx';
import { Chart } from '../ui/charts.tsx';
import { Slider, TextField, Verdict } from '../ui/controls.tsx';
import { Figure, Steady } from '../ui/Figure.tsx';
import { ByteGrid, Hex, range, toHex } from '../ui/values.tsx';
import { useOutcome } from '../use-outcome.ts';
import { useResting } from '../use-resting.ts';
import { open, seal } from './messages.ts';

type Bytes = Uint8Array<ArrayBuffer>;

const P = 1024;
const bitOf = (difference: number): number => Number(difference > P / 4);

/** Bob's value minus Alice's, from −255 to 768. The core subtracts the other way round, and adds 256. */
const differenceOf = (traced: number): number => (3 * P) / 4 - ((traced + P / 2) % P);

function decapsulate(
  { lab, set, secretKey }: Example,
  cipherText: Uint8Array,
): { secret: Bytes; differences: number[] } {
  const { result, events } = traceKem(lab, set, 4, (kem) => kem.decapsulate(cipherText, secretKey));
  return {
    secret: result,
    differences: Array.from(polynomials(events, 'noisy message')[0] ?? [], differenceOf),
  };
}

function NoiseChart({ differences, meant }: { differences: number[]; meant: number[] }): JSX.Element {
  const dots = differences.map((value, index) => ({ index, value, bit: bitOf(meant[index] as number) }));
  const wrong = dots.filter(({ value, bit }) => bitOf(value) !== bit);
  const zones = [
    { at: 0, text: 'read as 0' },
    { at: P / 2, text: 'read as 1' },
  ];
  const options = {
    height: 230,
    marginLeft: 40,
    marginTop: 26,
    marginBottom: 36,
    x: { label: 'Bob’s 256 bits, in order', domain: [0, 255], ticks: [0, 64, 128, 192, 255], inset: 5 },
    y: { label: 'the difference that Alice gets', domain: [-256, 768], ticks: [-256, 0, 256, 512, 768] },
    marks: [
      Plot.ruleY([-256, 256, 768], { strokeDasharray: '5 3' }),
      Plot.dot(
        dots.filter(({ bit }) => bit === 0),
        { x: 'index', y: 'value', r: 2.5, fill: 'var(--accent)' },
      ),
      Plot.dot(
        dots.filter(({ bit }) => bit === 1),
        { x: 'index', y: 'value', r: 2.5, fill: 'var(--gold)', symbol: 'triangle' },
      ),
      Plot.dot(wrong, { x: 'index', y: 'value', r: 6, stroke: 'var(--bad)' }),
      Plot.text(zones, {
        y: 'at',
        text: 'text',
        frameAnchor: 'right',
        textAnchor: 'middle',
        rotate: 90,
        dx: 10,
      }),
    ],
  };
  return (
    <Chart
      label={`Alice’s 256 differences. She reads those near 0 as 0, and those near 512 as 1. ${wrong.length} are on the wrong side.`}
      options={options}
    />
  );
}

function SeedField(): JSX.Element {
  const [seed, setSeed] = useResting('seed', 'noise');
  const [tooLong, setTooLong] = useState<string>();
  useLayoutEffect(() => setTooLong(undefined), [seed]);
  function onChange(typed: string): void {
    setTooLong(typed.length > MAX_SEED_LENGTH ? typed : undefined);
    if (typed.length <= MAX_SEED_LENGTH) setSeed(typed);
  }
  return (
    <div>
      <TextField
        label="Seed (type any text to get another example)"
        value={tooLong ?? seed}
        onChange={onChange}
      />
      <Steady room={40}>
        {tooLong && <Verdict good={false}>A seed has at most {MAX_SEED_LENGTH} characters.</Verdict>}
      </Steady>
    </div>
  );
}

export function Noise({ example }: { example: Example }): JSX.Element {
  const { differences } = useMemo(() => decapsulate(example, example.cipherText), [example]);
  const furthest = Math.max(...differences.map((value) => Math.abs(value - (P / 2) * bitOf(value))));
  return (
    <Figure
      id="noise"
      origin="core"
      conclusion={
        <>
          Every dot lands near 0 or near 512, so Alice reads all of Bob’s bits correctly. In this example, the
          worst dot is off by only <b data-value="Largest error">{furthest}</b>.
        </>
      }
      room={130}
      caption={
        <>
          A circle is a bit that Bob sent as 0, and a triangle is a bit that he sent as 1. Real Saber computes
          the differences modulo 1,024. So a dot that left the top of the chart would come back at the bottom.
          With the parameter set named Saber, the chance that an exchange misreads any bit is about 2
          <sup>−136</sup>. The seed decides all the random numbers in this chart, and in the examples further
          down. The seed is in the page’s address, so a link shows the same numbers.
        </>
      }
    >
      <SeedField />
      <NoiseChart differences={differences} meant={differences} />
    </Figure>
  );
}

const MESSAGE = 'Meet me at noon.';

function Reading({ sent, secret }: { sent: Bytes; secret: Bytes }): JSX.Element | null {
  const { value, error } = useOutcome(
    useCallback(
      async () => ({ opened: await open(secret, 'Bob', await seal(sent, 'Bob', MESSAGE)) }),
      [sent, secret],
    ),
  );
  if (!value) return error ? <Verdict good={false}>{error}</Verdict> : null;
  return (
    <Verdict good={value.opened !== undefined}>
      {value.opened === undefined
        ? 'Alice cannot decrypt a message from Bob.'
        : `Alice can decrypt a message from Bob: “${value.opened}”`}
    </Verdict>
  );
}

function whatHappened(agree: boolean, misread: number): string {
  if (agree)
    return 'No bit is flipped, so Alice’s check shows that the ciphertext is unchanged. Alice and Bob have the same secret.';
  const read = misread
    ? `misreads ${misread} of Bob’s 256 bits, and`
    : 'still reads Bob’s 256 bits correctly, but';
  return `Alice ${read} her check shows that the ciphertext was changed. She takes a secret that is unrelated to Bob’s.`;
}

export function Eavesdropper({ example }: { example: Example }): JSX.Element {
  const { bit: chosenBit, choose } = usePage();
  const [chosenByte, chooseByte] = useResting('byte', 'eavesdropper');
  const setByte = (position: number): void => chooseByte(String(position));
  const bit = chosenBit === 'none' ? undefined : Number(chosenBit);
  const byte = Math.min(Number(chosenByte), example.cipherText.length - 1);
  const honest = useMemo(() => decapsulate(example, example.cipherText), [example]);
  const { forged, secret, differences } = useMemo(() => {
    const forged = example.cipherText.map((value, index) =>
      index === byte && bit !== undefined ? value ^ (1 << bit) : value,
    );
    return { forged, ...decapsulate(example, forged) };
  }, [example, byte, bit]);
  const bitAt = (index: number): number => ((forged[byte] as number) >> index) & 1;
  const misread = differences.filter(
    (value, index) => bitOf(value) !== bitOf(honest.differences[index] as number),
  ).length;

  return (
    <Figure
      id="eavesdropper"
      origin="core"
      conclusion={
        <>
          <Reading sent={example.sharedSecret} secret={secret} />
          {whatHappened(toHex(secret) === toHex(example.sharedSecret), misread)}
        </>
      }
      room={235}
      below={
        <>
          <NoiseChart differences={differences} meant={honest.differences} />
          <div class="columns">
            <Hex label="Alice’s secret" bytes={secret} />
            <Hex label="Bob’s secret" bytes={example.sharedSecret} />
          </div>
        </>
      }
      caption={
        <>
          <p>
            Your change may push one of the dots across a dashed line. That dot then gets a ring, because
            Alice misreads it.
          </p>
          <p>
            How does Alice check the ciphertext? In real Saber, Bob picks his 256 random bits first. He then
            computes his private numbers from those bits and Alice’s public key. So once Alice has read the
            bits, she can repeat all of Bob’s steps. She should get exactly the ciphertext that arrived.
          </p>
          <p>
            Using a dummy secret is called implicit rejection. Alice derives the dummy secret from the
            ciphertext and a random value that only she knows. She reports no error, and takes the same time
            as usual, so the attacker gets no clue from her.
          </p>
        </>
      }
    >
      <ByteGrid label="The ciphertext" bytes={forged} marked={byte} onPick={setByte} />
      <Slider
        label="Byte position in the ciphertext"
        value={byte}
        min={0}
        max={forged.length - 1}
        onChange={setByte}
      />
      <fieldset class="bits">
        <legend>These are the byte’s eight bits. Press one to flip it, and again to undo.</legend>
        {range(8)
          .reverse()
          .map((index) => (
            <button
              key={index}
              type="button"
              aria-label={`${bitAt(index)}: flip bit ${index}`}
              aria-pressed={index === bit}
              onClick={() => choose('bit', index === bit ? 'none' : String(index), 'eavesdropper')}
            >
              {bitAt(index)}
            </button>
          ))}
      </fieldset>
    </Figure>
  );
}
