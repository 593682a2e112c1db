//! Lets `falcon stats --program` drive falcon-rust's sampler at degree 512.
#![allow(dead_code)]

mod fixed_point;
mod samplerz;

use std::convert::Infallible;
use std::panic::{self, AssertUnwindSafe};

#[cfg(not(narrow))]
use fixed_point::FixedPoint128 as Real;
#[cfg(narrow)]
use fixed_point::FixedPoint64 as Real;

const SIGMA_MIN: f64 = 1.2778336969128337;

struct Script {
    bytes: Vec<u8>,
    used: usize,
    filler: u64,
}

impl rand::TryRng for Script {
    type Error = Infallible;

    /// `rand` makes each byte that the sampler asks for from one such word.
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.filler = self.filler.wrapping_mul(6364136223846793005).wrapping_add(1);
        let byte = self.bytes.get(self.used).copied();
        self.used += 1;
        Ok(byte.unwrap_or((self.filler >> 56) as u8).into())
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        panic!("the sampler now reads 64-bit words")
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        for byte in out {
            *byte = self.try_next_u32()? as u8;
        }
        Ok(())
    }
}

fn main() {
    panic::set_hook(Box::new(|_| {}));
    for (number, line) in std::io::stdin().lines().enumerate() {
        let line = line.unwrap();
        let words: Vec<&str> = line.split(' ').collect();
        let [mu, sigma] = [0, 1].map(|at| Real::from(words[at].parse::<f64>().unwrap()));
        let bytes = (0..words[2].len())
            .step_by(2)
            .map(|at| u8::from_str_radix(&words[2][at..at + 2], 16).unwrap())
            .collect();
        let mut script = Script { bytes, used: 0, filler: number as u64 };
        // Before 0.3.1 it panics when all seven test bytes tie. That counts as a rejection here.
        let sample = loop {
            let draw = || samplerz::sampler_z(mu, sigma, Real::from(SIGMA_MIN), &mut script);
            if let Ok(sample) = panic::catch_unwind(AssertUnwindSafe(draw)) {
                break sample;
            }
        };
        println!("{sample} {}", script.used);
    }
}
