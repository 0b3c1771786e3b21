//! Elements are made from `p` coefficients in range, and from nothing else.

use sntrup_arith::{Error, R3, Ring, Rq};

use crate::inputs::extremes;
use crate::oracle::term;

for_each_ring!(in_rq, in_r3, from_small, equality);

fn in_rq<R: Ring>() {
    check_constructor(R::P, R::Q / 2, |c| {
        Rq::<R>::from_coefficients(c).map(|a| a.coefficients().to_vec())
    });
}

fn in_r3<R: Ring>() {
    check_constructor(R::P, 1, |c| {
        R3::<R>::from_coefficients(c).map(|a| a.coefficients().to_vec())
    });
}

fn from_small<R: Ring>() {
    for coefficients in extremes(R::P, 1) {
        let small = R3::<R>::from_coefficients(&coefficients).unwrap();
        assert_eq!(Rq::from(&small).coefficients(), coefficients);
    }
}

fn equality<R: Ring>() {
    assert_eq!((R3::<R>::zero(), Rq::<R>::zero()), Default::default());
    for degree in 0..R::P {
        let small = R3::<R>::from_coefficients(&term(R::P, -1, degree)).unwrap();
        assert_eq!(small.clone(), small);
        assert_ne!(small, R3::zero());
        assert_ne!(Rq::from(&small), Rq::zero());
    }
}

fn check_constructor(p: usize, max: i16, round_trip: fn(&[i16]) -> Result<Vec<i16>, Error>) {
    for coefficients in extremes(p, max) {
        assert_eq!(round_trip(&coefficients), Ok(coefficients));
    }

    for length in [0, p - 1, p + 1, p.next_multiple_of(16)] {
        let error = round_trip(&vec![0; length]).unwrap_err();
        let Error::Length {
            expected, found, ..
        } = error
        else {
            panic!("{error:?}")
        };
        assert_eq!((expected, found), (p, length));
        assert_eq!(
            error.to_string(),
            format!("expected {p} coefficients, found {length}")
        );
    }

    for coefficient in [max + 1, -max - 1, i16::MAX, i16::MIN] {
        for degree in 0..p {
            let error = round_trip(&term(p, coefficient, degree)).unwrap_err();
            assert!(matches!(error, Error::Range { limit, .. } if limit == max));
            assert_eq!(
                error.to_string(),
                format!("expected coefficients from -{max} to {max}")
            );
        }
    }
}
