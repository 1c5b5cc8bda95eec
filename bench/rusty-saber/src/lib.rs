//! The crate `rusty-saber` as a Rust user would ship it to JavaScript. Pairs come back joined.
use rusty_saber::api::*;
use rusty_saber::kem::{crypto_kem_dec, crypto_kem_enc, crypto_kem_keypair};
use rusty_saber::rng::RNGState;
use std::error::Error;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn get_random_values(bytes: &mut [u8]);
}

struct WebRandom;

impl RNGState for WebRandom {
    fn randombytes(&mut self, bytes: &mut [u8]) -> Result<(), Box<dyn Error>> {
        get_random_values(bytes);
        Ok(())
    }

    fn randombytes_init(&mut self, _entropy: [u8; 48]) {}
}

#[wasm_bindgen]
pub fn keygen() -> Vec<u8> {
    let mut out = vec![0; CRYPTO_PUBLICKEYBYTES + CRYPTO_SECRETKEYBYTES];
    let (public_key, secret_key) = out.split_at_mut(CRYPTO_PUBLICKEYBYTES);
    crypto_kem_keypair(public_key, secret_key, &mut WebRandom).unwrap_throw();
    out
}

#[wasm_bindgen]
pub fn encapsulate(mut public_key: Vec<u8>) -> Vec<u8> {
    let mut out = vec![0; CRYPTO_CIPHERTEXTBYTES + CRYPTO_BYTES];
    let (ciphertext, secret) = out.split_at_mut(CRYPTO_CIPHERTEXTBYTES);
    crypto_kem_enc(ciphertext, secret, &mut public_key, &mut WebRandom).unwrap_throw();
    out
}

#[wasm_bindgen]
pub fn decapsulate(ciphertext: &[u8], secret_key: &[u8]) -> Vec<u8> {
    let mut secret = vec![0; CRYPTO_BYTES];
    crypto_kem_dec(&mut secret, ciphertext, secret_key).unwrap_throw();
    secret
}
