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
      <h2>SaberX4 batching</h2>
      <p>
        Saber’s other big cost is <Term of="hash">hashing</Term>. Saber hashes its keys and ciphertexts. It
        also uses a hash function as a random number generator.
      </p>
      <p>
        All of these hashes are built on a function called <Term of="Keccak" />. SIMD helps here too, because
        each lane can compute a different hash.
      </p>
      <p>
        Keccak works on 64-bit numbers. With numbers that large, each WebAssembly <Term of="register" /> has
        room for only two lanes.
      </p>
      <p>
        One <Term of="KEM">encapsulation</Term> needs several hashes, so the package computes them two at a
        time. But some hashes have to wait for the results of others. While they wait, a lane sits idle.
      </p>
      <p>
        The cure is to run several encapsulations together, and give each one its own lane for hashing. Such a
        group is called a <Term of="batch" />. The idea comes from the <Term of="SaberX4" /> paper. This
        package runs four encapsulations at once, by using two registers of two lanes each.
      </p>
      <WithLab>{(example) => <Timeline example={example} />}</WithLab>

      <h3>A batch does more each second, but answers later</h3>
      <p>The package can batch any of Saber’s three operations: keygen, encapsulate and decapsulate.</p>
      <p>
        A batch can raise <Term of="throughput" />, the number of operations that finish each second. But the
        caller gets no answer until the whole batch is done. The chart shows what a batch of four gains in the
        SaberX4 paper, and what it gains in this package. The paper ran <Term of="native" /> code, outside any
        browser, so the chart also has this package’s C compiled that way.
      </p>
      <Throughput />

      <h3>Native code has wider registers</h3>
      <p>
        WebAssembly does not get the full benefit of four lanes, because they are spread over two registers.
        Every instruction has to run twice, once for each register.
      </p>
      <p>
        <Term of="native">Native</Term> code does better. On Intel and AMD processors, it can use the SIMD
        instructions called <Term of="AVX2" />. An AVX2 register is wide enough for all four lanes. But some
        processors, such as AMD’s first EPYC, run each AVX2 instruction as two halves. On those, wider
        registers gain little or nothing. The recorded times come from such a processor, so batches gain more
        on most newer ones.
      </p>
      <p>
        Chromium and Node have an experimental flag that can speed up WebAssembly. It joins each pair of
        WebAssembly registers into one AVX2 register. To turn it on, see <code>docs/performance.md</code> in
        the package.
      </p>
      <Registers />

      <h3>The other work sets a limit</h3>
      <p>
        A batch speeds up only the hashing. The rest of the work takes as long as before, and that limits the
        gain. This limit is known as <Term of="Amdahl’s law" />.
      </p>
      <Amdahl />
    </section>
  );
}
