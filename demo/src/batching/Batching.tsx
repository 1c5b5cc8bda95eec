import type { JSX } from 'preact';
import { WithLab } from '../page-state.tsx';
import { Term } from '../ui/Term.tsx';
import { Amdahl } from './Amdahl.tsx';
import { Registers } from './Registers.tsx';
import { Throughput } from './Throughput.tsx';
import { Timeline } from './Timeline.tsx';

export function Batching(): JSX.Element {
  return (
    <section id="batching">
      <h2>Hashing side by side</h2>
      <p>
        Saber’s other big cost is <Term of="hash">hashing</Term>. Saber hashes its keys and ciphertexts, and
        it also uses hashing to generate random-looking numbers. All of these hashes are built on a function
        called <Term of="Keccak" />. SIMD helps here too, because each lane can compute a different hash.
      </p>
      <p>
        Keccak works on 64-bit numbers, which take up more room than 16-bit ones. So for hashing, a
        WebAssembly <Term of="register" /> has only two lanes instead of eight. One{' '}
        <Term of="KEM">encapsulation</Term> cannot always keep both lanes busy, because some of its hashes
        must wait for the results of others.
      </p>
      <p>
        The cure is to run several encapsulations together, each in its own lane. None of them has to wait for
        another, so no lane sits idle. Such a group is called a <Term of="batch" />. The idea comes from the{' '}
        <Term of="SaberX4" /> paper, which runs batches of four. This package does the same, and uses two
        registers to get four lanes.
      </p>
      <WithLab>{(example) => <Timeline example={example} />}</WithLab>

      <h3>Native code has wider registers</h3>
      <p>
        SaberX4 is <Term of="native" /> code, so it can use <Term of="AVX2" />, the SIMD instructions of Intel
        and AMD processors. One AVX2 register holds all four lanes. WebAssembly needs two registers for the
        same job, so it runs twice as many instructions. That halves the gain from four lanes.
      </p>
      <p>
        Chromium and Node have an experimental flag that helps. It joins each pair of WebAssembly registers
        into one AVX2 register. To turn it on, see <code>docs/performance.md</code> in the package.
      </p>
      <Registers />
      <p>
        A batch speeds up only the hashing. The rest of the work takes as long as before, and that limits the
        gain. This limit is known as <Term of="Amdahl’s law" />.
      </p>
      <Amdahl />

      <h3>A batch does more each second, but answers later</h3>
      <p>
        A batch can raise <Term of="throughput" />, the number of operations that finish each second. But the
        caller gets no answer until the whole batch is done.
      </p>
      <p>
        The chart below measures both effects in your browser. It compares batches with single calls, which do
        one operation each.
      </p>
      <Throughput />
    </section>
  );
}
