import type { JSX } from 'preact';
import type { Example } from '../example.ts';
import { Amdahl } from './Amdahl.tsx';
import { Throughput } from './Throughput.tsx';
import { Timeline } from './Timeline.tsx';

export function Batching({ example }: { example: Example }): JSX.Element {
  return (
    <section id="batching">
      <h2>Hashing side by side</h2>
      <p>
        With multiplication tamed, about half of the time goes to hashing. Even the table <i>A</i> is hash
        output, grown from 32 bytes of the public key. Every hash is made of one step, the Keccak{' '}
        <em>permutation</em>, over and over, and each step needs the one before. One hash cannot be hurried.
      </p>
      <p>
        But a vector register has room for several unrelated hashes, one in each <em>lane</em>. A single call
        can fill two, since making <i>A</i> depends on nothing else. SaberX4’s idea is to fill four, by doing
        four whole exchanges together.
      </p>
      <Timeline example={example} />
      <p>
        Try a batch of five: the last one is left on its own, and half of the lanes go idle. And whatever the
        size, every lane waits while the multiplications are done, one exchange after another.
      </p>

      <h3>More each second, but each one later</h3>
      <p>
        Nobody gets an answer until the whole batch is done. A busy server is glad of that trade, and a single
        client has no use for it.
      </p>
      <Throughput />

      <h3>Why four lanes are not four times as fast</h3>
      <p>
        There are two reasons. WebAssembly’s registers hold only two lanes, and have no instruction to rotate
        them, which Keccak does all the time. And speeding up one part leaves the others as they were. That is
        Amdahl’s law.
      </p>
      <Amdahl />
    </section>
  );
}
