use sntrup_arith::{Backend, Error, R3, Ring, Rq, karatsuba, ntt, schonhage};
use sntrup_arith::{Ring653, Ring761, Ring857, Ring953, Ring1013, Ring1277};
use zeroize::Zeroize;

fn use_ring<R: Ring>(backend: Backend) {
    let mut coefficients = vec![0; R::P];
    coefficients[1] = 1;
    let mut x = R3::<R>::from_coefficients(&coefficients).unwrap();
    let big: Rq<R> = (&x).into();

    let square = karatsuba::mul(backend, &x, &x);
    assert_eq!(square.coefficients()[..4], [0, 0, 1, 0]);
    assert_eq!(
        [x.mul(backend, &x), ntt::mul_small(backend, &x, &x)],
        [square.clone(), square.clone()]
    );
    for product in [
        big.mul(backend, &big),
        schonhage::mul(backend, &big, &big),
        ntt::mul(backend, &big, &x),
    ] {
        assert_eq!(product, Rq::from(&square));
    }
    assert!(x.is_invertible(backend) && R3::<R>::zero().invert(backend).is_none());
    assert_eq!(big.invert(backend), Rq::from(&x.invert(backend).unwrap()));
    x.zeroize();
    assert_eq!((x, Rq::<R>::zero()), Default::default());

    let short = Rq::<R>::from_coefficients(&[]);
    assert!(matches!(short, Err(Error::Length { expected, found: 0, .. }) if expected == R::P));
    let large = Rq::<R>::from_coefficients(&vec![R::Q; R::P]);
    assert!(matches!(large, Err(Error::Range { limit, .. }) if limit == R::Q / 2));
}

#[test]
fn rings() {
    crate::is_plain::<(Ring761, R3<Ring761>, Rq<Ring761>, Backend, Error)>();
    assert!(Backend::available().any(|backend| backend == Backend::detect()));
    assert_eq!(
        (Backend::PORTABLE.name(), Backend::PORTABLE.to_string()),
        ("portable", "portable".into())
    );
    for backend in [Backend::detect(), Backend::PORTABLE] {
        use_ring::<Ring653>(backend);
        use_ring::<Ring761>(backend);
        use_ring::<Ring857>(backend);
        use_ring::<Ring953>(backend);
        use_ring::<Ring1013>(backend);
        use_ring::<Ring1277>(backend);
    }
}
