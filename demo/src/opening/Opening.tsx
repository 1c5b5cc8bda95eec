import type { JSX } from 'preact';
import { Term } from '../ui/Term.tsx';
import { Speed } from './Speed.tsx';

export function Opening(): JSX.Element {
  return (
    <header>
      <h1>How Saber is made fast</h1>
      <p>
        Saber lets two strangers agree on a secret, in a way that no known quantum algorithm breaks. This page
        runs{' '}
        <a href="#use">
          <code>saber-wasm</code>
        </a>
        , a JavaScript package that implements Saber. The package’s core is written in C, and compiled to{' '}
        <Term of="WebAssembly" />. Saber is not a NIST standard, and the package has had no independent audit.
      </p>
      <p>
        The page shows two ideas that make Saber fast, and measures the result against native code.{' '}
        <a href="#karatsuba">Hierarchical Karatsuba</a> leaves fewer numbers to multiply.{' '}
        <a href="#batching">SaberX4 batching</a> runs four hashes side by side.
      </p>
      <p>
        Saber has twelve variants, called <Term of="parameter set">parameter sets</Term>. Press any word with
        a dotted line for its meaning.
      </p>
      <Speed />
      <nav aria-label="Sections">
        <a href="#exchange">The exchange</a>
        <a href="#karatsuba">Hierarchical Karatsuba</a>
        <a href="#batching">SaberX4 batching</a>
        <a href="#benchmarks">Does it keep up?</a>
        <a href="#use">Use the package</a>
      </nav>
    </header>
  );
}
