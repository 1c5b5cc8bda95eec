import type { JSX } from 'preact';
import { usePage, WithLab } from '../page-state.tsx';
import { Term } from '../ui/Term.tsx';
import { ByHand } from './ByHand.tsx';
import { Eavesdropper, Noise } from './decryption.tsx';
import { LiveExchange } from './LiveExchange.tsx';
import { ToyExchange } from './ToyExchange.tsx';

export function Exchange(): JSX.Element {
  const { set } = usePage();
  return (
    <section id="exchange">
      <h2>The exchange</h2>
      <p>
        Saber is a key encapsulation mechanism, or <Term of="KEM" />. In three steps, it gives two people the
        same 32 secret bytes, even if someone reads everything that they send. Those bytes are called the
        shared secret. Here Alice and Bob agree on one, and then use it to encrypt a message.
      </p>
      <LiveExchange set={set} />

      <h3>Nearly equal is enough</h3>
      <p>
        How does Saber keep the secret from an eavesdropper? Here is a toy version, with small numbers. Alice
        and Bob start from a public number, 137. Each of them also picks a private number.
      </p>
      <ToyExchange />
      <p>
        Without rounding, both results would be 137 × 3 × 2 = 822. With rounding, they are only close. But
        close is enough for Bob to send Alice one secret bit.
      </p>
      <p>
        Bob uses his result to disguise the bit. If the bit is 0, he sends 820. If the bit is 1, he first adds
        a large agreed number, 512. Alice subtracts her own result, 810, from the number that arrives. If the
        difference is near 0, she reads a 0. If it is near 512, she reads a 1.
      </p>
      <p>
        The toy is easy to break: divide 410 by 137, and you have found Alice’s private number. So real Saber
        uses hundreds of public numbers and hundreds of private ones, and mixes them together before rounding.
        Nobody knows a fast way to undo that. Mathematicians call it a <Term of="lattice" /> problem.
      </p>
      <p>
        In real Saber, Alice and Bob each get 256 results instead of one. So Bob can send Alice 256 random
        bits. They both <Term of="hash" /> those bits to get the shared secret. The chart shows Alice reading
        the bits, with one dot for each bit.
      </p>
      <WithLab>{(example) => <Noise example={example} />}</WithLab>

      <h3>Tamper with the ciphertext</h3>
      <p>
        An attacker could change a <Term of="ciphertext" /> slightly, and watch whether Alice still gets the
        right secret. Some changes would spoil the secret, and others would not. From enough such experiments,
        the attacker could work out her private numbers.
      </p>
      <p>
        To stop this attack, Alice checks each ciphertext. If it has been changed at all, she deliberately
        switches to a useless dummy secret. Now every change spoils the secret, so the experiments reveal
        nothing. Flip a bit below to see this happen.
      </p>
      <WithLab>{(example) => <Eavesdropper example={example} />}</WithLab>

      <h3>Be the wire</h3>
      <p>
        Open this page in a second tab, or on another machine. Be Alice in one and Bob in the other, and copy
        each block of text across. <strong>The exchange is unauthenticated:</strong> an attacker in the middle
        could replace Alice’s public key with their own. Real protocols prevent that with signatures.
      </p>
      <ByHand set={set} />
    </section>
  );
}
