//! The encodings, the samplers and key import, on every back end, against the specification.

#![no_main]

use std::io::Read;

use arbitrary::Arbitrary;
use libfuzzer_sys::fuzz_target;
use sntrup_arith::internal::{Arithmetic, zeros};
use sntrup_arith::{Backend, R3, Ring, Rq};
use sntrup_fuzz::{
    Bytes, Damage, Polynomial, Set, noise, observe, oracle, specification, with_set,
};
use sntrup_kem::kem::KeyExport;
use sntrup_kem::{DecapsulationKey, EncapsulationKey, Error, Item, ParameterSet};

#[derive(Arbitrary, Debug)]
enum Operation {
    Encode(Radix, Polynomial),
    Decode(Radix, Bytes),
    Sample(Bytes),
    ImportPublicKey(Bytes, Damage),
    ImportSecretKey(SecretKey, Damage),
}

/// A public key's coefficients are exact, and a ciphertext's are rounded to multiples of 3.
#[derive(Arbitrary, Clone, Copy, Debug)]
enum Radix {
    Exact = 1,
    Rounded = 3,
}

/// A working key, with parts replaced by others of the right form.
#[derive(Arbitrary, Debug)]
struct SecretKey {
    seed: u64,
    f: Option<Bytes>,
    v: Option<Polynomial>,
    public: Option<Bytes>,
    rho: Bytes,
}

fuzz_target!(|input: (Set, Operation)| with_set!(input.0, check(&input.1)));

fn check<P: ParameterSet>(operation: &Operation) {
    let (p, q) = (P::Ring::P, P::Ring::Q);
    match operation {
        Operation::Encode(radix, a) => encode::<P::Ring>(*radix, &a.coefficients(p, q)),
        Operation::Decode(radix, bytes) => {
            let len = match radix {
                Radix::Exact => P::ENCAPSULATION_KEY_LEN,
                Radix::Rounded => P::CIPHERTEXT_LEN - 32,
            };
            decode::<P::Ring>(*radix, &bytes.take(len));
        }
        Operation::Sample(random) => sample::<P::Ring>(&random.take(4 * p), P::WEIGHT),
        Operation::ImportPublicKey(key, damage) => {
            import_public_key::<P>(&damage.apply(&key.take(P::ENCAPSULATION_KEY_LEN)));
        }
        Operation::ImportSecretKey(key, damage) => {
            import_secret_key::<P>(&damage.apply(&key.encode::<P>()));
        }
    }
}

impl Radix {
    fn bounds<R: Ring>(self) -> Vec<u32> {
        vec![(R::Q as u32).div_ceil(self as u32); R::P]
    }
}

fn encode<R: Ring>(radix: Radix, coefficients: &[i16]) {
    let step = radix as i16;
    let digit = |c: &i16| ((c + R::Q / 2 + step / 2) / step) as u32;
    let digits: Vec<_> = coefficients.iter().map(digit).collect();
    let expected = specification::encode(&digits, &radix.bounds::<R>());

    let element = Rq::<R>::from_coefficients(coefficients).unwrap();
    for backend in Backend::available() {
        let (mut scratch, mut encoded) = (zeros::<R::LightRows>(), vec![0xff; expected.len()]);
        let mut ring = Arithmetic::<R>::new(backend, &mut scratch);
        match radix {
            Radix::Exact => ring.encode(&element, &mut encoded),
            Radix::Rounded => ring.encode_rounded(&element, &mut encoded),
        }
        assert_eq!(observe(&encoded), expected, "{backend}");
    }
    decode::<R>(radix, &expected);
}

fn decode<R: Ring>(radix: Radix, encoded: &[u8]) {
    let digits = specification::decode(encoded, &radix.bounds::<R>());
    let coefficient = |&digit: &u32| radix as i16 * digit as i16 - R::Q / 2;
    let expected: Vec<_> = digits.iter().map(coefficient).collect();

    for backend in Backend::available() {
        let (mut scratch, mut element) = (zeros::<R::LightRows>(), Rq::zero());
        let mut ring = Arithmetic::<R>::new(backend, &mut scratch);
        match radix {
            Radix::Exact => ring.decode(encoded, &mut element),
            Radix::Rounded => ring.decode_rounded(encoded, &mut element),
        };
        assert_eq!(observe(element.coefficients()), expected, "{backend}");
    }
}

fn sample<R: Ring>(random: &[u8], weight: usize) {
    let small = specification::sample_small(random);
    let short = specification::sample_short(random, weight);
    let draw = |out: &mut [u8]| (&mut &*random).read_exact(out);
    for backend in Backend::available() {
        let (mut element, mut packed) = (R3::<R>::zero(), vec![0xff; R::P.div_ceil(4)]);
        let mut scratch = zeros::<R::ProductRows>();
        let mut ring = Arithmetic::<R>::new(backend, &mut scratch);
        ring.sample_small(draw, &mut element).unwrap();
        assert_eq!(observe(element.coefficients()), small, "{backend}");
        ring.pack(&element, &mut packed);
        assert_eq!(observe(&packed), specification::pack(&small), "{backend}");

        ring.sample_short(draw, weight, &mut packed).unwrap();
        assert_eq!(observe(&packed), specification::pack(&short), "{backend}");
        ring.unpack(&packed, &mut element);
        assert_eq!(observe(element.coefficients()), short, "{backend}");
    }
}

fn import_public_key<P: ParameterSet>(bytes: &[u8]) {
    let verdict = check_len(Item::EncapsulationKey, bytes, P::ENCAPSULATION_KEY_LEN);
    let expected = verdict.map(|()| bytes.to_vec());
    for backend in Backend::available() {
        let key = EncapsulationKey::<P>::from_bytes_on(backend, bytes);
        let exported = key.map(|key| observe(key.as_bytes()));
        assert_eq!(exported.map_err(|e| e.to_string()), expected, "{backend}");
    }
}

fn import_secret_key<P: ParameterSet>(bytes: &[u8]) {
    let expected = check_secret_key::<P>(bytes).map(|()| bytes.to_vec());
    for backend in Backend::available() {
        let key = DecapsulationKey::<P>::from_bytes_on(backend, bytes);
        let exported = key.map(|key| observe(&key.to_bytes()));
        assert_eq!(exported.map_err(|e| e.to_string()), expected, "{backend}");
    }
}

impl SecretKey {
    fn encode<P: ParameterSet>(&self) -> Vec<u8> {
        let p = P::Ring::P;
        let key = DecapsulationKey::<P>::try_from_rng(&mut noise(self.seed)).unwrap();
        let (bytes, small) = (key.to_bytes(), p.div_ceil(4));
        let f = self.f.as_ref().map_or(bytes[..small].to_vec(), |f| {
            specification::pack(&specification::sample_short(&f.take(4 * p), P::WEIGHT))
        });
        let v = self
            .v
            .as_ref()
            .map_or(bytes[small..][..small].to_vec(), |v| {
                specification::pack(&v.coefficients(p, 3))
            });
        let public = key.encapsulation_key().as_bytes();
        let public = self
            .public
            .as_ref()
            .map_or(public.to_vec(), |other| other.take(public.len()));
        let (rho, hash) = (self.rho.take(f.len()), specification::key_hash(&public));
        [f, v, public, rho, hash].concat()
    }
}

/// What importing `bytes` must say.
fn check_secret_key<P: ParameterSet>(mut bytes: &[u8]) -> Result<(), String> {
    use sntrup_kem::Damage::{Digit, Hash, Mismatch, Weight};

    check_len(Item::DecapsulationKey, bytes, P::DECAPSULATION_KEY_LEN)?;
    let (p, small) = (P::Ring::P, P::Ring::P.div_ceil(4));
    let lengths = [small, small, P::ENCAPSULATION_KEY_LEN, small, 32];
    let [f, v, public, _rho, hash] = lengths.map(|len| bytes.split_off(..len).unwrap());

    let [Some(f), Some(v)] = [f, v].map(|packed| specification::unpack(packed, p)) else {
        return Err(Error::DamagedKey(Digit).to_string());
    };
    if f.iter().filter(|&&c| c != 0).count() != P::WEIGHT {
        return Err(Error::DamagedKey(Weight).to_string());
    }
    if specification::key_hash(public) != hash {
        return Err(Error::DamagedKey(Hash).to_string());
    }
    let q = P::Ring::Q;
    let digits = specification::decode(public, &Radix::Exact.bounds::<P::Ring>());
    let h = Vec::from_iter(digits.iter().map(|&digit| digit as i16 - q / 2));
    let g = oracle::mul(&Vec::from_iter(f.iter().map(|c| 3 * c)), &h, q);
    if oracle::mul(&g, &v, 3) != oracle::term(p, 1, 0) {
        return Err(Error::DamagedKey(Mismatch).to_string());
    }
    Ok(())
}

fn check_len(item: Item, bytes: &[u8], expected: usize) -> Result<(), String> {
    match bytes.len() {
        found if found == expected => Ok(()),
        found => Err(format!(
            "wrong {item} length: expected {expected} bytes, found {found}"
        )),
    }
}
