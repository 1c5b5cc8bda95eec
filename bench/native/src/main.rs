//! Times native code on request, so that its samples interleave with JavaScript's.
//!
//! In:  `pqcrypto|core SET OPERATION BATCH REPEATS HEX HEX`, with the operation's inputs.
//! Out: `MILLISECONDS HEX HEX`, with the outputs of its last run.
mod saber_core;

use pqcrypto_traits::kem::{Ciphertext as _, PublicKey as _, SecretKey as _, SharedSecret as _};
use saber_core::Core;
use std::hint::black_box;
use std::time::Instant;

fn time<T>(repeats: usize, mut run: impl FnMut() -> T, outputs: impl Fn(&T) -> [&[u8]; 2]) {
    let start = Instant::now();
    let last = (0..repeats).map(|_| black_box(run())).reduce(|_, next| next).unwrap();
    let elapsed = start.elapsed().as_secs_f64() * 1000.0;
    println!("{elapsed} {}", outputs(&last).map(hex::encode).join(" "));
}

macro_rules! answer {
    ($set:ident, $id:expr, $words:expr) => {{
        use pqcrypto_saber::$set::*;
        let (operation, batch, repeats) = ($words[2], $words[3].parse().unwrap(), $words[4].parse().unwrap());
        let [first, second] = [5, 6].map(|i| hex::decode($words[i]).unwrap());
        if $words[0] == "core" {
            let core = Core {
                set: $id,
                public_key: public_key_bytes(),
                secret_key: secret_key_bytes(),
                ciphertext: ciphertext_bytes(),
            };
            time(repeats, || core.run(operation, batch, &first, &second), |[a, b]| [a, b]);
        } else if operation == "keygen" {
            time(repeats, keypair, |(public, secret)| [public.as_bytes(), secret.as_bytes()]);
        } else if operation == "encapsulate" {
            let key = PublicKey::from_bytes(&first).unwrap();
            time(repeats, || encapsulate(&key), |(secret, sent)| [sent.as_bytes(), secret.as_bytes()]);
        } else {
            let (sent, key) = (Ciphertext::from_bytes(&first).unwrap(), SecretKey::from_bytes(&second).unwrap());
            time(repeats, || decapsulate(&sent, &key), |secret| [secret.as_bytes(), &[]]);
        }
    }};
}

fn main() {
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let words: Vec<&str> = line.split(' ').collect();
        match words[1] {
            "LightSaber" => answer!(lightsaber, 0, words),
            "Saber" => answer!(saber, 1, words),
            "FireSaber" => answer!(firesaber, 2, words),
            other => panic!("no such set: {other}"),
        }
    }
}
