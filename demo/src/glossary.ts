// Every term that the page explains on touch. An entry must make sense to someone who has read no other.

const EXCHANGE = {
  KEM: 'Key encapsulation mechanism: a way for two people to agree on a secret while others listen. It has three operations. Keygen makes a public key and a secret key. Encapsulate uses the public key to make a secret, and a ciphertext that hides it. Decapsulate uses the secret key to get the secret from the ciphertext.',
  ciphertext: 'Encrypted bytes. Anyone may see them, but only the holder of the right key can read them.',
  'parameter set':
    'A variant of Saber. LightSaber, Saber and FireSaber are three sizes: each is more secure than the one before, but is slower and has larger keys. Sets whose names start with “u” choose their private numbers in a simpler way. Sets that end in “90s” use the older AES and SHA-2 where the others use SHA-3.',
  lattice:
    'A regular grid of points, here in hundreds of dimensions. The best known attacks on Saber have to find the grid point that is nearest to a given spot. Nobody knows a fast way to do that, even on a quantum computer.',
  hash: 'A function that scrambles any bytes into others that look random, the same way every time. Saber also uses one to grow a short seed into thousands of numbers.',
  'AES-GCM':
    'The usual cipher for messages, built into browsers. It needs a shared key, which is what Saber provides, and it refuses to open a message that was changed or made with another key.',
  worker: 'A separate thread of the page. It shares no variables with the others.',
  'ML-KEM':
    'A key exchange that is designed to withstand quantum computers. NIST, the US standards institute, published it as a standard in 2024. It was once called Kyber, and is a close relative of Saber.',
  X25519:
    'The elliptic-curve key exchange that most of the web has used. A large quantum computer would break it.',
};

const MULTIPLYING = {
  polynomial:
    'An expression such as 3 + 5x + 2x². The numbers 3, 5 and 2 are its coefficients. Saber never puts in a value for x, so a polynomial is stored as just a list of coefficients.',
  schoolbook:
    'Long multiplication: every coefficient of one polynomial times every coefficient of the other.',
  'Toom-Cook':
    'A way to multiply polynomials that extends Karatsuba’s trick to more pieces. Each polynomial is cut into four pieces, and seven products do the work of sixteen.',
  Toeplitz:
    'A matrix in which each row is the row above, moved one place to the right. So each of its diagonals repeats one number.',
  TMVP: 'Toeplitz matrix-vector product: a way to multiply two polynomials by writing one as a matrix, and multiplying that matrix by the other’s coefficients. Toom-Cook and Karatsuba work on such a matrix too, which is how this package uses them.',
  NTT: 'Number-theoretic transform: a way to multiply polynomials that works like a fast Fourier transform, but with whole numbers. It was not designed for Saber’s kind of arithmetic, so it needs some extra steps here. The file docs/multipliers.md describes them.',
};

const MACHINES = {
  WebAssembly:
    'Wasm for short: a portable machine code that browsers run. This package’s core is written in C, and compiled to WebAssembly.',
  native: 'Compiled straight to one processor’s own instructions, and run outside any browser.',
  SIMD: 'Single instruction, multiple data: one instruction does the same thing to several numbers at once. They sit side by side in a wide register, called a vector.',
  vector:
    'Several numbers side by side in one register, which one instruction works on at once. A vector in WebAssembly has 128 bits: eight numbers of 16 bits, or two of 64.',
  register: 'One of the few slots inside a processor where it does its arithmetic. All else waits in memory.',
  lane: 'One number’s place in a vector. All lanes get the same instruction at the same time, so unrelated jobs can run side by side, one in each.',
  AVX2: 'The vector instructions of most Intel and AMD processors. Their registers have 256 bits, twice as many as WebAssembly’s.',
  boundary:
    'The crossing between JavaScript and WebAssembly. Each call checks its arguments, copies them into WebAssembly’s memory, and copies the results out.',
  µs: 'A microsecond: a millionth of a second.',
  cycle: 'One tick of a processor’s clock. At 3 GHz, 3,000 of them make a microsecond.',
};

const HASHING = {
  Keccak:
    'The function inside the SHA-3 hashes. It scrambles a state of 200 bytes, held as 25 words of 64 bits. Saber uses it for all of its hashing, except in the “90s” parameter sets.',
  permutation:
    'One run of Keccak, the function that scrambles 200 bytes inside the SHA-3 hashes. A hash is a chain of permutations, and each needs the result of the one before.',
  batch: 'Several unrelated operations handed over in one call, so that their hashes can run side by side.',
  throughput: 'How many operations finish in a second.',
  'Amdahl’s law':
    'Speeding up one part of a job leaves the rest as it was. If that part is half of the time, the whole can at best get twice as fast.',
};

const SOURCES = {
  LWRpro:
    'A chip design for Saber, described by Yihong Zhu and others in “LWRpro: An Energy-Efficient Configurable Crypto-Processor for Module-LWR”.',
  SaberX4:
    'Native code that runs four Saber operations at once, so that one instruction can work on four hashes. Sujoy Sinha Roy describes it in “SaberX4: High-throughput Software Implementation of Saber Key Encapsulation Mechanism”.',
  'Saber on NEON':
    'An implementation of Saber by Duc Tri Nguyen, of George Mason University. It uses NEON, the 128-bit vector instructions of Arm processors.',
  'three multipliers':
    'The paper “High-Performance Hardware Implementation of the Saber Key Encapsulation Protocol”, Electronics 13(4), 675, 2024. It compares three ways to multiply polynomials, all in the same hardware design.',
  'fair benchmarking':
    'Comparing programs under the same conditions. We follow the advice of Kris Gaj and others, in “Toward Efficient and Fair Software/Hardware Codesign and Benchmarking of Candidates in Round 2 of the NIST PQC Standardization Process”.',
};

export const GLOSSARY = { ...EXCHANGE, ...MULTIPLYING, ...MACHINES, ...HASHING, ...SOURCES };
export type TermName = keyof typeof GLOSSARY;
