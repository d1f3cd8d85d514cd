//! Encrypts a value, so that only whoever has the key can read it.

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{KeyInit, XChaCha20Poly1305, XNonce};
use sha2::{Digest, Sha256};

use crate::Done;

fn cipher(key: &str) -> XChaCha20Poly1305 {
    XChaCha20Poly1305::new(&Sha256::digest(format!("seal {key}")))
}

pub fn seal(key: &str, plain: &[u8]) -> Done<Vec<u8>> {
    let mut nonce = XNonce::default();
    getrandom::fill(&mut nonce)?;
    let sealed = cipher(key)
        .encrypt(&nonce, plain)
        .expect("the cipher takes up to 256 GiB");
    Ok([&nonce[..], &sealed].concat())
}

pub fn unseal(key: &str, sealed: &[u8]) -> Option<Vec<u8>> {
    let (nonce, sealed) = sealed.split_first_chunk::<24>()?;
    cipher(key).decrypt(&XNonce::from(*nonce), sealed).ok()
}
