import { type JSX, render } from 'preact';
import { useMemo } from 'preact/hooks';
import { SETS } from '../../ts/src/sets.ts';
import { Batching } from './batching/Batching.tsx';
import { Benchmarks } from './benchmarks/Benchmarks.tsx';
import { MAX_SEED_LENGTH, makeExample } from './example.ts';
import { Exchange } from './exchange/Exchange.tsx';
import { Karatsuba } from './karatsuba/Karatsuba.tsx';
import { loadLab } from './load-lab.ts';
import { useUrlState } from './url-state.ts';

function Page({ lab }: { lab: WebAssembly.Module }): JSX.Element {
  const [set, onSet] = useUrlState('set', 'Saber', (given) => SETS.some(({ name }) => name === given));
  const [seed, onSeed] = useUrlState('seed', 'lattice', (given) => given.length <= MAX_SEED_LENGTH);
  const example = useMemo(() => makeExample(lab, set, seed), [lab, set, seed]);
  return (
    <>
      <header>
        <h1>How Saber is made fast</h1>
        <p>
          Saber lets two strangers agree on a secret in a way that no known quantum algorithm breaks. It is
          running in this page. We will watch it work, then take apart the two things that it spends its time
          on: multiplying and hashing.
        </p>
        <nav aria-label="Sections">
          <a href="#exchange">The exchange</a>
          <a href="#karatsuba">Karatsuba</a>
          <a href="#batching">Batching</a>
          <a href="#benchmarks">Benchmarks</a>
        </nav>
      </header>
      <main>
        <Exchange example={example} seed={seed} onSet={onSet} onSeed={onSeed} />
        <Karatsuba example={example} />
        <Batching example={example} />
        <Benchmarks />
      </main>
      <footer>
        <p>
          Saber was a finalist in NIST’s post-quantum process, but it is not a NIST standard: ML-KEM is. This
          code, <code>saber-wasm</code>, has had no independent audit. The page sends nothing anywhere.
        </p>
      </footer>
    </>
  );
}

const root = document.getElementById('page') as HTMLElement;
try {
  render(<Page lab={await loadLab()} />, root);
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
} catch (error) {
  root.textContent = `This page needs WebAssembly with SIMD, and could not start: ${error}`;
}
