//! Seeded damage to a sample. Set `PENTAGO_FUZZ_ROUNDS` to a larger number for a longer hunt.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const SPLINTERS: [&[u8]; 24] = [
    b"\n",
    b"\r",
    b",",
    b";",
    b"\"",
    b"'",
    b"=",
    b":",
    b"/",
    b" ",
    b"-",
    b"0",
    b"255",
    b"-1",
    b"1e308",
    b"nan",
    b"18446744073709551615",
    b"\0",
    b"\xff\xfe",
    b"\xc3\xa9",
    b"\xc4\xb0",
    b"\x1b[",
    b"w",
    b"36",
];

pub fn rounds() -> usize {
    std::env::var("PENTAGO_FUZZ_ROUNDS").map_or(30, |rounds| rounds.parse().unwrap())
}

/// Endless copies of a sample, each with a few edits.
pub fn mutants(sample: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut random = ChaCha8Rng::seed_from_u64(sample.len() as u64);
    let mut below = move |bound: usize| random.next_u32() as usize % bound;
    std::iter::repeat_with(move || {
        let mut bytes = sample.to_vec();
        for _ in 0..=below(3) {
            let start = below(bytes.len() + 1);
            let word =
                bytes[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            let length = [0, 1, word, word, below(40), below(40).pow(3)][below(6)];
            let from = below(sample.len());
            let insert = [
                &[][..],
                SPLINTERS[below(SPLINTERS.len())],
                SPLINTERS[below(SPLINTERS.len())],
                &sample[from..sample.len().min(from + below(30))],
            ][below(4)];
            bytes.splice(start..bytes.len().min(start + length), insert.iter().copied());
        }
        bytes
    })
}
