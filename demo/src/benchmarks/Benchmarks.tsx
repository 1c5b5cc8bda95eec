import type { JSX } from 'preact';
import { OPERATIONS } from '../../../bench/names.ts';
import { PUBLISHED } from '../../../bench/published.ts';
import { percent } from '../../../bench/report/markdown.ts';
import { SPREAD } from '../../../bench/report/verdict.ts';
import { More, Origin } from '../ui/Figure.tsx';
import { Term } from '../ui/Term.tsx';
import { count } from '../ui/values.tsx';
import { download } from './download.ts';
import { KeepUp } from './KeepUp.tsx';
import { Rivals } from './Rivals.tsx';

function Published(): JSX.Element {
  return (
    <More summary="What the papers measured">
      <p>
        <Origin of="published" /> The table gives the <Term of="cycle">clock cycles</Term> for one operation
        with the parameter set Saber. Lower is better. The papers used other machines, so do not compare these
        counts with the charts above.
      </p>
      <table id="published">
        <thead>
          <tr>
            <th scope="col">Source</th>
            {OPERATIONS.map((name) => (
              <th key={name} scope="col">
                {name.replace('sulate', 's.')}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {PUBLISHED.map(({ source, cycles }) => (
            <tr key={source}>
              <th scope="row" class="note">
                {source}
              </th>
              {OPERATIONS.map((name) => (
                <td key={name}>{count(Math.round(cycles[name]))}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </More>
  );
}

export function Benchmarks(): JSX.Element {
  return (
    <section id="benchmarks">
      <h2>Does it keep up?</h2>
      <p>
        <Term of="native">Native</Term> code has two advantages over <Term of="WebAssembly" />. First, native
        code has wider registers. Second, WebAssembly must copy its data to and from JavaScript, and crossing
        that <Term of="boundary" /> takes time.
      </p>
      <p>
        The chart compares WebAssembly with two native programs. This time, we use single calls instead of
        batches. For <Term of="fair benchmarking" />, every program does the same work on the same machine.
      </p>
      <p>
        Runs differ by about {percent(SPREAD.kem)}, so this page calls two programs about as fast if the gap
        between them is smaller than that.
      </p>
      <KeepUp />

      <h3>Race it in your browser</h3>
      <p>
        Saber has two rivals here. <Term of="X25519" /> is the classic key exchange, which a large quantum
        computer would break. <Term of="ML-KEM" /> is the standard that was chosen to replace X25519.
      </p>
      <p>
        We time ML-KEM in a JavaScript library called noble. If your browser has ML-KEM built in, we time that
        version too.
      </p>
      <Rivals />
      <Published />
      <p class="controls">
        <button type="button" onClick={download}>
          Download every measurement as JSON
        </button>
      </p>
    </section>
  );
}
